#pragma once

#include <deque>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/tournament/scheduling/scheduler.hpp"
#include "mpi/ranks.hpp"

namespace palestra {

// Keeps every thread of a team supplied with the scheduler's rounds.
class Master {
 public:
  // A rank whose rounds make no progress for so long has them given to others.
  static constexpr double kStallSeconds = 10;

  struct Hooks {
    // Stores a finished round where the scheduler's look-up finds it.
    std::function<void(const PlayedRound&)> keep;
    // Is called many times a second; returning false stops the run.
    std::function<bool(const Scheduler&)> go_on;
    std::function<void(const std::string&)> notice;
  };

  Master(Ranks& ranks, const Plan& plan, RoundLookup known, Hooks hooks);

  // Plays until the tournament is over or a stop is asked for, and halts the team.
  void run();

 private:
  struct Load {
    int threads = 1;
    int rounds = 0;       // that it holds
    double seconds = 0;   // expected of them
    double moved_at = 0;  // when it last showed progress, or was given work while it had none
    std::int64_t pulse = 0;
    bool stalled = false;
    Orders orders;  // not yet sent
  };

  struct Task {
    Scheduler::Assignment assignment;
    int rank = kNobody;  // that holds it
  };

  void take(int rank, const Report& report);
  void release(Task& task);
  void put_back(std::uint64_t key, Task& task);
  void find_stalled();
  bool give(int rank, bool idle_thread);
  void cancel_useless();
  void hand_out();

  Ranks& ranks_;
  Hooks hooks_;
  std::vector<Load> loads_;
  Scheduler scheduler_;
  std::unordered_map<std::uint64_t, Task> tasks_;
  std::deque<std::uint64_t> put_back_;
  double start_ = wall_seconds(), now_ = 0;
  bool signalled_ = false;
};

}  // namespace palestra
