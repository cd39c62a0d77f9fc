#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace palestra {

// On the Elo scale, with the field's mean at 0: 400 points is odds of ten to one in a round.
struct Rating {
  double value = 0, low = 0, high = 0;  // the estimate and its 95% interval
};

// Rounds won by each of a set of players when just that set met.
class WinCounts {
 public:
  void add(const std::vector<int>& players, const std::vector<std::int64_t>& wins);

  // By the players in rising order, so the order of adding leaves no trace.
  const std::map<std::vector<int>, std::vector<std::int64_t>>& meetings() const { return wins_; }

 private:
  std::map<std::vector<int>, std::vector<std::int64_t>> wins_;
};

// Bradley-Terry ratings of players 0 to count - 1. Where more than two met, a player's chance of
// the round is its share of their strengths. A wide normal prior keeps the unbeaten finite.
std::vector<Rating> rate(int count, const WinCounts& counts);

}  // namespace palestra
