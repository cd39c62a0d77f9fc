#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "core/tournament/standings/intervals.hpp"

namespace palestra {

// On the Elo scale, with the field's mean at 0: 400 points is odds of ten to one in a round.
using Rating = Estimate;

// Rounds won by each of a set of players when just that set met.
class WinCounts {
 public:
  void add(const std::vector<int>& players, const std::vector<std::int64_t>& wins);

  // By the players in rising order, so the order of adding leaves no trace.
  const std::map<std::vector<int>, std::vector<std::int64_t>>& meetings() const { return wins_; }

 private:
  std::map<std::vector<int>, std::vector<std::int64_t>> wins_;
};

// Whether who meets whom was settled beforehand, or follows from the results of earlier stages.
enum class Matchmaking : std::uint8_t { kFixed, kByResults };

// Bradley-Terry ratings of players 0 to count - 1. Where more than two met, a player's chance of
// the round is its share of their strengths. A wide normal prior keeps the unbeaten finite. A
// player with no decided round has no rating, and no part in the field's mean.
std::vector<Rating> rate(int count, const WinCounts& counts, Stopping stopping,
                         Matchmaking matchmaking = Matchmaking::kFixed);

// Whether the rounds of one match show that the side with most wins is really better than the next:
// whether their ratings in a duel with that score have intervals that do not overlap.
bool tells_apart(std::span<const std::int64_t> wins, Stopping stopping);

}  // namespace palestra
