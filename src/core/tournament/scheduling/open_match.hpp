#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "core/tournament/match.hpp"

namespace palestra {

// A match with rounds under way: they come back in any order and are folded in round order.
class OpenMatch {
 public:
  explicit OpenMatch(Match match) : match_(std::move(match)) {}

  const Match& match() const { return match_; }

  // The first round that has not been started, if it can be named and the match could need it.
  std::optional<RoundTicket> next_round() const;
  // Notes that this round has been started; pass its outcome if that is known already.
  void start(std::uint64_t key, std::optional<Outcome> outcome = std::nullopt);
  void finish(std::int64_t number, const Outcome& outcome);
  std::int64_t started() const { return match_.score().rounds + std::ssize(ahead_); }

  // How likely the next round is to be needed: 1 only if it is certain, else a rough guess.
  double chance_needed();
  // How many rounds that are not started yet are certain to be needed, at least.
  std::int64_t certain_rounds() const { return std::max<std::int64_t>(certain_ - started(), 0); }
  // How many it will probably need, those included.
  double likely_rounds();

  std::vector<std::uint64_t> keys_under_way() const;

 private:
  struct Slot {
    std::uint64_t key;
    std::optional<Outcome> outcome;
  };

  void fold();
  std::int64_t quickest_end(int favourite) const;
  Score known_score() const;
  std::int64_t likely_end() const;
  double chance_of_going_on() const;

  Match match_;
  std::deque<Slot> ahead_;    // the rounds after the last one folded
  std::int64_t certain_ = 0;  // the match runs at least so many rounds
  double chance_ = -1;        // chance_needed(), or negative when that must be worked out again
  std::int64_t likely_ = -1;  // likely_end(), likewise
};

}  // namespace palestra
