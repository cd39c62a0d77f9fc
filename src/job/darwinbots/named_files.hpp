#pragma once

#include "job/roster.hpp"

namespace palestra::darwinbots::files {

// Replaces a job's `world.gset` and each species' `mrate` by the settings in the files that they
// name, except those that the job gives itself. Where such a file lies beside a bot and the job
// names none, it is not read, and gets a notice.
void read_named_files(const WorldInfo& world, const RawJob& raw, Job& job, Roster& roster,
                      Faults& faults, Diagnostics& notices);

}  // namespace palestra::darwinbots::files
