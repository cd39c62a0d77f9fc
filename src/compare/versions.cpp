#include "compare/versions.hpp"

#include <cmath>

#include "core/base/text.hpp"

namespace palestra {
namespace {

// To two figures, since it is only a guess.
std::int64_t rounded_up(double count) {
  double unit = 1;
  while (count > 100 * unit) unit *= 10;
  return static_cast<std::int64_t>(std::ceil(count / unit) * unit);
}

}  // namespace

Version::Version(const Summary& summary, int variant, int species)
    : name(summary.species[species]), stopping(summary.variants[variant].stopping()) {
  for (const MatchResult& match : rows_of_variant(summary.results.matches, variant)) {
    const std::vector<int>& sides = match.pairing.species;
    const auto side = std::ranges::find(sides, species);
    if (side == sides.end()) continue;
    Texts others;
    for (const int other : sides) {
      if (other != species) others.push_back(summary.species[other]);
    }
    std::ranges::sort(others);
    const std::int64_t won = match.score.wins[side - sides.begin()];
    scores[join(others, " and ")] += {won, match.score.decided - won};
  }
}

VersionComparison compare_versions(const Version& before, const Version& after) {
  const Stopping stopping = stopping_of_both(before.stopping, after.stopping);
  VersionComparison found{before.name, after.name};
  std::vector<BeforeAndAfter> all;
  for (const auto& [name, score] : before.scores) {
    const auto later = after.scores.find(name);
    if (later == after.scores.end()) {
      found.left_out.push_back(name);
      continue;
    }
    all.push_back({score, later->second});
    found.opponents.push_back({name, all.back(), gain_in_share({&all.back(), 1}, stopping)});
    found.total.before += score;
    found.total.after += later->second;
  }
  for (const auto& [name, score] : after.scores) {
    if (!before.scores.contains(name)) found.left_out.push_back(name);
  }
  found.gain = gain_in_share(all, stopping);
  if (found.gain.is_known() && !found.gain.excludes_zero()) {
    const auto rounds =
        static_cast<double>(found.total.before.decided() + found.total.after.decided());
    const double needed = rounds * growth_needed(found.gain, stopping);
    found.more_rounds = rounded_up(needed - rounds);
    found.rounds_each = rounded_up(needed / 2 / static_cast<double>(all.size()));
  }
  return found;
}

}  // namespace palestra
