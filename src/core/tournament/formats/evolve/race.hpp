#pragma once

#include <vector>

#include "core/tournament/formats/evolve/evolution.hpp"
#include "core/tournament/match.hpp"

namespace palestra {

// One stage of the search: some candidates play the same rivals on the same new seeds.
struct Race {
  // One round of each runner. Its meeting is what sets the seed.
  struct Lap {
    int rival, meeting;
  };

  // Runner by runner, with the rivals as species.
  std::vector<Pairing> pairings(const Evolution& evolution) const;
  // Takes the scores of those pairings, and adds them to the candidates' records.
  void record(const std::vector<Score>& scores, Evolution& evolution);
  std::int64_t rounds() const { return std::ssize(runners) * std::ssize(laps); }

  std::vector<int> runners;  // candidates
  std::vector<Lap> laps;
  // Of each runner, once recorded.
  std::vector<std::vector<double>> grades;
  std::vector<std::int64_t> wins;
};

// By how much one runner's grades exceed another's, lap for lap.
class Lead {
 public:
  // Takes in the laps of a race in which both ran.
  void add(const Race& race, int runner, int other);

  double mean() const { return sum_ / count_; }
  double standard_error() const;

 private:
  double count_ = 0, sum_ = 0, squares_ = 0;
};

}  // namespace palestra
