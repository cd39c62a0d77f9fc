#pragma once

#include <string>

#include "store/lease.hpp"
#include "store/round_library.hpp"

namespace palestra {

// Writes the results under a temporary name, renames that to `output`, and removes the journal.
// If it throws, or the process dies, the earlier output and the journal are as they were.
void publish(const std::string& output, const Plan& plan, const JobRecord& job,
             const Summary& summary, RoundLibrary& library, const Lease& lease);

}  // namespace palestra
