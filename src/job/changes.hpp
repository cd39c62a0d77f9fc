#pragma once

#include <vector>

#include "core/tournament/plan.hpp"
#include "job/raw_job.hpp"

// The [[change]] entries of a job.
namespace palestra {

// In the order in which a round makes them.
std::vector<Change> read_changes(const RawJob& raw, const WorldInfo& world, Faults& faults);

// The latest cap, limit or end of a round under these rules, whichever of the changes it makes.
std::int64_t longest_round(const RoundRules& rules, const std::vector<Change>& changes);

// Gives notice of each entry, or key of one, that can have no effect in any variant.
void note_idle_changes(const RawJob& raw, const Plan& plan, Diagnostics& notices);

}  // namespace palestra
