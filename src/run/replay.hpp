#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/round/referee.hpp"
#include "core/tournament/plan.hpp"
#include "store/results_file.hpp"

namespace palestra {

// The place of the one name that has this part in it, in any case. Throws InputError.
int find_species(const Texts& names, const std::string& part, const Location& where);

// The row of the match that a user names: by that number, or by parts of its species' names with
// commas between them. With no name, every match fits. Throws InputError unless exactly one does.
std::int64_t find_match(ResultsFile& file, const std::string& wanted);

// A stored round, set up to be played again.
class Replay {
 public:
  struct Watchers {
    // Sees the seeded world, and the world after every cycle.
    std::function<void(const Referee&)> cycle = [](const Referee&) {};
    // Sees it just before a cycle cap removes those who trail.
    std::function<void(const Referee&, Decider)> time_limit;
    Books* books = nullptr;  // as World::open_books
  };

  // Round `number`, from 1, of the match in that row. Throws InputError.
  Replay(const Worlds& worlds, ResultsFile file, std::int64_t match, std::int64_t number);

  // Goes to each round of the match in turn, and calls `visit` there. Throws InputError.
  void for_each_round(const std::function<void()>& visit);
  // Lets World::probe be called in this round.
  void allow_probes() { setup_.probed = true; }

  const Plan& plan() const { return plan_; }
  std::int64_t row() const { return row_; }
  const MatchResult& match() const { return located_.match; }
  const RoundTicket& ticket() const { return ticket_; }
  const RoundSetup& setup() const { return setup_; }
  const Vocabulary& words() const { return plan_.type().info().vocabulary; }
  const RoundResult& stored() const { return located_.round.result; }
  // How this program's engine differs from the one that played it, if it does. The round may
  // still turn out the same.
  const std::optional<std::string>& other_engine() const { return other_engine_; }

  // Plays it to the end.
  Referee play(const Watchers& watchers) const;
  // Throws std::runtime_error unless this is the result that was stored.
  void check_digest(const RoundResult& result) const;

 private:
  ResultsFile file_;
  std::int64_t row_;
  Plan plan_;
  std::optional<std::string> other_engine_;
  ResultsFile::Located located_;
  RoundTicket ticket_;
  RoundSetup setup_;
};

}  // namespace palestra
