#pragma once

#include <cstdint>
#include <span>

#include "core/tournament/standings/intervals.hpp"

namespace palestra {

// Rounds against one opponent.
struct WonLost {
  std::int64_t won = 0, lost = 0;

  std::int64_t decided() const { return won + lost; }
  WonLost& operator+=(const WonLost& more) { return *this = {won + more.won, lost + more.lost}; }
};

// What two versions of a species did against the same opponent.
struct BeforeAndAfter {
  WonLost before, after;
};

// The gain in the chance of winning a round. Each opponent is compared with itself and counts by
// its rounds (Mantel and Haenszel), so that long matches against close rivals tip nothing. The
// interval is Miettinen and Nurminen's, corrected for whole-number scores; it holds at clean
// sweeps. Unknown if no opponent has decided rounds against both.
Estimate gain_in_share(std::span<const BeforeAndAfter> scores, Stopping stopping);

inline const char* verdict_on(const Estimate& gain) {
  return gain.low > 0 ? "better" : gain.high < 0 ? "worse" : "cannot tell";
}

// By what factor the rounds would have to grow for a gain of that size, or else of five points,
// to be found four times in five.
double growth_needed(const Estimate& gain, Stopping stopping);

}  // namespace palestra
