#include "mpi/ranks.hpp"

#include <stdexcept>
#include <utility>

namespace palestra {
namespace {

// mpirun kills its ranks a second after passing on a signal, so stragglers get little of that.
constexpr double kHaltSeconds = 0.25, kDismissSeconds = 5;
constexpr double kLoneNap = 0.05;

}  // namespace

void Ranks::assemble(const Plan& plan, const Opening& opening, int own_threads,
                     std::uint64_t engine_signature) {
  std::string bytes = communicator_.size() > 1 ? pack(opening) : "";
  communicator_.broadcast(bytes);
  opened_ = true;
  still_playing_ = communicator_.size() - 1;
  threads_.assign(communicator_.size(), 0);
  threads_[0] = own_threads;

  std::string fault;
  for (int greeted = 1; greeted < communicator_.size();) {
    const auto message = communicator_.receive();
    if (!message) {
      backoff_.sleep();
      continue;
    }
    // A rank that has greeted can only be passing on a signal.
    if (threads_[message->from] != 0) {
      early_reports_.emplace_back(message->from, unpack<Report>(message->bytes));
      continue;
    }
    ++greeted;
    const auto greeting = unpack<Greeting>(message->bytes);
    threads_[message->from] = greeting.threads;
    const std::string who = "rank " + std::to_string(message->from) + " on " + greeting.host;
    if (!greeting.fault.empty()) {
      fault = who + " cannot play this job: " + greeting.fault;
    } else if (greeting.engine_signature != engine_signature) {
      fault = who + " has another engine signature than rank 0";
    }
  }
  if (!fault.empty()) throw std::runtime_error(fault + "; run the same build on every node");
  pool_ = std::make_unique<RoundPool>(plan, own_threads, 0);
}

void Ranks::send(int rank, Orders orders) {
  if (rank == 0) return pool_->obey(std::move(orders));
  communicator_.send(rank, pack(orders));
}

std::vector<std::pair<int, Report>> Ranks::collect() {
  std::vector<std::pair<int, Report>> reports = std::exchange(early_reports_, {});
  while (std::ssize(reports) < communicator_.size()) {
    const auto message = communicator_.receive();
    if (!message) break;
    reports.emplace_back(message->from, unpack<Report>(message->bytes));
    if (!reports.back().second.rounds.empty()) backoff_.reset();
  }
  const double nap = !reports.empty()           ? 0
                     : communicator_.size() > 1 ? backoff_.seconds()
                                                : kLoneNap;
  reports.emplace_back(0, pool_->report(nap));
  return reports;
}

std::vector<PlayedRound> Ranks::await_halted(double seconds) {
  std::vector<PlayedRound> rounds;
  const double deadline = wall_seconds() + seconds;
  backoff_.reset();
  while (still_playing_ > 0 && wall_seconds() < deadline) {
    const auto message = communicator_.receive();
    if (!message) {
      backoff_.sleep();
      continue;
    }
    auto report = unpack<Report>(message->bytes);
    std::move(report.rounds.begin(), report.rounds.end(), std::back_inserter(rounds));
    if (report.halted) --still_playing_;
  }
  return rounds;
}

std::vector<PlayedRound> Ranks::halt() {
  if (!opened_ || std::exchange(halted_, true)) return {};
  for (int rank = pool_ ? 0 : 1; rank < communicator_.size(); ++rank) send(rank, {.halt = true});
  std::vector<PlayedRound> rounds = await_halted(kHaltSeconds);
  if (pool_) {
    for (PlayedRound& round : pool_->report(0).rounds) rounds.push_back(std::move(round));
  }
  pool_.reset();
  return rounds;
}

void Ranks::dismiss(int status) {
  if (!opened_) {
    std::string nothing;
    return communicator_.broadcast(nothing);
  }
  halt();
  await_halted(kDismissSeconds);
  if (still_playing_ > 0) communicator_.abort(status);
  for (int rank = 1; rank < communicator_.size(); ++rank) send(rank, {.dismiss = true});
}

}  // namespace palestra
