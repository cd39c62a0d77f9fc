#pragma once

#include "core/tournament/plan.hpp"
#include "job/job_keys.hpp"

namespace palestra {

// Finds the settings that others keep from acting: in a sweep, or where the job leaves the other
// setting to its preset or default, and so may not know of it.
void refuse_idle_settings(const JobKeys& keys, const RawJob& raw, const Plan& plan, Faults& faults);

}  // namespace palestra
