#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/round/referee.hpp"
#include "core/tournament/tally.hpp"
#include "mpi/master.hpp"
#include "mpi/memory_store.hpp"

namespace palestra {

// Ranks of one thread each and their clock, with no MPI and no waiting. Each call of collect() is a
// tick, in which a rank that is not frozen reports; a round takes `ticks_a_round` of them.
class SimulatedRanks final : public Ranks {
 public:
  static constexpr double kTickSeconds = 0.1;

  struct Rank {
    std::deque<Orders> unread;
    std::deque<RoundTicket> queue;
    int ticks_played = 0;
    bool frozen = false;
    int signal = 0;
    int rounds_given = 0;
  };

  SimulatedRanks(const Plan& plan, int count) : ranks(count), plan_(plan), threads_(count, 1) {}

  const std::vector<int>& threads() const override { return threads_; }

  void send(int rank, Orders orders) override {
    ranks[rank].rounds_given += static_cast<int>(orders.play.size());
    ranks[rank].unread.push_back(std::move(orders));
  }

  std::vector<std::pair<int, Report>> collect() override {
    now += kTickSeconds;
    each_tick();
    std::vector<std::pair<int, Report>> reports;
    for (int index = 0; index < std::ssize(ranks); ++index) {
      if (!ranks[index].frozen) reports.insert(reports.end(), copies, {index, tick(index)});
    }
    return reports;
  }

  // Runs a master over these ranks, and returns why it stopped.
  std::string run() {
    Master::Hooks hooks;
    hooks.keep = [&](const PlayedRound& round) {
      ++times_kept[round.key];
      kept.emplace(round.key, round);
    };
    hooks.secure = [] {};
    hooks.notice = [&](const std::string& message) { notices.emplace_back(now, message); };
    hooks.stop_reason = [&]() -> std::optional<std::string> {
      if (now < stop_at) return std::nullopt;
      return "the test";
    };
    return Master(
               *this, [&] { return now; }, plan_, lookup(), checkpoints, hooks)
        .run();
  }

  Results results() { return tally(plan_, lookup()); }

  std::vector<Rank> ranks;
  double now = 0, stop_at = 1e4;
  int ticks_a_round = 3;
  int copies = 1;  // of each report
  std::function<void()> each_tick = [] {};

  MemoryStore checkpoints;
  std::map<std::uint64_t, PlayedRound> kept;
  std::map<std::uint64_t, int> times_kept;
  std::vector<std::pair<double, std::string>> notices;

 private:
  RoundLookup lookup() {
    return [this](std::uint64_t key) -> std::optional<Outcome> {
      const auto found = kept.find(key);
      if (found == kept.end()) return std::nullopt;
      return outcome_of(found->second.result);
    };
  }

  // A rank plays on before it reads its orders, so a round can cross its own cancellation.
  Report tick(int index) {
    Rank& rank = ranks[index];
    Report report;
    report.signal = rank.signal;
    if (!rank.queue.empty() && ++rank.ticks_played >= ticks_a_round) {
      const RoundTicket& ticket = rank.queue.front();
      report.rounds.push_back({ticket.key, play_round(plan_.type(), plan_.round_setup(ticket)),
                               kTickSeconds * ticks_a_round, index});
      rank.queue.pop_front();
      rank.ticks_played = 0;
    }
    for (const Orders& orders : std::exchange(rank.unread, {})) {
      std::erase_if(rank.queue, [&](const RoundTicket& ticket) {
        return orders.halt || std::ranges::count(orders.cancel, ticket.key) > 0;
      });
      rank.queue.insert(rank.queue.end(), orders.play.begin(), orders.play.end());
      report.halted = report.halted || orders.halt;
    }
    return report;
  }

  const Plan& plan_;
  std::vector<int> threads_;
};

}  // namespace palestra
