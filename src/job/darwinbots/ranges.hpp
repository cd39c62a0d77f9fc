#pragma once

#include <string_view>

#include "core/round/world_type.hpp"

namespace palestra::darwinbots::files {

inline constexpr std::string_view kContestPrefix = "contest.";

// The settings of a whole job, as the readers name them: `seed`, the world's by their own names,
// and the contest's with kContestPrefix.
SettingTable top_table(const WorldInfo& world);

// What a reader gave, in the types of the table. A value outside its range goes to the nearest end
// of it, with a warning unless `warnings` has one for that setting already.
Settings within_ranges(const Settings& given, const SettingTable& table, const Location& where,
                       Diagnostics& warnings);

}  // namespace palestra::darwinbots::files
