#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/round/snapshot.hpp"
#include "mpi/messages.hpp"

// What a RoundPool shares with its threads. All but the atomics and the constants need the mutex.
namespace palestra {

struct QueuedRound {
  RoundTicket ticket;
  std::optional<Checkpoint> checkpoint;  // to go on from
  double since;
};

// One thread. Each has its own cache lines, since it writes to them in every cycle.
struct alignas(64) PoolThread {
  // What it is to do when its cycle ends.
  enum class Request : std::uint8_t { kPlayOn, kSave, kSaveAndDrop, kDrop };

  // A snapshot that rank 0 has yet to fetch. It may be of an earlier round.
  struct Outgoing {
    Checkpoint checkpoint;
    std::string bytes;
    double cost, since;
  };

  // A snapshot that the thread is waiting for.
  struct Incoming {
    Checkpoint checkpoint;
    std::string bytes;
    bool done = false;
  };

  std::atomic<Request> request = Request::kPlayOn;
  std::atomic<std::int64_t> cycle = 0;
  std::optional<std::uint64_t> key;  // of the round in hand
  std::optional<LongRound> playing;  // once its world is set up
  double began = 0, save_due = 0;
  bool saving = false;
  std::optional<Outgoing> outgoing;
  std::optional<Incoming> incoming;
};

struct PoolState {
  PoolState(std::shared_ptr<const Plan> played, int count, int own_rank, CheckpointPeriod every)
      : plan(std::move(played)), rank(own_rank), period(every), threads(count) {}

  void announce() {
    if (!std::exchange(report_due, true)) report_waits.notify_one();
  }

  const std::shared_ptr<const Plan> plan;
  const int rank;
  const CheckpointPeriod period;
  const Snapshots snapshots{plan->type()};

  std::mutex mutex;
  std::condition_variable work_waits, snapshot_waits, report_waits;
  std::deque<QueuedRound> queue;
  std::vector<PoolThread> threads;
  Report news;
  bool report_due = false, closing = false;
};

// The life of a thread: it plays rounds from the queue until the pool closes.
void play_from_queue(PoolState& pool, PoolThread& thread);

}  // namespace palestra
