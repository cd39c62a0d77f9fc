#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "core/tournament/plan.hpp"
#include "mpi/communicator.hpp"
#include "mpi/launch.hpp"
#include "mpi/messages.hpp"

namespace palestra {

using PlanLoader = std::function<Plan(const std::string& job)>;

// The whole life of a rank other than 0: it plays what it is sent until it is dismissed. It reads
// and prints nothing. A signal's number that appears in `signal` is passed on to rank 0.
void serve(Communicator& communicator, const Launch& launch, const Hello& hello,
           const PlanLoader& load, const std::atomic<int>& signal);

}  // namespace palestra
