#include "mpi/round_pool.hpp"

#include <algorithm>
#include <utility>

#include "core/round/referee.hpp"
#include "mpi/clock.hpp"

namespace palestra {
namespace {

// A ticket that has waited this long was batched on a wrong estimate; another rank may be idle.
constexpr double kLongestWaitInQueue = 0.25;
// Shorter rounds are reported together.
constexpr double kShortRound = 0.002;

}  // namespace

RoundPool::RoundPool(std::shared_ptr<const Plan> plan, int threads, int rank)
    : plan_(std::move(plan)), rank_(rank), threads_(threads) {
  for (Thread& thread : threads_) thread.handle = std::thread([this, &thread] { work(thread); });
}

RoundPool::~RoundPool() {
  obey({.halt = true});
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  work_waits_.notify_all();
  for (Thread& thread : threads_) thread.handle.join();
}

void RoundPool::obey(Orders orders) {
  const auto dropped = [&](std::uint64_t key) {
    return orders.halt || std::count(orders.cancel.begin(), orders.cancel.end(), key) > 0;
  };
  const double now = wall_seconds();
  {
    const std::lock_guard lock(mutex_);
    if (orders.halt || !orders.cancel.empty()) {
      std::erase_if(queue_, [&](const Queued& queued) { return dropped(queued.ticket.key); });
      for (Thread& thread : threads_) {
        if (thread.key && dropped(*thread.key)) thread.cancelled = true;
      }
    }
    if (orders.halt) halted_ = report_due_ = true;
    for (RoundTicket& ticket : orders.play) queue_.push_back({std::move(ticket), now});
  }
  if (!orders.play.empty()) work_waits_.notify_all();
}

Report RoundPool::report(double seconds) {
  std::unique_lock lock(mutex_);
  if (seconds > 0) {
    report_waits_.wait_for(lock, std::chrono::duration<double>(seconds),
                           [&] { return report_due_; });
  }
  report_due_ = false;
  Report report{std::exchange(finished_, {})};
  const double now = wall_seconds();
  const bool all_busy = std::all_of(threads_.begin(), threads_.end(),
                                    [](const Thread& p) { return p.key && !p.cancelled; });
  while (all_busy && !queue_.empty() && now - queue_.front().since > kLongestWaitInQueue) {
    report.returned.push_back(queue_.front().ticket.key);
    queue_.pop_front();
  }
  report.halted = std::exchange(halted_, false);
  return report;
}

bool RoundPool::busy() {
  const std::lock_guard lock(mutex_);
  return !queue_.empty() || std::any_of(threads_.begin(), threads_.end(),
                                        [](const Thread& p) { return p.key.has_value(); });
}

void RoundPool::work(Thread& thread) {
  std::unique_lock lock(mutex_);
  for (;;) {
    work_waits_.wait(lock, [&] { return closing_ || !queue_.empty(); });
    if (closing_) return;
    const RoundTicket ticket = std::move(queue_.front().ticket);
    queue_.pop_front();
    thread.key = ticket.key;
    thread.cancelled = false;

    lock.unlock();
    const double start = thread_cpu_seconds();
    std::optional<RoundResult> result = play(ticket, thread);
    const double seconds = thread_cpu_seconds() - start;
    lock.lock();

    thread.key.reset();
    if (!result) continue;
    finished_.push_back({ticket.key, std::move(*result), seconds, rank_});
    if (seconds > kShortRound || queue_.size() <= finished_.size()) {
      if (!std::exchange(report_due_, true)) report_waits_.notify_one();
    }
  }
}

std::optional<RoundResult> RoundPool::play(const RoundTicket& ticket, Thread& thread) const {
  try {
    const RoundSetup setup = plan_->round_setup(ticket);
    Referee referee(plan_->type(), setup);
    while (!referee.finished()) {
      if (thread.cancelled.load(std::memory_order_relaxed)) return std::nullopt;
      referee.step();
    }
    return std::move(referee.result());
  } catch (const std::exception& error) {
    return RoundResult{.ending = Ending::kError, .note = error.what()};
  }
}

}  // namespace palestra
