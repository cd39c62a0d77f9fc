#include "mpi/worker.hpp"

#include "mpi/background.hpp"
#include "mpi/clock.hpp"
#include "mpi/round_pool.hpp"

namespace palestra {
namespace {

constexpr double kLongestNap = 0.008, kHeartbeatSeconds = 0.25;

// Thrown when the dismissal comes while the job is still loading.
struct Dismissed {};

void await_dismissal(Communicator& communicator) {
  for (const Backoff backoff(kLongestNap); !communicator.receive();) backoff.sleep();
}

void play_until_dismissed(Communicator& communicator, RoundPool& pool,
                          const std::atomic<int>& signal) {
  Backoff backoff(kLongestNap);
  double last_sent = wall_seconds();
  int signal_sent = 0;
  for (;;) {
    while (const auto message = communicator.receive()) {
      auto orders = unpack<Orders>(message->bytes);
      if (orders.dismiss) return;
      pool.obey(std::move(orders));
    }
    // A busy pool wakes this thread when there is news; only cancellations can be late.
    const bool busy = pool.busy();
    Report report =
        pool.report(busy && !communicator.is_sending() ? kLongestNap : backoff.seconds());
    if (signal_sent == 0) signal_sent = report.signal = signal;
    if (report.has_news()) {
      backoff.reset();
    } else if (!busy || wall_seconds() - last_sent < kHeartbeatSeconds) {
      continue;
    }
    communicator.send(0, pack(report));
    last_sent = wall_seconds();
  }
}

void play_job(Communicator& communicator, const Launch& launch, const Opening& opening,
              const PlanLoader& load, const std::atomic<int>& signal) {
  Greeting greeting{.threads = opening.threads > 0 ? opening.threads : launch.default_threads};
  std::optional<RoundPool> pool;
  try {
    // Rank 0 sends nothing but a dismissal to a rank that has not greeted it.
    const auto plan =
        in_background([load, job = opening.job] { return std::make_shared<const Plan>(load(job)); },
                      [&] {
                        if (communicator.receive()) throw Dismissed();
                      });
    greeting.signature = engine_signature(plan->type());
    pool.emplace(plan, greeting.threads, communicator.rank(), opening.checkpoint_period);
  } catch (const std::exception& error) {
    greeting.fault = error.what();
  } catch (const Dismissed&) {
    return;
  }
  communicator.send(0, pack(greeting));
  pool ? play_until_dismissed(communicator, *pool, signal) : await_dismissal(communicator);
}

}  // namespace

void serve(Communicator& communicator, const Launch& launch, const Hello& hello,
           const PlanLoader& load, const std::atomic<int>& signal) {
  communicator.send(0, write_hello(hello));
  const std::string opening = communicator.await_broadcast();
  if (opening.empty()) return;
  play_job(communicator, launch, unpack<Opening>(opening), load, signal);
  communicator.send(0, std::string(kFarewell));
  communicator.await_broadcast();
}

}  // namespace palestra
