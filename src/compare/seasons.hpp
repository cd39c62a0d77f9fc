#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compare/versions.hpp"

// Two seasons of a league.
namespace palestra {

// One variant of a tournament's results.
struct SeasonResults {
  const Summary& summary;
  int variant = 0;
};

struct SeasonComparison {
  struct Entrant {
    std::string name;
    // With replicates, the mean places. It has none in a season that it was not in.
    std::optional<double> place_before, place_after;
    // Both are fitted to the matches among the entrants of both seasons, so they have one zero.
    Rating before, after;
    Estimate change;
  };

  // Two entrants of whom one won more of their matches before, and the other does now.
  struct Flip {
    std::string winner, loser;  // now
    BeforeAndAfter scores;      // the winner's
    bool beyond_chance = false;
  };

  std::vector<Entrant> entrants;  // in order of the new places, and then the withdrawn
  std::vector<Flip> flips;
};

SeasonComparison compare_seasons(const SeasonResults& before, const SeasonResults& after);

}  // namespace palestra
