#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/tournament/standings/difference.hpp"
#include "store/summary.hpp"

// Two versions of a species, each against the same opponents.
namespace palestra {

// What one species did in one variant, over all its replicates.
struct Version {
  Version(const Summary& summary, int variant, int species);

  std::string name;
  Stopping stopping;
  // By the opponent's name. Where more than two meet, all the others are one opponent.
  std::map<std::string, WonLost> scores;
};

struct VersionComparison {
  struct Opponent {
    std::string name;
    BeforeAndAfter scores;
    Estimate gain;
  };

  std::string before, after;  // the versions' names
  std::vector<Opponent> opponents;
  Texts left_out;  // opponents that only one version met
  BeforeAndAfter total;
  Estimate gain;
  // Where the gain may be chance: about how many more rounds would tell, of both versions together,
  // and how many each would then have had against each opponent. 0 if there is nothing to go by.
  std::int64_t more_rounds = 0, rounds_each = 0;
};

VersionComparison compare_versions(const Version& before, const Version& after);

// The early stopping of either is allowed for.
inline Stopping stopping_of_both(Stopping one, Stopping other) { return std::max(one, other); }

}  // namespace palestra
