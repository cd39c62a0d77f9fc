#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/tournament/scheduling/scheduler.hpp"
#include "mpi/mpi_ranks.hpp"
#include "run/output.hpp"
#include "run/stop.hpp"

// One run of a plan towards an output: lease, earlier work, play, publish.
namespace palestra {

struct RunOptions {
  OutputOptions output;
  int threads = 0;  // on each rank; 0 leaves it to how the rank was started
};

// Is told how a run is going.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  virtual void notice(const std::string& message) = 0;
  // Many times a second, while rounds are played.
  virtual void playing(const Scheduler& scheduler, std::int64_t rounds_played) = 0;
};

// A round that ended in an error, and so ended its match.
struct FailedRound {
  std::int64_t match = 0, number = 0;
  std::uint64_t seed = 0;
  std::string cause;
};

struct RunOutcome {
  std::string output;  // the file that holds the results
  Summary summary;
  bool was_finished = false;  // the output held the whole job already, so all that follows is empty
  std::int64_t rounds_played = 0, rounds_reused = 0;
  std::vector<int> threads;           // of each rank
  std::vector<FailedRound> failures;  // the first few
  std::string stopped_by;             // what ended play early, if anything did
};

// Plays what the output lacks, and publishes it. Throws InputError before any round, and Stopped.
RunOutcome run(const Worlds& worlds, const Plan& plan, const RunOptions& options, MpiRanks& ranks,
               const Stop& stop, RunObserver& observer);

// What a run would start from.
struct DryRun {
  bool was_finished = false;
  Results known;  // as far as the earlier rounds go
  std::int64_t rounds_reused = 0;
};

DryRun dry_run(const Worlds& worlds, const Plan& plan, OutputOptions options, const Stop& stop,
               RunObserver& observer);

}  // namespace palestra
