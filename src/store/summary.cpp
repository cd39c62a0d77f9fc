#include "store/summary.hpp"

#include <set>

#include "core/base/text.hpp"
#include "core/tournament/formats/evolve/evolution.hpp"
#include "core/tournament/standings/totals.hpp"

namespace palestra {

double Summary::Fate::median_death() const {
  if (deaths.empty()) return kUnknown;
  return static_cast<double>(deaths[(deaths.size() - 1) / 2] + deaths[deaths.size() / 2]) / 2;
}

bool Summary::is_study() const {
  return std::ranges::all_of(variants, [](const Variant& one) { return one.mode == "study"; });
}

// The challenger is the first side of each match.
std::vector<int> Summary::challengers(int variant) const {
  if (format != "gauntlet") return {};
  std::set<int> found;
  for (const MatchResult& match : rows_of_variant(results.matches, variant)) {
    if (match.pairing.species.size() == 2) found.insert(match.pairing.species[0]);
  }
  return {found.begin(), found.end()};
}

std::string variant_label(const Plan& plan, int variant) {
  Texts parts;
  for (const Value& value : plan.sweep_point(variant)) {
    parts.push_back(plan.job().sweep[parts.size()].key + " = " + toml_text(value));
  }
  return join(parts, ", ");
}

Summary summarise(const Plan& plan, Results results) {
  constexpr const char* kModes[] = {"contest", "study", "survival"};
  constexpr const char* kRules[] = {"margin", "sprt", "fixed", "survival"};
  Summary summary{plan.type().info().name, plan.format(), plan.replicates()};
  for (const Species& species : plan.species()) summary.species.push_back(species.name);
  if (results.evolution) {
    for (const Candidate& one : results.evolution->bred())
      summary.species.push_back(one.entrant->name);
  }
  for (int index = 0; index < plan.variant_count(); ++index) {
    const Plan::Variant& variant = plan.variant(index);
    summary.variants.push_back({variant_label(plan, index),
                                kModes[static_cast<int>(variant.rules.mode)],
                                kRules[static_cast<int>(variant.rule.kind)],
                                variant.rule.min_rounds, variant.rule.win_cap});
  }
  summary.results = std::move(results);
  return summary;
}

void rate_again(Summary& summary) {
  const auto season = [](const auto& row) { return std::pair(row.variant, row.replicate); };
  std::optional<std::pair<int, int>> rated;
  std::map<int, Rating> ratings;
  for (Standing& line : summary.results.standings) {
    if (rated != season(line)) {
      rated = season(line);
      const std::vector<MatchResult>& all = summary.results.matches;
      const std::span matches(std::ranges::lower_bound(all, *rated, {}, season),
                              std::ranges::upper_bound(all, *rated, {}, season));
      ratings = rate_matches(matches, summary.variants[line.variant].stopping());
    }
    line.rating = ratings[line.species];
  }
}

bool Evidence::tells_apart(const MatchResult& match) {
  const Stopping stopping = summary_.variants[match.variant].stopping();
  const auto [entry, is_new] = known_.try_emplace({stopping, match.score.wins});
  if (is_new) entry->second = palestra::tells_apart(match.score.wins, stopping);
  return entry->second;
}

}  // namespace palestra
