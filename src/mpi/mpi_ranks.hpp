#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mpi/clock.hpp"
#include "mpi/communicator.hpp"
#include "mpi/launch.hpp"
#include "mpi/ranks.hpp"
#include "mpi/round_pool.hpp"

namespace palestra {

// Rank 0's side of the protocol in messages.hpp. Its own threads are reached like the other
// ranks', but without MPI.
class MpiRanks final : public Ranks {
 public:
  struct Waiting {
    // Is told whom rank 0 waits for, if that takes long.
    std::function<void(const std::string&)> notice;
    // Is called often, and throws to give up.
    std::function<void()> check_stop;
  };

  MpiRanks(Communicator& communicator, const Launch& launch)
      : communicator_(communicator), launch_(launch) {}

  // Waits for every rank's Hello. Throws unless all speak this protocol and were given this
  // command.
  void meet(const Hello& own, const Waiting& waiting);
  // Lets the other ranks start to load the job.
  void send_job(const Opening& opening);
  // Waits until every rank is ready. Throws if one cannot play, or would play differently.
  void start(std::shared_ptr<const Plan> plan, const EngineSignature& signature,
             const Waiting& waiting);

  const std::vector<int>& threads() const override { return threads_; }
  void send(int rank, Orders orders) override;
  std::vector<std::pair<int, Report>> collect() override;

  // Lets the other ranks go, in whatever state the run is. If one does not answer soon, or at once
  // if `in_haste`, so that MPI cannot be closed in good order, all end here with `status`.
  void dismiss(int status, bool in_haste);

 private:
  // Takes the next message of each other rank.
  void hear_from_all(const std::string& purpose, const Waiting& waiting,
                     const std::function<void(int, const std::string&)>& take);
  std::string name_of_rank(int rank) const;

  Communicator& communicator_;
  const Launch& launch_;
  Texts hosts_;
  bool met_ = false;
  std::optional<Opening> opening_;  // once it is sent, without its job
  std::vector<int> threads_;
  std::unique_ptr<RoundPool> pool_;
  std::vector<Communicator::Message> early_messages_;
  Backoff backoff_{0.002};
};

}  // namespace palestra
