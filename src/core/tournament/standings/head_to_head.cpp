#include "core/tournament/standings/head_to_head.hpp"

#include <algorithm>

namespace palestra {

HeadToHead::HeadToHead(std::span<const MatchResult> matches) {
  for (const MatchResult& match : matches) {
    const std::vector<int>& sides = match.pairing.species;
    for (int side = 0; side < std::ssize(sides) && match.score.rounds > 0; ++side) {
      for (const int rival : sides) {
        if (rival == sides[side]) continue;
        Record& record = records_[{sides[side], rival}];
        record.rounds += match.score.wins[side];
        record.matches += match.score.winner == side;
      }
    }
  }
}

const HeadToHead::Record* HeadToHead::find(int species, int rival) const {
  const auto found = records_.find({species, rival});
  return found == records_.end() ? nullptr : &found->second;
}

std::int64_t HeadToHead::find_triples(std::size_t most, std::vector<Triple>& triples) const {
  if (records_.empty()) return 0;
  const int count = records_.rbegin()->first.first + 1;
  std::vector<std::vector<int>> victims(count), victors(count);
  for (const auto& [pair, record] : records_) {
    if (record.matches <= find(pair.second, pair.first)->matches) continue;
    victims[pair.first].push_back(pair.second);
    victors[pair.second].push_back(pair.first);
  }
  // Each triple is found once, from its lowest-numbered species.
  std::int64_t found = 0;
  std::vector<int> beats(count, kNobody);
  for (int first = 0; first < count; ++first) {
    for (const int victor : victors[first]) beats[victor] = victor > first ? first : kNobody;
    for (const int second : victims[first]) {
      if (second < first) continue;
      for (const int third : victims[second]) {
        if (beats[third] != first) continue;
        if (triples.size() < most) triples.push_back({first, second, third});
        ++found;
      }
    }
  }
  return found;
}

}  // namespace palestra
