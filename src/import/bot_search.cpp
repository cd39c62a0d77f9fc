#include "import/bot_search.hpp"

#include <algorithm>
#include <filesystem>

#include "job/species_files.hpp"

namespace palestra::darwinbots::files {

std::string bot_file_name(std::string_view saved) {
  return plain_name(saved.substr(saved.find_last_of("/\\") + 1));
}

std::string species_in(std::string_view saved) {
  constexpr std::size_t kLongest = 200;
  const std::string name = bot_file_name(saved);
  std::size_t length = std::min({name.rfind('.'), name.size(), kLongest});
  while ((name[length] & 0xC0) == 0x80) --length;  // not within a character
  return length == 0 ? "unnamed" : name.substr(0, length);
}

// Links to folders are not followed, as they can lead in a circle.
BotSearch::BotSearch(const Texts& folders, const std::string& file) : folders_(folders) {
  std::error_code ignored;
  for (const std::string& folder : folders) {
    if (std::filesystem::is_directory(folder, ignored)) continue;
    throw InputError({folder}, "this is no folder",
                     "give --bots the folder that has the bot files");
  }
  for (std::size_t index = 0; index < folders_.size(); ++index) {
    Texts below;
    for (const auto& item : std::filesystem::directory_iterator(folders_[index], ignored)) {
      if (item.is_directory(ignored) && !item.is_symlink(ignored)) below.push_back(item.path());
    }
    std::ranges::sort(below);
    folders_.insert(folders_.end(), below.begin(), below.end());
  }
  folders_.push_back(folder_of(file));
}

std::optional<std::string> BotSearch::find(std::string_view saved) {
  const std::string name = bot_file_name(saved);
  for (const std::string& folder : folders_) {
    if (auto path = finder_.find(folder, name)) return path;
  }
  return std::nullopt;
}

}  // namespace palestra::darwinbots::files
