#pragma once

#include <span>
#include <vector>

#include "core/tournament/scheduling/round_times.hpp"

namespace palestra {

// Guesses how long a match's rounds will take, from its own so far and those of its species.
//
// The model assumes that slowness belongs to species: one that fills the world or drags rounds out
// does so against anybody, so an untried match is as slow as its slowest side. A match's own rounds
// then outweigh that guess, which counts as one round. Lengths have a heavy tail, so a round that
// is still running is evidence too, and the more so the older it is. Rivals with like records of
// wins are the likeliest to surprise, since neither can end a round quickly. All threads are taken
// to be equally fast. A wrong guess costs time and never changes a result.
class Forecast {
 public:
  using Sides = std::span<const int>;

  explicit Forecast(std::size_t species) : species_(species + 1) {}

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

  // The entrants that a format brings are near kin, and share the last record.
  std::size_t slot(int species) const {
    return std::min<std::size_t>(species, species_.size() - 1);
  }
  double overall() const;
  double evenness(Sides sides) const;

  RoundTimes all_;
  std::vector<Record> species_;
};

}  // namespace palestra
