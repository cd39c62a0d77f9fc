#pragma once

#include "core/tournament/plan.hpp"
#include "job/roster.hpp"

namespace palestra {

// Checks the names in tournament.order and tournament.challengers, drops those of skipped files,
// and gives a gauntlet that names no challenger the species of the first entry.
void settle_tournament(const RawJob& raw, const Roster& roster, Job& job, Faults& faults);

// Checks, in every variant, that the settings go with each other and with the species.
// What is allowed but has no effect goes to `notices`.
void check_consistency(const RawJob& raw, const Roster& roster, const Plan& plan, Faults& faults,
                       Diagnostics& notices);

}  // namespace palestra
