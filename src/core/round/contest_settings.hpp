#pragma once

#include "core/base/settings.hpp"
#include "core/round/setup.hpp"
#include "core/round/world_type.hpp"

namespace palestra {

// How long a world is run when nobody competes and contest.cycles is not given.
inline constexpr std::int64_t kDefaultStudyCycles = 5000;

// The [contest] table, which is the same for every world.
const SettingTable& contest_table();

// DarwinBots' own names for keys of [contest], each with ours.
inline constexpr std::pair<const char*, const char*> kOriginalContestNames[] = {
    {"MinRounds", "min_rounds"},
    {"optMinRounds", "min_rounds"},
    {"Maxrounds", "win_cap"},
    {"MaxCycles", "duel_cycle_cap"},
    {"MaxPop", "duel_population_cap"},
    {"Disqualify", "disqualification_level"},
    {"Restart", "restart_on_extinction"},
};

// The [[species]] table of a world: the rows of every world, then its own.
SettingTable species_table(const WorldInfo& world);

// The rules of a round between so many contestants. A cap that has no effect there is left at 0, so
// that it is no input of the round.
RoundRules round_rules(const Settings& contest, int contestants);

// Takes in the live keys that `values` has.
void change_rules(RoundRules& rules, const Settings& values);

// The rules that came after the first release, by name, without those that are off.
Settings later_rules(const RoundRules& rules);

}  // namespace palestra
