#pragma once

#include "run/run.hpp"

namespace palestra {

// Says what a run would play, and what it would take from earlier results.
void print_dry_run(const Plan& plan, const DryRun& start);

}  // namespace palestra
