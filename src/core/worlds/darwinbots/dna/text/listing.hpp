#pragma once

#include <string_view>
#include <vector>

#include "core/round/world_type.hpp"
#include "core/worlds/darwinbots/dna/token.hpp"

namespace palestra::darwinbots::dna {

inline constexpr int kMostDefinitions = 1000;

// A word of a bot file, and the token that it becomes.
struct Word {
  std::string_view text;
  int line = 0;
  Token token;
  bool known = true;  // false for all but an operator, a name in use and an exact whole number
};

// A `def` line.
struct Definition {
  std::string_view text;  // the whole line, less its comment
  int line = 0;
  std::string_view name;
  bool exact = true;  // its value is a whole number and nothing more
};

// A bot file taken apart. It points into the Source's text.
struct Listing {
  std::vector<Word> words;
  std::vector<Definition> definitions;

  // DarwinBots quirk: a file with definitions loses a first word that is no flow token, where one
  // expects every word to load.
  bool loses_first_word() const {
    return !definitions.empty() && !words.empty() && !is_flow(words[0].token.op);
  }
};

// Throws InputError for a file that DarwinBots rejects.
Listing read_listing(const Source& source);

}  // namespace palestra::darwinbots::dna
