#pragma once

#include <string>
#include <utility>
#include <vector>

namespace palestra {

// What a world calls the things that every world has, for the pages that people read. All are in
// lower case.
struct Vocabulary {
  std::string cycle = "cycle";  // its plural adds an s
  std::string population = "population";
  std::string energy = "energy";  // empty where it only repeats the population
  std::string goal = "goal";      // a round that ends in Ending::kGoal is won "by" this
  std::string attacks = "hits";   // what Account::attacks counts
  bool energy_is_score = false;   // the energy, not the population, says who is ahead

  // Terms and their words, as the results file holds them.
  std::vector<std::pair<std::string, std::string>> rows() const {
    return {{"cycle", cycle},
            {"population", population},
            {"energy", energy},
            {"goal", goal},
            {"score", energy_is_score ? energy : population}};
  }
};

}  // namespace palestra
