#pragma once

#include "run/pilot.hpp"
#include "run/run.hpp"

namespace palestra {

// What the rest of a run will cost, on cores like this machine's.
struct CostEstimate {
  Range rounds, core_seconds, longest_round_seconds;
  Range memory_bytes;  // of a rank with one thread
  Range file_bytes;    // of the finished results
  int ranks = 1;       // that are worth having
  Range wall_seconds;  // on that many
  std::int64_t pilot_rounds = 0;
  double pilot_seconds = 0;
  Texts cautions;  // why the figures may be far out
};

// Plays a pilot of under half a minute on this process's threads, and writes nothing. Throws
// InputError and Stopped.
CostEstimate estimate(const Worlds& worlds, const Plan& plan, const RunOptions& options,
                      const Stop& stop, RunObserver& observer);

}  // namespace palestra
