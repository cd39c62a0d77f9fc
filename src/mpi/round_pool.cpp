#include "mpi/round_pool.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "core/base/text.hpp"
#include "mpi/clock.hpp"
#include "mpi/pool_state.hpp"

namespace palestra {
namespace {

// A ticket that has waited this long was batched on a wrong estimate; another rank may be idle.
constexpr double kLongestWaitInQueue = 0.25;
// A round is long, and has its cycles shown, after so many seconds.
constexpr double kLongRound = 1;
// At a stop, a round that has run for less is not worth saving.
constexpr double kShortestRoundSaved = 0.1;
// At a stop, a round whose cycle takes longer than this to end is left at its last checkpoint.
constexpr double kLongestWaitForCycle = 1;
// Saving takes at most a hundredth of a thread's time, and waiting for rank 0 a tenth.
constexpr double kPlayPerSaving = 100, kPlayPerFetching = 10;

void receive_piece(PoolState& pool, const Piece& piece) {
  PieceRequest next = piece.request;
  next.offset = PieceRequest::kNoMore;
  for (PoolThread& thread : pool.threads) {
    if (thread.key != next.key || !thread.incoming) continue;
    auto& [checkpoint, bytes, done] = *thread.incoming;
    if (piece.request.offset == std::ssize(bytes)) {
      bytes += piece.bytes;
      done = piece.bytes.empty() || std::ssize(bytes) >= checkpoint.size;
    }
    if (!done) next.offset = std::ssize(bytes);
  }
  pool.news.requests.push_back(next);
  pool.announce();
}

void answer_request(PoolState& pool, const PieceRequest& request, double now) {
  const auto holder = std::ranges::find_if(pool.threads, [&](const PoolThread& thread) {
    return thread.outgoing && thread.outgoing->checkpoint.key == request.key &&
           thread.outgoing->checkpoint.cycle == request.cycle;
  });
  const bool held = holder != pool.threads.end();
  if (request.offset != PieceRequest::kNoMore) {
    pool.news.pieces.push_back(
        {request, held ? holder->outgoing->bytes.substr(request.offset, kPieceBytes) : ""});
  } else if (held) {
    const double affordable = std::max(kPlayPerSaving * holder->outgoing->cost,
                                       kPlayPerFetching * (now - holder->outgoing->since));
    if (holder->key == request.key) {
      holder->save_due = now + std::clamp(affordable, pool.period.shortest, pool.period.longest);
    }
    holder->outgoing.reset();
  }
  pool.announce();
}

}  // namespace

RoundPool::RoundPool(std::shared_ptr<const Plan> plan, int threads, int rank,
                     CheckpointPeriod period)
    : state_(std::make_shared<PoolState>(std::move(plan), threads, rank, period)) {
  try {
    for (PoolThread& thread : state_->threads) {
      threads_.emplace_back([state = state_, &thread] { play_from_queue(*state, thread); });
    }
  } catch (const std::system_error& error) {
    close();
    throw std::runtime_error("the system started only " + std::to_string(threads_.size()) + " of " +
                             counted(threads, "thread") + " (" + error.what() +
                             "); give fewer --threads, or raise the limits that `ulimit -a` shows");
  }
}

RoundPool::~RoundPool() { close(); }

void RoundPool::close() {
  obey({.halt = true});
  std::unique_lock lock(state_->mutex);
  state_->closing = true;
  for (std::size_t index = 0; index < threads_.size(); ++index) {
    if (state_->threads[index].key) threads_[index].detach();
  }
  lock.unlock();
  state_->work_waits.notify_all();
  state_->snapshot_waits.notify_all();
  for (std::thread& thread : threads_) {
    if (thread.joinable()) thread.join();
  }
}

void RoundPool::obey(Orders orders) {
  PoolState& pool = *state_;
  const auto dropped = [&](std::uint64_t key) {
    return orders.halt || std::ranges::count(orders.cancel, key) > 0;
  };
  const double now = wall_seconds();
  {
    const std::lock_guard lock(pool.mutex);
    if (orders.halt || !orders.cancel.empty()) {
      std::erase_if(pool.queue,
                    [&](const QueuedRound& round) { return dropped(round.ticket.key); });
      for (PoolThread& thread : pool.threads) {
        if (!thread.key || !dropped(*thread.key)) continue;
        const bool saved =
            orders.save && thread.playing && now - thread.began >= kShortestRoundSaved;
        thread.request = saved ? PoolThread::Request::kSaveAndDrop : PoolThread::Request::kDrop;
      }
    }
    if (orders.halt) {
      halt_began_ = now;
      pool.announce();
    }
    for (RoundTicket& ticket : orders.play) {
      QueuedRound& round = pool.queue.emplace_back(QueuedRound{std::move(ticket), {}, now});
      const auto checkpoint = orders.go_on_from.find(round.ticket.key);
      if (checkpoint != orders.go_on_from.end()) round.checkpoint = checkpoint->second;
    }
    for (const Piece& piece : orders.pieces) receive_piece(pool, piece);
    for (const PieceRequest& request : orders.requests) answer_request(pool, request, now);
  }
  if (!orders.play.empty()) pool.work_waits.notify_all();
  pool.snapshot_waits.notify_all();
}

bool RoundPool::has_halted(double now) const {
  return halt_began_ && std::ranges::all_of(state_->threads, [&](const PoolThread& thread) {
           const bool awaited = thread.key && thread.request != PoolThread::Request::kDrop &&
                                now - *halt_began_ < kLongestWaitForCycle;
           return !awaited && !thread.saving && !thread.outgoing;
         });
}

Report RoundPool::report(double seconds) {
  using Request = PoolThread::Request;
  PoolState& pool = *state_;
  std::unique_lock lock(pool.mutex);
  if (seconds > 0) {
    pool.report_waits.wait_for(lock, std::chrono::duration<double>(seconds),
                               [&] { return pool.report_due; });
  }
  pool.report_due = false;
  Report report = std::exchange(pool.news, {});
  const double now = wall_seconds();
  const bool all_busy = std::ranges::all_of(
      pool.threads, [](const PoolThread& thread) { return thread.key.has_value(); });
  while (all_busy && !pool.queue.empty() && now - pool.queue.front().since > kLongestWaitInQueue) {
    report.returned.push_back(pool.queue.front().ticket.key);
    pool.queue.pop_front();
  }
  for (PoolThread& thread : pool.threads) {
    if (!thread.playing) continue;
    thread.playing->cycle = thread.cycle;
    thread.playing->seconds = now - thread.began;
    if (thread.playing->seconds >= kLongRound) report.long_rounds.push_back(*thread.playing);
    if (now < thread.save_due || thread.saving || thread.outgoing) continue;
    Request expected = Request::kPlayOn;
    thread.request.compare_exchange_strong(expected, Request::kSave);
    thread.save_due = now + pool.period.shortest;
  }
  report.halted = has_halted(now);
  if (report.halted) halt_began_.reset();
  return report;
}

bool RoundPool::busy() {
  const std::lock_guard lock(state_->mutex);
  return halt_began_ || !state_->queue.empty() ||
         std::ranges::any_of(state_->threads, [](const PoolThread& thread) {
           return thread.key || thread.outgoing;
         });
}

}  // namespace palestra
