#include "core/tournament/formats/evolve/race.hpp"

#include <algorithm>
#include <cmath>

namespace palestra {

std::vector<Pairing> Race::pairings(const Evolution& evolution) const {
  std::vector<Pairing> all;
  for (const int runner : runners) {
    const auto& entrant = evolution.candidates[runner].entrant;
    for (const Lap& lap : laps)
      all.push_back({{entrant->species, lap.rival}, lap.meeting, entrant});
  }
  return all;
}

void Race::record(const std::vector<Score>& scores, Evolution& evolution) {
  auto score = scores.begin();
  for (const int runner : runners) {
    Candidate& candidate = evolution.candidates[runner];
    grades.emplace_back();
    wins.push_back(0);
    for (std::size_t lap = 0; lap < laps.size(); ++lap, ++score) {
      grades.back().push_back(score->grade);
      wins.back() += score->wins[0];
      candidate.grades += score->grade;
      candidate.fouled = candidate.fouled || score->fouled;
    }
    candidate.rounds += std::ssize(laps);
    candidate.wins += wins.back();
  }
}

void Lead::add(const Race& race, int runner, int other) {
  const auto grades_of = [&](int candidate) -> const std::vector<double>& {
    return race.grades[std::ranges::find(race.runners, candidate) - race.runners.begin()];
  };
  const std::vector<double>&own = grades_of(runner), &others = grades_of(other);
  for (std::size_t lap = 0; lap < own.size(); ++lap) {
    const double gap = own[lap] - others[lap];
    count_ += 1;
    sum_ += gap;
    squares_ += gap * gap;
  }
}

double Lead::standard_error() const {
  return std::sqrt(std::max(squares_ / count_ - mean() * mean(), 0.0) / count_);
}

}  // namespace palestra
