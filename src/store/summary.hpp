#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/tournament/tally.hpp"

namespace palestra {

// A tournament's results with the words to tell them in. It needs no engine, so it can be read
// from a file of any release.
struct Summary {
  struct Variant {
    std::string label;  // its point of the sweep: "world.sun_energy = 30"
    std::string mode;   // "contest", "study" or "survival"
    std::string rule;
  };

  struct FoulCount {
    std::int64_t times = 0, earliest_cycle = 0;
  };
  using Fouls = std::map<std::pair<int, std::string>, FoulCount>;  // by species and act

  std::string world, format;
  int replicates = 1;
  Texts species;
  std::vector<Variant> variants;
  Results results;
  Fouls fouls;  // only a published file tells of them
};

Summary summarise(const Plan& plan, Results results);

}  // namespace palestra
