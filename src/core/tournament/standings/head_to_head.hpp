#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "core/tournament/tally.hpp"

namespace palestra {

// What each species has won in the matches in which it met each other one.
class HeadToHead {
 public:
  struct Record {
    std::int64_t rounds = 0, matches = 0;  // won
  };
  // Each has won more matches than it lost against the next, and the last against the first.
  using Triple = std::array<int, 3>;

  explicit HeadToHead(std::span<const MatchResult> matches);

  // Null if the two have not met.
  const Record* find(int species, int rival) const;

  // By species and rival.
  const std::map<std::pair<int, int>, Record>& records() const { return records_; }

  // Counts the rock-paper-scissors triples, and lists the first `most` of them.
  std::int64_t find_triples(std::size_t most, std::vector<Triple>& triples) const;

 private:
  std::map<std::pair<int, int>, Record> records_;
};

}  // namespace palestra
