#include "mpi/worker.hpp"

#include <unistd.h>

#include "core/round/signature.hpp"
#include "mpi/clock.hpp"
#include "mpi/round_pool.hpp"

namespace palestra {
namespace {

constexpr double kLongestNap = 0.008, kPulsePeriod = 1;

Orders await_orders(Communicator& communicator) {
  for (const Backoff backoff(kLongestNap);; backoff.sleep()) {
    if (const auto message = communicator.receive()) return unpack<Orders>(message->bytes);
  }
}

// Returns the last report, once told to halt.
Report play_until_halted(Communicator& communicator, RoundPool& pool,
                         const std::atomic<bool>& signalled) {
  Backoff backoff(kLongestNap);
  double last_sent = wall_seconds();
  std::int64_t last_pulse = 0;
  bool signal_sent = false;
  for (;;) {
    while (const auto message = communicator.receive()) {
      auto orders = unpack<Orders>(message->bytes);
      const bool halt = orders.halt;
      pool.obey(std::move(orders));
      if (halt) return pool.report(0);
    }
    // A busy crew wakes this thread when there is news; only cancellations can be late.
    Report report =
        pool.report(pool.busy() && !communicator.is_sending() ? kLongestNap : backoff.seconds());
    report.signalled = signalled;
    const bool pulse_due = report.pulse != last_pulse && wall_seconds() - last_sent > kPulsePeriod;
    if (report.rounds.empty() && report.returned.empty() && report.signalled == signal_sent &&
        !pulse_due) {
      continue;
    }
    communicator.send(0, pack(report));
    if (!report.rounds.empty()) backoff.reset();
    last_sent = wall_seconds();
    last_pulse = report.pulse;
    signal_sent = report.signalled;
  }
}

}  // namespace

void serve(Communicator& communicator, int default_threads,
           const std::function<Plan(const std::string&)>& load,
           const std::atomic<bool>& signalled) {
  std::string bytes;
  communicator.broadcast(bytes);
  if (bytes.empty()) return;

  char host[256] = {};
  gethostname(host, sizeof host - 1);
  Greeting greeting{0, default_threads, host};
  std::optional<Plan> plan;
  std::optional<RoundPool> pool;
  try {
    const auto opening = unpack<Opening>(bytes);
    if (opening.threads > 0) greeting.threads = opening.threads;
    plan.emplace(load(opening.job));
    greeting.engine_signature = engine_signature(plan->type()).number;
    pool.emplace(*plan, greeting.threads, communicator.rank());
  } catch (const std::exception& error) {
    greeting.fault = error.what();
  }
  communicator.send(0, pack(greeting));

  Report last;
  if (pool) {
    last = play_until_halted(communicator, *pool, signalled);
  } else {
    await_orders(communicator);
  }
  last.halted = true;
  communicator.send(0, pack(last));
  await_orders(communicator);
}

}  // namespace palestra
