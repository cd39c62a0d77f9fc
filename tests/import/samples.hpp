#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "import/readers/set_file.hpp"
#include "import/readers/sim_file.hpp"
#include "job/text_file.hpp"
#include "support/file_text.hpp"
#include "support/refusal.hpp"

namespace palestra::darwinbots::files {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

inline const std::string kSamples = PALESTRA_SOURCE_DIR "/tests/import/samples/";
// The settings files that DarwinBots ships, which are no part of the project.
inline const std::string kShipped = PALESTRA_SOURCE_DIR "/../shared/darwinbots/samples/";

inline Texts split(const std::string& text, char separator) {
  std::istringstream stream(text);
  Texts parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// A text file of the items that `words` has between spaces.
inline Source one_to_a_line(const std::string& words) {
  return {"x", join(split(words, ' '), "\n")};
}

// All that reading a .sim or a .dbo gives.
struct Binary {
  SavedSim sim;
  std::vector<BotRecord> bots;
  Diagnostics warnings;
  std::int64_t bytes_left = 0;
};

inline Binary read_binary(const std::string& bytes, bool organism = false) {
  std::istringstream stream(bytes);
  BinaryItems in(stream, "x");
  Binary read;
  const auto keep = [&](const BotRecord& bot) { read.bots.push_back(bot); };
  if (organism) {
    read.sim.bots = read_dbo(in, keep);
  } else {
    read.sim = read_sim(in, keep, read.warnings);
  }
  read.bytes_left = in.left();
  return read;
}

// The words of a bot file, without its comments.
inline std::string code_of(const std::string& text) {
  Texts words;
  for (const std::string& line : split(text, '\n')) {
    for (const std::string& word : split(line.substr(0, line.find('\'')), ' ')) {
      if (!word.empty()) words.push_back(word);
    }
  }
  return join(words, " ");
}

}  // namespace palestra::darwinbots::files
