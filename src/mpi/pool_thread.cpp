#include "mpi/clock.hpp"
#include "mpi/pool_state.hpp"

namespace palestra {
namespace {

using Request = PoolThread::Request;

// Shorter rounds are reported together.
constexpr double kShortRound = 0.002;
// A study that took less is quickly played again, so its end is not kept.
constexpr double kShortestStudyKept = 1;

// One round on one thread, without the pool's mutex unless it says so.
class RoundInPlay {
 public:
  RoundInPlay(PoolState& pool, PoolThread& thread, const QueuedRound& round)
      : pool_(pool), thread_(thread), round_(round), ticket_(round.ticket) {}

  // Nothing if it was dropped.
  std::optional<PlayedRound> play() {
    std::optional<RoundResult> result;
    try {
      result = play_to_end(pool_.plan->round_setup(ticket_));
    } catch (const std::exception& error) {
      result = RoundResult{.ending = Ending::kError, .note = error.what()};
    }
    if (!result) return std::nullopt;
    return PlayedRound{ticket_.key, std::move(*result), seconds(), pool_.rank};
  }

 private:
  // The CPU time of the round so far, with what earlier runs spent on it up to its checkpoint.
  double seconds() const { return thread_cpu_seconds() - cpu_start_; }

  std::optional<RoundResult> play_to_end(const RoundSetup& setup) {
    std::optional<Snapshots::Restored> restored = round_.checkpoint ? restore(setup) : std::nullopt;
    if (thread_.request >= Request::kSaveAndDrop) return std::nullopt;
    if (restored) cpu_start_ -= restored->seconds;
    Referee referee = restored ? std::move(restored->referee) : Referee(pool_.plan->type(), setup);
    begin(setup.rules, referee.cycle());

    // The last cycle ends the round, so a longer study goes on from the one before.
    const std::int64_t study_end = setup.in_contest() ? -1 : setup.rules.cycles - 1;
    for (; !referee.finished(); referee.step()) {
      thread_.cycle.store(referee.cycle(), std::memory_order_relaxed);
      if (referee.cycle() == study_end &&
          seconds() >= std::min(kShortestStudyKept, pool_.period.shortest)) {
        save(referee, true);
      }
      if (thread_.request.load(std::memory_order_relaxed) == Request::kPlayOn) continue;
      const Request request = thread_.request.exchange(Request::kPlayOn);
      if (request != Request::kDrop && referee.cycle() > saved_at_) save(referee, false);
      if (request != Request::kSave) return std::nullopt;
    }
    return std::move(referee.result());
  }

  void begin(const RoundRules& rules, std::int64_t cycle) {
    thread_.cycle = saved_at_ = cycle;
    const std::lock_guard lock(pool_.mutex);
    thread_.playing = {ticket_.key, cycle, cycle,
                       rules.mode == Mode::kContest ? rules.round_cycle_cap : rules.cycles};
    thread_.began = wall_seconds();
    thread_.save_due = thread_.began + pool_.period.shortest;
  }

  std::optional<Snapshots::Restored> restore(const RoundSetup& setup) {
    std::unique_lock lock(pool_.mutex);
    thread_.incoming = {*round_.checkpoint};
    pool_.news.requests.push_back({ticket_.key, round_.checkpoint->cycle, 0});
    pool_.announce();
    pool_.snapshot_waits.wait(
        lock, [&] { return thread_.incoming->done || thread_.request >= Request::kSaveAndDrop; });
    const PoolThread::Incoming arrived = std::move(*thread_.incoming);
    thread_.incoming.reset();
    if (!arrived.done) return std::nullopt;
    lock.unlock();
    auto restored = pool_.snapshots.restore(setup, ticket_.history, arrived.bytes);
    lock.lock();
    if (!restored) ++pool_.news.unusable_checkpoints;
    return restored;
  }

  void save(const Referee& referee, bool study_end) {
    std::unique_lock lock(pool_.mutex);
    thread_.saving = true;
    // A thread holds one snapshot. That of this round is out of date; an earlier study's is not.
    if (thread_.outgoing && thread_.outgoing->checkpoint.key == ticket_.key)
      thread_.outgoing.reset();
    pool_.snapshot_waits.wait(lock, [&] { return !thread_.outgoing || pool_.closing; });
    lock.unlock();
    const double start = seconds();
    std::string bytes;
    try {
      bytes = pool_.snapshots.save(referee, ticket_.history, start);
    } catch (const std::bad_alloc&) {
      // The round matters more than its checkpoint, and tries again later.
    }
    lock.lock();
    thread_.saving = false;
    if (bytes.empty()) return;
    saved_at_ = referee.cycle();
    const Checkpoint checkpoint{ticket_.key, ticket_.history, saved_at_, std::ssize(bytes),
                                study_end};
    thread_.outgoing = {checkpoint, std::move(bytes), seconds() - start, wall_seconds()};
    pool_.news.offers.push_back(checkpoint);
    pool_.announce();
  }

  PoolState& pool_;
  PoolThread& thread_;
  const QueuedRound& round_;
  const RoundTicket& ticket_;
  double cpu_start_ = thread_cpu_seconds();
  std::int64_t saved_at_ = 0;
};

}  // namespace

void play_from_queue(PoolState& pool, PoolThread& thread) {
  std::unique_lock lock(pool.mutex);
  for (;;) {
    pool.work_waits.wait(lock, [&] { return pool.closing || !pool.queue.empty(); });
    if (pool.closing) return;
    const QueuedRound round = std::move(pool.queue.front());
    pool.queue.pop_front();
    thread.key = round.ticket.key;
    thread.request = Request::kPlayOn;

    lock.unlock();
    std::optional<PlayedRound> played = RoundInPlay(pool, thread, round).play();
    lock.lock();

    thread.key.reset();
    thread.playing.reset();
    const bool is_short = played && played->seconds <= kShortRound;
    if (played) pool.news.rounds.push_back(std::move(*played));
    if (!is_short || pool.queue.size() <= pool.news.rounds.size()) pool.announce();
  }
}

}  // namespace palestra
