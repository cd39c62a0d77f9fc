#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/round/referee.hpp"
#include "core/tournament/plan.hpp"
#include "store/results_file.hpp"

namespace palestra {

// A stored round, set up to be played again.
class Replay {
 public:
  // Round `number`, from 1, of the match in that row. Throws InputError.
  Replay(const Worlds& worlds, ResultsFile file, std::int64_t match, std::int64_t number);

  const Plan& plan() const { return plan_; }
  const RoundTicket& ticket() const { return ticket_; }
  const RoundSetup& setup() const { return setup_; }
  const Vocabulary& words() const { return plan_.type().info().vocabulary; }
  const RoundResult& stored() const { return located_.round.result; }
  // How this program's engine differs from the one that played it, if it does. The round may
  // still turn out the same.
  const std::optional<std::string>& other_engine() const { return other_engine_; }

  // Plays it to the end. `watch` sees the seeded world, and the world after every cycle.
  // `watch_time_limit` sees it just before a cycle cap removes those who trail.
  Referee play(const std::function<void(const Referee&)>& watch,
               const std::function<void(const Referee&, Decider)>& watch_time_limit = {}) const;

 private:
  ResultsFile::Located located_;
  Plan plan_;
  std::optional<std::string> other_engine_;
  RoundTicket ticket_;
  RoundSetup setup_;
};

}  // namespace palestra
