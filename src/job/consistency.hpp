#pragma once

#include "core/tournament/plan.hpp"
#include "job/roster.hpp"

namespace palestra {

// Checks the lists of names that seed a format, such as tournament.order, and drops the names of
// skipped files. Fills the list of a format that is led by the job's first entry.
void settle_tournament(const FormatTable& formats, const RawJob& raw, const Roster& roster,
                       Job& job, Faults& faults);

// Checks, in every variant, that the settings go with each other and with the species.
// What is allowed but has no effect goes to `notices`.
void check_consistency(const JobKeys& keys, const RawJob& raw, const Roster& roster,
                       const Plan& plan, Faults& faults, Diagnostics& notices);

}  // namespace palestra
