#pragma once

#include <map>
#include <string>

#include "core/tournament/plan.hpp"

namespace palestra {

// The resolved job: TOML with every setting and every species' text written out, and no path.
// It is what ranks are sent and what results files keep, and it loads to the same plan.
std::string job_text(const Plan& plan);

// What keeps `plan` from being `earlier` carried on, in a phrase for each difference. More rounds
// or replicates, more cycles of a job with no contest, and another win_cap are none.
Texts job_differences(const Plan& earlier, const Plan& plan);

// A hash that a job shares with those that carry it on.
std::uint64_t job_identity(const Plan& plan);

// The seed, settings and changes of one variant, as TOML values under their keys.
std::map<std::string, std::string> job_settings(const Plan& plan, int variant);

}  // namespace palestra
