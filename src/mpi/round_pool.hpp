#pragma once

#include <memory>
#include <thread>
#include <vector>

#include "mpi/messages.hpp"

namespace palestra {

// The threads of one rank, which play the tickets that they are given. It never waits for a cycle
// to end, however slow: a thread that is still in one when the pool goes is left behind, so the
// process should then end without running static destructors.
class RoundPool {
 public:
  // Throws std::runtime_error if the system will not start so many threads.
  RoundPool(std::shared_ptr<const Plan> plan, int threads, int rank, CheckpointPeriod period);
  RoundPool(const RoundPool&) = delete;
  RoundPool& operator=(const RoundPool&) = delete;
  ~RoundPool();

  void obey(Orders orders);
  // What has happened since the last call. It first waits up to `seconds` for news. Checkpoints
  // fall due here, so it must be called often.
  Report report(double seconds);
  // Whether it holds a round or a snapshot, or has yet to say that it has halted.
  bool busy();

 private:
  bool has_halted(double now) const;
  void close();

  std::shared_ptr<struct PoolState> state_;
  std::vector<std::thread> threads_;
  std::optional<double> halt_began_;
};

}  // namespace palestra
