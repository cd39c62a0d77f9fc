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

Crew::Crew(const Plan& plan, int threads, int rank) : plan_(plan), rank_(rank), players_(threads) {
  for (Player& player : players_) player.thread = std::thread([this, &player] { work(player); });
}

Crew::~Crew() {
  obey({.halt = true});
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  work_waits_.notify_all();
  for (Player& player : players_) player.thread.join();
}

void Crew::obey(Orders orders) {
  const auto dropped = [&](std::uint64_t key) {
    return orders.halt || std::count(orders.cancel.begin(), orders.cancel.end(), key) > 0;
  };
  const double now = wall_seconds();
  {
    const std::lock_guard lock(mutex_);
    if (orders.halt || !orders.cancel.empty()) {
      std::erase_if(queue_, [&](const Queued& queued) { return dropped(queued.ticket.key); });
      for (Player& player : players_) {
        if (player.key && dropped(*player.key)) player.cancelled = true;
      }
    }
    for (RoundTicket& ticket : orders.play) queue_.push_back({std::move(ticket), now});
  }
  if (!orders.play.empty()) work_waits_.notify_all();
}

Report Crew::report(double seconds) {
  std::unique_lock lock(mutex_);
  if (seconds > 0) {
    report_waits_.wait_for(lock, std::chrono::duration<double>(seconds),
                           [&] { return report_due_; });
  }
  report_due_ = false;
  Report report{std::exchange(finished_, {})};
  const double now = wall_seconds();
  const bool all_busy = std::all_of(players_.begin(), players_.end(),
                                    [](const Player& p) { return p.key && !p.cancelled; });
  while (all_busy && !queue_.empty() && now - queue_.front().since > kLongestWaitInQueue) {
    report.returned.push_back(queue_.front().ticket.key);
    queue_.pop_front();
  }
  for (const Player& player : players_) report.pulse += player.cycles;
  return report;
}

bool Crew::busy() {
  const std::lock_guard lock(mutex_);
  return !queue_.empty() || std::any_of(players_.begin(), players_.end(),
                                        [](const Player& p) { return p.key.has_value(); });
}

void Crew::work(Player& player) {
  std::unique_lock lock(mutex_);
  for (;;) {
    work_waits_.wait(lock, [&] { return closing_ || !queue_.empty(); });
    if (closing_) return;
    const RoundTicket ticket = std::move(queue_.front().ticket);
    queue_.pop_front();
    player.key = ticket.key;
    player.cancelled = false;

    lock.unlock();
    const double start = thread_cpu_seconds();
    std::optional<RoundResult> result = play(ticket, player);
    const double seconds = thread_cpu_seconds() - start;
    lock.lock();

    player.key.reset();
    if (!result) continue;
    finished_.push_back({ticket.key, std::move(*result), seconds, rank_});
    if (seconds > kShortRound || queue_.size() <= finished_.size()) {
      if (!std::exchange(report_due_, true)) report_waits_.notify_one();
    }
  }
}

std::optional<RoundResult> Crew::play(const RoundTicket& ticket, Player& player) const {
  try {
    const RoundSetup setup = plan_.round_setup(ticket);
    Referee referee(plan_.type(), setup);
    while (!referee.finished()) {
      if (player.cancelled.load(std::memory_order_relaxed)) return std::nullopt;
      referee.step();
      player.cycles.store(player.cycles.load(std::memory_order_relaxed) + 1,
                          std::memory_order_relaxed);
    }
    return std::move(referee.result());
  } catch (const std::exception& error) {
    return RoundResult{.ending = Ending::kError, .note = error.what()};
  }
}

}  // namespace palestra
