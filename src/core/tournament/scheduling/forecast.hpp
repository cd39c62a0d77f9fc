#pragma once

#include <span>
#include <vector>

#include "core/tournament/scheduling/round_times.hpp"

namespace palestra {

// Guesses how long a match's rounds will take, from its own so far and those of its species.
class Forecast {
 public:
  using Sides = std::span<const int>;

  explicit Forecast(std::size_t species) : species_(species) {}

  void start(Sides sides, double now);
  void abandon(Sides sides, double started);
  void finish(Sides sides, double started, double seconds);
  void note_win(Sides sides, int side);

  // Seconds a round, going by finished rounds alone.
  double finished_mean(const RoundTimes& own) const { return own.finished_mean(overall()); }
  // Seconds a round. With no record of its own, a match is as slow as its slowest species.
  double mean(Sides sides, const RoundTimes& own, double now) const;
  // By how many seconds a round may yet outlast the match's longest. It is only good for ranking.
  double surprise(Sides sides, const RoundTimes& own, double now) const;

 private:
  struct Record {
    RoundTimes times;
    double won = 1, lost = 1;
  };

  double overall() const;
  double evenness(Sides sides) const;

  RoundTimes all_;
  std::vector<Record> species_;
};

}  // namespace palestra
