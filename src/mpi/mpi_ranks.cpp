#include "mpi/mpi_ranks.hpp"

#include <stdexcept>
#include <utility>

#include "core/base/text.hpp"

namespace palestra {
namespace {

constexpr double kDismissSeconds = 5, kDismissSecondsAtStop = 0.75, kFirstNoticeSeconds = 3;
constexpr double kLoneNap = 0.05;
constexpr std::size_t kMostRanksNamed = 5;

}  // namespace

std::string MpiRanks::name_of_rank(int rank) const {
  return "rank " + std::to_string(rank) + (hosts_[rank].empty() ? "" : " on " + hosts_[rank]);
}

void MpiRanks::hear_from_all(const std::string& purpose, const Waiting& waiting,
                             const std::function<void(int, const std::string&)>& take) {
  std::set<int> silent;
  for (int rank = 1; rank < communicator_.size(); ++rank) silent.insert(rank);
  const double start = wall_seconds();
  for (double patience = kFirstNoticeSeconds; !silent.empty();) {
    if (std::optional<Communicator::Message> message = communicator_.receive()) {
      // A rank that has been heard already can only be passing on a signal.
      if (silent.erase(message->from) == 0) {
        early_messages_.push_back(std::move(*message));
      } else {
        take(message->from, message->bytes);
      }
      continue;
    }
    waiting.check_stop();
    backoff_.sleep();
    if (wall_seconds() - start < patience) continue;
    patience *= 4;
    Texts names;
    for (const int rank : silent) {
      if (names.size() < kMostRanksNamed) names.push_back(name_of_rank(rank));
    }
    const std::size_t more = silent.size() - names.size();
    waiting.notice("waiting for " + join(names, ", ") +
                   (more > 0 ? " and " + std::to_string(more) + " more " : " ") + purpose);
  }
}

void MpiRanks::meet(const Hello& own, const Waiting& waiting) {
  hosts_.resize(communicator_.size());
  std::string difference;
  hear_from_all("to answer", waiting, [&](int rank, const std::string& bytes) {
    const Hello hello = read_hello(bytes, name_of_rank(rank));
    hosts_[rank] = hello.host;
    // Only rank 0 reads files, so another node need not have its folder.
    if (hello.command != own.command) {
      difference = name_of_rank(rank) + " was given " + in_quotes(join(hello.command, " "));
    } else if (hello.host == own.host && hello.folder != own.folder) {
      difference = name_of_rank(rank) + " was started in " + in_quotes(hello.folder);
    }
  });
  met_ = true;
  if (difference.empty()) return;
  throw InputError(
      {}, "the ranks of one launch play one job together, but " + difference + ", unlike rank 0",
      std::string("give them all the same command; ") + kHowToRunSeparateJobs);
}

void MpiRanks::send_job(const Opening& opening) {
  if (communicator_.size() > 1) communicator_.broadcast(pack(opening));
  opening_ = {"", opening.threads, opening.checkpoint_period};
}

void MpiRanks::start(std::shared_ptr<const Plan> plan, const EngineSignature& signature,
                     const Waiting& waiting) {
  threads_.assign(communicator_.size(), 0);
  threads_[0] = opening_->threads > 0 ? opening_->threads : launch_.default_threads;
  if (launch_.under_mpi && threads_[0] > launch_.cores) {
    waiting.notice("each rank has " + counted(threads_[0], "thread") + " on " +
                   counted(launch_.cores, "core") + "; mpirun needs --bind-to none for more");
  }
  hear_from_all("to load the job", waiting, [&](int rank, const std::string& bytes) {
    const auto greeting = unpack<Greeting>(bytes);
    threads_[rank] = greeting.threads;
    if (!greeting.fault.empty()) {
      throw std::runtime_error(name_of_rank(rank) + " cannot play this job: " + greeting.fault);
    }
    if (greeting.signature != signature) {
      throw std::runtime_error(name_of_rank(rank) + " has another engine signature than rank 0; " +
                               "run the same build on every node");
    }
  });
  pool_ = std::make_unique<RoundPool>(std::move(plan), threads_[0], 0, opening_->checkpoint_period);
}

void MpiRanks::send(int rank, Orders orders) {
  if (rank == 0) return pool_->obey(std::move(orders));
  communicator_.send(rank, pack(orders));
}

std::vector<std::pair<int, Report>> MpiRanks::collect() {
  std::vector<std::pair<int, Report>> reports;
  for (const auto& [from, bytes] : std::exchange(early_messages_, {})) {
    reports.emplace_back(from, unpack<Report>(bytes));
  }
  while (std::ssize(reports) < communicator_.size()) {
    const auto message = communicator_.receive();
    if (!message) break;
    reports.emplace_back(message->from, unpack<Report>(message->bytes));
    if (reports.back().second.has_news()) backoff_.reset();
  }
  const double nap = !reports.empty()           ? 0
                     : communicator_.size() > 1 ? backoff_.seconds()
                                                : kLoneNap;
  reports.emplace_back(0, pool_->report(nap));
  return reports;
}

void MpiRanks::dismiss(int status, bool in_haste) {
  pool_.reset();
  if (communicator_.size() == 1) return;
  if (!met_) communicator_.abort(status);
  if (!opening_) return communicator_.broadcast("");

  for (int rank = 1; rank < communicator_.size(); ++rank) send(rank, {.dismiss = true});
  const double deadline = wall_seconds() + (in_haste ? kDismissSecondsAtStop : kDismissSeconds);
  backoff_.reset();
  for (int staying = communicator_.size() - 1; staying > 0;) {
    if (const auto message = communicator_.receive()) {
      staying -= message->bytes == kFarewell;
    } else if (wall_seconds() > deadline) {
      communicator_.abort(status);
    } else {
      backoff_.sleep();
    }
  }
  communicator_.broadcast("");
}

}  // namespace palestra
