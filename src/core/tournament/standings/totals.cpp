#include "core/tournament/standings/totals.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace palestra {
namespace {

// The mean of the replicates' ratings will not do: each is biased by its few rounds.
void refit(std::vector<Total>& totals, const std::map<int, int>& rows,
           std::span<const MatchResult> matches) {
  WinCounts wins;
  for (const MatchResult& match : matches) {
    std::vector<int> sides = match.pairing.species;
    for (int& side : sides) side = rows.at(side);
    if (match.score.decided > 0) wins.add(sides, match.score.wins);
  }
  const std::vector<Rating> ratings = rate(static_cast<int>(totals.size()), wins);
  for (std::size_t row = 0; row < totals.size(); ++row) totals[row].sum.rating = ratings[row];
}

}  // namespace

std::vector<Total> pool_replicates(std::span<const MatchResult> matches,
                                   std::span<const Standing> standings) {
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
  if (replicates.size() > 1) refit(totals, rows, matches);
  std::stable_sort(totals.begin(), totals.end(),
                   [](const Total& a, const Total& b) { return a.mean_place < b.mean_place; });
  return totals;
}

}  // namespace palestra
