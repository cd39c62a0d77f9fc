#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mpi/mpi_ranks.hpp"
#include "run/output.hpp"
#include "run/progress.hpp"
#include "run/stop.hpp"

// One run of a plan towards an output: lease, earlier work, play, publish.
namespace palestra {

struct RunOptions {
  OutputOptions output;
  int threads = 0;  // on each rank; 0 leaves it to how the rank was started
  std::optional<double> checkpoint_seconds;  // by default, whatever suits the rounds and the stop
  std::string best_file;                     // of a format that breeds
};

// Is told how a run is going.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  virtual void notice(const std::string& message) = 0;
  // Is asked many times a second while rounds are played, since measuring takes a little time.
  virtual bool wants_progress() const = 0;
  virtual void progress(const Progress& progress) = 0;
  virtual void play_ended() {}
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
  std::int64_t rounds_saved = 0;      // left unfinished, at a checkpoint further on than before
  std::vector<int> threads;           // of each rank
  std::vector<FailedRound> failures;  // the first few
  std::string stopped_by;             // what ended play early, if anything did

  bool progressed() const { return rounds_played + rounds_saved > 0; }
};

// Plays what the output lacks, and publishes it. Throws InputError before any round, and Stopped.
RunOutcome run(const Worlds& worlds, const Plan& plan, const RunOptions& options, MpiRanks& ranks,
               const Stop& stop, RunObserver& observer);

// The output as a run would find it, with no lease and only to be read. Throws as run() does.
Output read_output(const Worlds& worlds, const Plan& plan, OutputOptions options, const Stop& stop,
                   RunObserver& observer);

// What a run would start from.
struct DryRun {
  bool was_finished = false;
  Results known;  // as far as the earlier rounds go
  std::int64_t rounds_reused = 0;
};

DryRun dry_run(const Worlds& worlds, const Plan& plan, OutputOptions options, const Stop& stop,
               RunObserver& observer);

}  // namespace palestra
