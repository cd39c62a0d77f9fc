#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "core/tournament/tally.hpp"

namespace palestra {

// One fit to the rounds of all those matches, by species.
std::map<int, Rating> rate_matches(std::span<const MatchResult> matches, Stopping stopping);

// A species' lines of all the replicates of one variant, pooled.
struct Total {
  Standing sum;  // its rating is fitted to the rounds of them all
  double mean_place = 0;
  std::int64_t firsts = 0;
};

// Best first. Places in a replicate where no round has been won are only the seeding, so they are
// no first places, and count in the mean only if there are no others.
std::vector<Total> pool_replicates(std::span<const MatchResult> matches,
                                   std::span<const Standing> standings, Stopping stopping);

}  // namespace palestra
