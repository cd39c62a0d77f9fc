#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "core/tournament/scheduling/scheduler.hpp"
#include "mpi/messages.hpp"

namespace palestra {

// How far a run has come.
struct Progress {
  double fraction = 0;  // of the whole job, earlier runs' work included
  std::int64_t matches_done = 0;
  double matches_expected = 0;
  std::int64_t rounds_played = 0;  // by this run
  std::vector<LongRound> long_rounds;
  double seconds = 0;  // since play began
  std::optional<double> seconds_left;
  bool matches_are_rounds = false;  // each match is a single round
};

// Works out the time to finish from what this run has done itself, leaving out the rounds and the
// checkpoints that it found.
class ProgressMeter {
 public:
  // To be made before any round is handed out.
  explicit ProgressMeter(const Scheduler& scheduler)
      : scheduler_(scheduler), inherited_(scheduler.progress().fraction) {}

  Progress measure(double seconds, std::int64_t rounds_played, std::vector<LongRound> long_rounds);

 private:
  const Scheduler& scheduler_;
  double inherited_;                 // the fraction that earlier runs did
  std::set<std::uint64_t> resumed_;  // the rounds whose checkpoints are counted in it
};

}  // namespace palestra
