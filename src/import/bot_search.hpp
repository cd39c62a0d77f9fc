#pragma once

#include <optional>
#include <string>

#include "core/base/settings.hpp"
#include "job/darwinbots/file_finder.hpp"

namespace palestra::darwinbots::files {

// A saved name of a bot file, made plain and without any folder.
std::string bot_file_name(std::string_view saved);

// The species that such a file holds: its name less the last extension, in 1 to 200 bytes.
std::string species_in(std::string_view saved);

// Looks for bot files by name. The folder that DarwinBots saved with a name is on another machine.
class BotSearch {
 public:
  // Looks in `folders` and all below them, the nearest first, and then beside `file`.
  // Throws InputError if one of them is no folder.
  BotSearch(const Texts& folders, const std::string& file);

  std::optional<std::string> find(std::string_view saved);

 private:
  Texts folders_;
  FileFinder finder_;
};

}  // namespace palestra::darwinbots::files
