#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "mpi/messages.hpp"

namespace palestra {

// The threads of one rank, which play the tickets that they are given.
class RoundPool {
 public:
  RoundPool(std::shared_ptr<const Plan> plan, int threads, int rank);
  RoundPool(const RoundPool&) = delete;
  RoundPool& operator=(const RoundPool&) = delete;
  ~RoundPool();

  // Cancels and queues rounds. A halt drops them all, those in mid-play too.
  void obey(Orders orders);
  // What has happened since the last call. It first waits up to `seconds` for a finished round.
  Report report(double seconds);
  bool busy();

 private:
  struct Queued {
    RoundTicket ticket;
    double since;
  };

  struct Thread {
    std::optional<std::uint64_t> key;  // of the round in play
    std::atomic<bool> cancelled = false;
    std::thread handle;
  };

  void work(Thread& thread);
  std::optional<RoundResult> play(const RoundTicket& ticket, Thread& thread) const;

  std::shared_ptr<const Plan> plan_;
  int rank_;
  std::mutex mutex_;
  std::condition_variable work_waits_, report_waits_;
  std::deque<Queued> queue_;
  std::vector<PlayedRound> finished_;
  bool report_due_ = false, halted_ = false, closing_ = false;
  std::vector<Thread> threads_;
};

}  // namespace palestra
