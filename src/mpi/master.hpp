#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/tournament/scheduling/scheduler.hpp"
#include "mpi/checkpoint_traffic.hpp"
#include "mpi/ranks.hpp"

namespace palestra {

// Keeps every thread of every rank supplied with the scheduler's rounds.
class Master {
 public:
  // A rank that holds rounds and is silent for so long has them given to others.
  static constexpr double kStallSeconds = 10;

  using Clock = std::function<double()>;  // seconds since any moment

  struct Hooks {
    // Stores a finished round where the scheduler's look-up finds it. A round may come twice.
    std::function<void(const PlayedRound&)> keep;
    // Makes the rounds kept so far safe from a kill.
    std::function<void()> secure;
    // Is asked many times a second whether to stop, and why.
    std::function<std::optional<std::string>()> stop_reason;
    std::function<void(const std::string&)> notice;
  };

  Master(Ranks& ranks, Clock clock, const Plan& plan, RoundLookup known,
         CheckpointStore& checkpoints, Hooks hooks);

  // Plays until the tournament is over or a stop is asked for, and halts the ranks. A stop saves
  // the rounds in play. Returns the stop's reason, if there was one.
  std::string run();

  const Scheduler& scheduler() const { return scheduler_; }
  std::vector<LongRound> long_rounds() const;

 private:
  // What one rank has in hand.
  struct Load {
    int threads = 1;
    int rounds = 0;       // that it holds
    double seconds = 0;   // expected of them
    double heard_at = 0;  // when it last reported, or was given work while it had none
    bool stalled = false, halted = false;
    std::vector<LongRound> long_rounds;
    Orders orders;  // not yet sent
  };

  struct Task {
    Scheduler::Assignment assignment;
    int rank = kNobody;  // that holds it
  };

  void listen();
  void halt();
  void take(int rank, const Report& report);
  void release(Task& task);
  void put_back(std::uint64_t key, Task& task);
  void find_stalled();
  bool give(int rank, bool idle_thread);
  void cancel_useless();
  void hand_out();
  void send_orders();
  bool holds(int rank, std::uint64_t key) const;
  void forget(std::uint64_t key);

  Ranks& ranks_;
  Clock clock_;
  Hooks hooks_;
  std::vector<Load> loads_;
  Scheduler scheduler_;
  CheckpointStore& checkpoints_;
  CheckpointTraffic traffic_;
  std::unordered_map<std::uint64_t, Task> tasks_;
  std::deque<std::uint64_t> put_back_;
  std::vector<std::uint64_t> finished_;  // since they were last made safe
  double start_ = clock_(), now_ = 0;
  std::optional<std::string> stop_reason_;
  bool told_of_unusable_ = false;
};

}  // namespace palestra
