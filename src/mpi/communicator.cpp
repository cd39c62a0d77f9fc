#include "mpi/communicator.hpp"

#include <mpi.h>

#include <cstdio>
#include <cstdlib>
#include <list>
#include <map>
#include <set>

#include "core/base/bytes.hpp"
#include "mpi/clock.hpp"

namespace palestra {

// MPI counts bytes in an int, so a longer message goes in parts, all but the last tagged kMore.
constexpr std::size_t kLongestPart = 16 << 20;
enum PartTag : std::uint8_t { kLast, kMore };

// A message, or a part of one, on its way.
struct Transfer {
  int peer;
  std::string bytes;
  int tag = kLast;
  MPI_Request request = MPI_REQUEST_NULL;

  bool done() {
    int flag = 0;
    MPI_Test(&request, &flag, MPI_STATUS_IGNORE);
    return flag != 0;
  }
  void begin_broadcast() {
    MPI_Ibcast(bytes.data(), count(), MPI_BYTE, 0, MPI_COMM_WORLD, &request);
  }
  int count() const { return static_cast<int>(bytes.size()); }
};

struct Communicator::Traffic {
  std::list<Transfer> outgoing, incoming;
  std::map<int, std::string> unfinished;  // the parts so far, by sender
};

Communicator::Communicator(bool use_mpi) {
  if (!use_mpi) return;
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  allows_threads_ = provided >= MPI_THREAD_FUNNELED;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  traffic_ = std::make_unique<Traffic>();
}

Communicator::~Communicator() {
  if (!traffic_) return;
  for (Transfer& transfer : traffic_->outgoing) MPI_Wait(&transfer.request, MPI_STATUS_IGNORE);
  MPI_Finalize();
}

void Communicator::send(int to, const std::string& bytes) {
  for (std::size_t start = 0; start <= bytes.size(); start += kLongestPart) {
    Transfer& part =
        traffic_->outgoing.emplace_back(Transfer{to, bytes.substr(start, kLongestPart)});
    part.tag = part.bytes.size() == kLongestPart ? kMore : kLast;
    MPI_Isend(part.bytes.data(), part.count(), MPI_BYTE, to, part.tag, MPI_COMM_WORLD,
              &part.request);
  }
}

bool Communicator::is_sending() const { return traffic_ && !traffic_->outgoing.empty(); }

std::optional<Communicator::Message> Communicator::receive() {
  if (!traffic_) return std::nullopt;
  traffic_->outgoing.remove_if([](Transfer& transfer) { return transfer.done(); });

  // A probe that finds nothing moves messages along, and only the next one sees them.
  int found = 0;
  MPI_Message message = MPI_MESSAGE_NULL;
  MPI_Status status;
  for (int probe = 0; probe < 2 && found == 0; ++probe) {
    MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &message, &status);
  }
  if (found != 0) {
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    Transfer& transfer = traffic_->incoming.emplace_back(
        Transfer{status.MPI_SOURCE, std::string(count, '\0'), status.MPI_TAG});
    MPI_Imrecv(transfer.bytes.data(), count, MPI_BYTE, &message, &transfer.request);
  }

  std::set<int> behind;
  for (auto part = traffic_->incoming.begin(); part != traffic_->incoming.end();) {
    if (behind.contains(part->peer) || !part->done()) {
      behind.insert(part++->peer);
      continue;
    }
    const int from = part->peer;
    const bool last = part->tag == kLast;
    traffic_->unfinished[from] += part->bytes;
    part = traffic_->incoming.erase(part);
    if (last) return Message{from, std::move(traffic_->unfinished.extract(from).mapped())};
  }
  return std::nullopt;
}

// The length goes first, as a broadcast of its own.
void Communicator::broadcast(std::string bytes) {
  std::string length;
  Encoder{length}(std::uint64_t{bytes.size()});
  for (std::string* part : {&length, &bytes}) {
    traffic_->outgoing.emplace_back(Transfer{0, std::move(*part)}).begin_broadcast();
  }
}

std::string Communicator::await_broadcast() {
  const auto await = [](std::size_t size, double longest_nap) {
    Transfer transfer{0, std::string(size, '\0')};
    transfer.begin_broadcast();
    for (const Backoff backoff(longest_nap); !transfer.done();) backoff.sleep();
    return std::move(transfer.bytes);
  };
  const std::string length = await(sizeof(std::uint64_t), 0.01);
  return await(Decoder(length).read<std::uint64_t>(), 0.0002);
}

void Communicator::abort(int status) {
  std::fflush(nullptr);
  if (traffic_) MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

}  // namespace palestra
