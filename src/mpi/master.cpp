#include "mpi/master.hpp"

#include <numeric>
#include <utility>

namespace palestra {
namespace {

// A thread is given enough short rounds to stay busy while messages travel.
constexpr double kBatchSeconds = 0.03;
constexpr int kMostInBatch = 400;

}  // namespace

Master::Master(Team& team, const Plan& plan, RoundLookup known, Hooks hooks)
    : team_(team),
      hooks_(std::move(hooks)),
      scheduler_(plan, std::move(known),
                 std::accumulate(team.threads().begin(), team.threads().end(), 0)) {
  for (const int threads : team.threads()) ranks_.push_back({threads});
}

void Master::run() {
  while (!scheduler_.done() && !signalled_ && hooks_.go_on(scheduler_)) {
    hand_out();
    const auto reports = team_.collect();
    const double before = std::exchange(now_, wall_seconds() - start_);
    // Time in which this rank was held up itself says nothing about the others.
    if (now_ - before > 1) {
      for (Rank& rank : ranks_) rank.moved_at += now_ - before;
    }
    for (const auto& [rank, report] : reports) take(rank, report);
    find_stalled();
  }
  for (const PlayedRound& round : team_.halt()) hooks_.keep(round);
}

void Master::take(int rank, const Report& report) {
  signalled_ = signalled_ || report.signalled;
  if (std::exchange(ranks_[rank].pulse, report.pulse) != report.pulse || !report.rounds.empty()) {
    ranks_[rank].moved_at = now_;
    ranks_[rank].stalled = false;
  }
  for (const PlayedRound& round : report.rounds) {
    hooks_.keep(round);
    if (const auto task = tasks_.extract(round.key)) {
      const int holder = task.mapped().rank;
      if (holder != kNobody && holder != rank) ranks_[holder].orders.cancel.push_back(round.key);
      release(task.mapped());
    }
    scheduler_.finish(round.key, outcome_of(round.result), round.seconds);
  }
  for (const std::uint64_t key : report.returned) {
    const auto task = tasks_.find(key);
    if (task != tasks_.end() && task->second.rank == rank) put_back(key, task->second);
  }
}

void Master::release(Task& task) {
  if (task.rank == kNobody) return;
  Rank& rank = ranks_[std::exchange(task.rank, kNobody)];
  rank.seconds = --rank.rounds == 0 ? 0 : rank.seconds - task.assignment.expected_seconds;
}

void Master::put_back(std::uint64_t key, Task& task) {
  release(task);
  task.assignment.expected_seconds = kBatchSeconds;
  put_back_.push_back(key);
}

// The stalled rank keeps its copies: whichever finishes first counts.
void Master::find_stalled() {
  for (int index = 0; index < std::ssize(ranks_) && ranks_.size() > 1; ++index) {
    Rank& rank = ranks_[index];
    if (rank.rounds == 0 || now_ - rank.moved_at < kStallSeconds) continue;
    rank.stalled = true;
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
  Rank& holder = ranks_[task->rank = rank];
  if (holder.rounds++ == 0) holder.moved_at = now_;
  holder.seconds += task->assignment.expected_seconds;
  holder.orders.play.push_back(task->assignment.ticket);
  return true;
}

void Master::cancel_useless() {
  for (const std::uint64_t key : scheduler_.take_cancelled()) {
    const auto task = tasks_.extract(key);
    if (!task || task.mapped().rank == kNobody) continue;
    Orders& orders = ranks_[task.mapped().rank].orders;
    std::erase_if(orders.play, [&](const RoundTicket& ticket) { return ticket.key == key; });
    orders.cancel.push_back(key);
    release(task.mapped());
  }
}

void Master::hand_out() {
  cancel_useless();
  bool more = true;
  for (const bool idle_threads : {true, false}) {
    for (int index = 0; index < std::ssize(ranks_) && more; ++index) {
      const Rank& rank = ranks_[index];
      const auto wants = [&] {
        return idle_threads ? rank.rounds < rank.threads
                            : rank.rounds < kMostInBatch * rank.threads &&
                                  rank.seconds < kBatchSeconds * rank.threads;
      };
      while (more && !rank.stalled && wants()) more = give(index, idle_threads);
    }
  }
  for (int index = 0; index < std::ssize(ranks_); ++index) {
    Orders& orders = ranks_[index].orders;
    if (!orders.play.empty() || !orders.cancel.empty())
      team_.send(index, std::exchange(orders, {}));
  }
}

}  // namespace palestra
