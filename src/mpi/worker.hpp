#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "core/tournament/plan.hpp"
#include "mpi/communicator.hpp"

namespace palestra {

// The whole life of a rank other than 0: it plays what it is sent until it is dismissed. It reads
// and prints nothing. `load` makes the plan of a job's text; a raised `signalled` is passed on.
void serve(Communicator& communicator, int default_threads,
           const std::function<Plan(const std::string&)>& load, const std::atomic<bool>& signalled);

}  // namespace palestra
