#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mpi/clock.hpp"
#include "mpi/communicator.hpp"
#include "mpi/round_pool.hpp"

namespace palestra {

// Rank 0's view of all the ranks. Its own crew is reached like the others, without MPI.
class Ranks {
 public:
  explicit Ranks(Communicator& communicator) : communicator_(communicator) {}

  // Sends out the job and waits until every rank is ready. The plan must last until halt().
  // Throws if a rank cannot play, or would play differently.
  void assemble(const Plan& plan, const Opening& opening, int own_threads,
                std::uint64_t engine_signature);

  // Of each rank.
  const std::vector<int>& threads() const { return threads_; }

  void send(int rank, Orders orders);
  // The reports that have come in, by rank. It sleeps a little if there are none.
  std::vector<std::pair<int, Report>> collect();

  // Stops all play, and returns the last rounds of the ranks that answer at once.
  std::vector<PlayedRound> halt();

  // Lets the other ranks go, in whatever state the run is. If one has stalled, so that MPI cannot
  // be closed in good order, all end here with `status`.
  void dismiss(int status);

 private:
  std::vector<PlayedRound> await_halted(double seconds);

  Communicator& communicator_;
  std::unique_ptr<RoundPool> pool_;
  std::vector<int> threads_;
  std::vector<std::pair<int, Report>> early_reports_;
  Backoff backoff_{0.002};
  bool opened_ = false, halted_ = false;
  int still_playing_ = 0;
};

}  // namespace palestra
