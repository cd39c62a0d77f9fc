#include "core/tournament/standings/totals.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace palestra {

std::map<int, Rating> rate_matches(std::span<const MatchResult> matches, Stopping stopping) {
  std::map<int, int> rows;
  for (const MatchResult& match : matches) {
    for (const int species : match.pairing.species) rows[species];
  }
  int count = 0;
  for (auto& [species, row] : rows) row = count++;
  WinCounts wins;
  Matchmaking matchmaking = Matchmaking::kFixed;
  for (const MatchResult& match : matches) {
    std::vector<int> sides = match.pairing.species;
    for (int& side : sides) side = rows[side];
    wins.add(sides, match.score.wins);
    if (match.stage > 0) matchmaking = Matchmaking::kByResults;
  }
  const std::vector<Rating> ratings = rate(count, wins, stopping, matchmaking);
  std::map<int, Rating> by_species;
  for (const auto& [species, row] : rows) by_species[species] = ratings[row];
  return by_species;
}

std::vector<Total> pool_replicates(std::span<const MatchResult> matches,
                                   std::span<const Standing> standings, Stopping stopping) {
  std::set<int> replicates, contested;
  for (const Standing& line : standings) {
    replicates.insert(line.replicate);
    if (line.rounds_won > 0) contested.insert(line.replicate);
  }
  const std::set<int>& placed = contested.empty() ? replicates : contested;

  std::vector<Total> totals;
  std::map<int, int> rows;
  for (const Standing& line : standings) {
    const auto [row, is_new] = rows.emplace(line.species, totals.size());
    if (is_new) totals.push_back({{.species = line.species, .rating = line.rating}});
    Total& total = totals[row->second];
    for (const auto& [name, count] : kStandingCounts) total.sum.*count += line.*count;
    if (placed.contains(line.replicate)) total.mean_place += line.place;
    if (contested.contains(line.replicate) && line.place == 1) ++total.firsts;
  }
  for (Total& total : totals) total.mean_place /= static_cast<double>(placed.size());
  // The mean of the replicates' ratings will not do: each is biased by its few rounds.
  if (replicates.size() > 1) {
    std::map<int, Rating> ratings = rate_matches(matches, stopping);
    for (Total& total : totals) total.sum.rating = ratings[total.sum.species];
  }
  std::stable_sort(totals.begin(), totals.end(),
                   [](const Total& a, const Total& b) { return a.mean_place < b.mean_place; });
  return totals;
}

}  // namespace palestra
