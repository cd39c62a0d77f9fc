#include "mpi/master.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "mpi/signals.hpp"

namespace palestra {
namespace {

// A thread is given enough short rounds to stay busy while messages travel.
constexpr double kBatchSeconds = 0.03;
constexpr int kMostInBatch = 400;
// A halt waits for a rank only while it keeps reporting.
constexpr double kHaltSilenceSeconds = 1;
// Checkpoints that rank 0 has not fetched by then are given up, to leave time for publishing.
constexpr double kLongestHaltSeconds = 20;

}  // namespace

Master::Master(Ranks& ranks, Clock clock, const Plan& plan, RoundLookup known,
               CheckpointStore& checkpoints, Hooks hooks)
    : ranks_(ranks),
      clock_(std::move(clock)),
      hooks_(std::move(hooks)),
      scheduler_(plan, std::move(known),
                 std::accumulate(ranks.threads().begin(), ranks.threads().end(), 0)),
      checkpoints_(checkpoints),
      traffic_(checkpoints, [this](int rank) -> Orders& { return loads_[rank].orders; }) {
  for (const int threads : ranks.threads()) loads_.push_back({threads});
}

std::string Master::run() {
  while (!scheduler_.done()) {
    if (!stop_reason_) stop_reason_ = hooks_.stop_reason();
    if (stop_reason_) break;
    hand_out();
    send_orders();
    listen();
    find_stalled();
  }
  halt();
  return scheduler_.done() ? "" : stop_reason_.value_or("");
}

void Master::listen() {
  const auto reports = ranks_.collect();
  const double before = std::exchange(now_, clock_() - start_);
  // Time in which this rank was held up itself says nothing about the others.
  if (now_ - before > 1) {
    for (Load& load : loads_) load.heard_at += now_ - before;
  }
  for (const auto& [rank, report] : reports) take(rank, report);
  // A round's checkpoint goes only once the round is safe from a kill.
  hooks_.secure();
  for (const std::uint64_t key : std::exchange(finished_, {})) forget(key);
}

// Rounds that finish meanwhile are still kept.
void Master::halt() {
  for (Load& load : loads_) {
    load.orders.halt = true;
    load.orders.save = !scheduler_.done();
    if (!load.stalled) load.heard_at = now_;
  }
  const auto is_silent = [&](int rank) {
    return now_ - loads_[rank].heard_at > kHaltSilenceSeconds;
  };
  const double deadline = now_ + kLongestHaltSeconds;
  for (bool awaited = true; awaited && now_ < deadline;) {
    send_orders();
    listen();
    traffic_.drop_ranks(is_silent);
    awaited = false;
    for (int rank = 0; rank < std::ssize(loads_); ++rank)
      awaited = awaited || !(loads_[rank].halted || is_silent(rank));
  }
  traffic_.drop_ranks([](int /*rank*/) { return true; });
}

std::vector<LongRound> Master::long_rounds() const {
  std::vector<LongRound> rounds;
  for (int rank = 0; rank < std::ssize(loads_); ++rank) {
    for (const LongRound& round : loads_[rank].long_rounds) {
      if (holds(rank, round.key)) rounds.push_back(round);
    }
  }
  return rounds;
}

bool Master::holds(int rank, std::uint64_t key) const {
  const auto task = tasks_.find(key);
  return task != tasks_.end() && task->second.rank == rank;
}

void Master::forget(std::uint64_t key) {
  traffic_.drop_round(key);
  checkpoints_.release(key);
}

void Master::take(int rank, const Report& report) {
  loads_[rank].heard_at = now_;
  loads_[rank].stalled = false;
  loads_[rank].halted = loads_[rank].halted || report.halted;
  if (report.signal != 0 && !stop_reason_) {
    stop_reason_ = describe_signal(report.signal) + " to rank " + std::to_string(rank);
  }
  loads_[rank].long_rounds = report.long_rounds;
  if (report.unusable_checkpoints > 0 && !std::exchange(told_of_unusable_, true)) {
    hooks_.notice("a checkpoint is damaged or of another release, so its round starts again");
  }
  traffic_.take(rank, report, [&](const Checkpoint& offer) { return holds(rank, offer.key); });
  for (const PlayedRound& round : report.rounds) {
    hooks_.keep(round);
    if (const auto task = tasks_.extract(round.key)) {
      const int holder = task.mapped().rank;
      if (holder != kNobody && holder != rank) loads_[holder].orders.cancel.push_back(round.key);
      release(task.mapped());
    }
    // The machine may be the cause of an error, and the next run then goes on from the checkpoint.
    if (round.result.ending != Ending::kError) finished_.push_back(round.key);
    scheduler_.finish(round.key, outcome_of(round.result), round.seconds);
  }
  for (const std::uint64_t key : report.returned) {
    if (holds(rank, key)) put_back(key, tasks_.at(key));
  }
}

void Master::release(Task& task) {
  if (task.rank == kNobody) return;
  Load& load = loads_[std::exchange(task.rank, kNobody)];
  load.seconds = --load.rounds == 0 ? 0 : load.seconds - task.assignment.expected_seconds;
}

void Master::put_back(std::uint64_t key, Task& task) {
  release(task);
  task.assignment.expected_seconds = kBatchSeconds;
  put_back_.push_back(key);
}

// The stalled rank keeps its copies: whichever finishes first counts.
void Master::find_stalled() {
  traffic_.drop_ranks([&](int rank) { return now_ - loads_[rank].heard_at >= kStallSeconds; });
  for (int index = 0; index < std::ssize(loads_) && loads_.size() > 1; ++index) {
    Load& load = loads_[index];
    if (load.rounds == 0 || now_ - load.heard_at < kStallSeconds) continue;
    load.stalled = true;
    hooks_.notice("rank " + std::to_string(index) + " has stalled; others will play its rounds");
    for (auto& [key, task] : tasks_) {
      if (task.rank == index) put_back(key, task);
    }
  }
}

// Only an idle thread takes a round that was put back or that may not be needed.
bool Master::give(int rank, bool idle_thread) {
  Task* task = nullptr;
  while (idle_thread && task == nullptr && !put_back_.empty()) {
    const auto found = tasks_.find(put_back_.front());
    put_back_.pop_front();
    if (found != tasks_.end() && found->second.rank == kNobody) task = &found->second;
  }
  if (task == nullptr) {
    std::optional<Scheduler::Assignment> next = scheduler_.next(now_, idle_thread);
    cancel_useless();
    if (!next) return false;
    const std::uint64_t key = next->ticket.key;
    task = &(tasks_[key] = {std::move(*next)});
  }
  Load& holder = loads_[task->rank = rank];
  if (holder.rounds++ == 0) holder.heard_at = now_;
  holder.seconds += task->assignment.expected_seconds;
  const RoundTicket& ticket = holder.orders.play.emplace_back(task->assignment.ticket);
  if (const auto checkpoint = checkpoints_.take_up(ticket))
    holder.orders.go_on_from[ticket.key] = *checkpoint;
  return true;
}

void Master::cancel_useless() {
  for (const std::uint64_t key : scheduler_.take_cancelled()) {
    forget(key);
    const auto task = tasks_.extract(key);
    if (!task || task.mapped().rank == kNobody) continue;
    Orders& orders = loads_[task.mapped().rank].orders;
    std::erase_if(orders.play, [&](const RoundTicket& ticket) { return ticket.key == key; });
    orders.cancel.push_back(key);
    release(task.mapped());
  }
}

void Master::hand_out() {
  cancel_useless();
  bool more = true;
  for (const bool idle_threads : {true, false}) {
    for (int index = 0; index < std::ssize(loads_) && more; ++index) {
      const Load& load = loads_[index];
      const auto wants = [&] {
        return idle_threads ? load.rounds < load.threads
                            : load.rounds < kMostInBatch * load.threads &&
                                  load.seconds < kBatchSeconds * load.threads;
      };
      while (more && !load.stalled && wants()) more = give(index, idle_threads);
    }
  }
}

void Master::send_orders() {
  traffic_.move_on();
  for (int index = 0; index < std::ssize(loads_); ++index) {
    Orders& orders = loads_[index].orders;
    if (!orders.empty()) ranks_.send(index, std::exchange(orders, {}));
  }
}

}  // namespace palestra
