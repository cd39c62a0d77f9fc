#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "core/round/world_type.hpp"
#include "support/file_text.hpp"

namespace palestra::darwinbots {

inline const std::string kExampleBots = PALESTRA_SOURCE_DIR "/jobs/bots";
// The community's bots, which are no part of the project.
inline const std::string kRealBots = PALESTRA_SOURCE_DIR "/../shared/bots";

// A folder's bots in order of name; none if there is no such folder.
inline std::vector<Source> bots_in(const std::string& folder) {
  std::vector<Source> bots;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    if (entry.path().extension() != ".txt") continue;
    const std::string text = file_text(entry.path());
    bots.push_back(
        {entry.path().filename(), text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)});
  }
  std::ranges::sort(bots, {}, &Source::file);
  return bots;
}

// The first whose name begins so.
inline const Source& bot_named(const std::vector<Source>& bots, const std::string& start) {
  const auto found =
      std::ranges::find_if(bots, [&](const Source& bot) { return bot.file.starts_with(start); });
  return bots.at(found - bots.begin());
}

}  // namespace palestra::darwinbots
