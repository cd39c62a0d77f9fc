#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/tournament/tally.hpp"

// A few of a job's matches, played for a few seconds and then forgotten, to see what they cost.
namespace palestra {

// A guess, and the least and the most that are likely.
struct Range {
  double low = 0, likely = 0, high = 0;

  static Range exactly(double value) { return {value, value, value}; }
  Range operator+(const Range& other) const {
    return {low + other.low, likely + other.likely, high + other.high};
  }
  Range operator*(const Range& other) const {
    return {low * other.low, likely * other.likely, high * other.high};
  }
  Range operator*(double factor) const { return *this * exactly(factor); }
};

// One round, or what the part that was played of it foretells.
struct RoundCost {
  Range seconds;              // of CPU, for what no checkpoint holds yet
  double changing_bytes = 0;  // in its trace and statistics, from each sample to the next
  double text_bytes = 0;      // of its genomes and lineage
  bool cut_short = false;     // a contest that was still open
  double growth = 1;          // of the work in a cycle, over the last half of what was played
  double share_played = 1;    // of a round of fixed length
};

struct MatchSample {
  int variant = 0;
  Score score;  // with the stored rounds, and those that the pilot finished
  std::int64_t rounds_finished = 0;
  std::vector<RoundCost> rounds;
};

struct Pilot {
  const Plan& plan;
  RoundLookup known;
  // The cycle that a checkpoint of the round has reached, or 0.
  std::function<std::int64_t(const RoundTicket&)> saved_cycle;
  std::function<void()> check_stop;
  int threads = 1;
  double seconds = 20;  // after which it starts nothing; it ends within a quarter more

  // Takes the matches in order, as far as time goes.
  std::vector<MatchSample> play(const std::vector<MatchResult>& matches) const;
};

}  // namespace palestra
