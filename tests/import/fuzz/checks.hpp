#pragma once

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

#include "core/base/toml.hpp"
#include "core/worlds/darwinbots/dna/text/loader.hpp"
#include "import/bot_search.hpp"
#include "import/output_folder.hpp"
#include "import/population.hpp"
#include "job/text_file.hpp"

// What must hold of whatever a reader accepts. The samples are a good start for a corpus.
namespace palestra::darwinbots::files {

// A name survives a job, and gives a file's name that leads nowhere.
inline void check_name(const std::string& saved) {
  const std::string name = species_in(saved), file = safe_file_name(name);
  if (file.find('/') != file.npos || file.starts_with('.') || file.size() > 201) std::abort();
  try {
    const TomlNode job = parse_toml({"", decode_text("name = " + toml_text(name), "")});
    if (job.children.size() != 1 || job.children[0].value != Value(name)) std::abort();
  } catch (const InputError&) {
    std::abort();
  }
}

// A bot's file loads as its DNA.
inline void check_bot(const BotRecord& bot) {
  check_name(bot.file);
  Population population;
  population.add(bot);
  try {
    for (Diagnostics ignored; const Design& design : population.designs) {
      if (dna::load_genome({"", design_text(design, bot)}, ignored).stored() != bot.dna)
        std::abort();
    }
  } catch (const InputError&) {
    std::abort();
  }
}

// Calls `read` with the input as a Source and somewhere to warn. It may refuse, at a line.
template <class Read>
int fuzz_text(const std::uint8_t* data, std::size_t size, Read read) {
  Diagnostics warnings;
  try {
    read(Source{"input", std::string(data, data + size)}, warnings);
  } catch (const InputError& error) {
    if (error.faults().front().where.line < 1) std::abort();
  }
  return 0;
}

// Calls `read` with the input as BinaryItems. It may refuse, at a byte.
template <class Read>
int fuzz_binary(const std::uint8_t* data, std::size_t size, Read read) {
  std::istringstream stream(std::string(reinterpret_cast<const char*>(data), size));
  try {
    BinaryItems in(stream, "input");
    read(in);
  } catch (const InputError& error) {
    if (!error.faults().front().message.starts_with("at byte ")) std::abort();
  }
  return 0;
}

}  // namespace palestra::darwinbots::files
