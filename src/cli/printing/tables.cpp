#include "cli/printing/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "cli/printing/evolution.hpp"
#include "cli/printing/figures.hpp"
#include "cli/printing/verdicts.hpp"
#include "compare/sweep_table.hpp"
#include "core/base/text.hpp"
#include "core/tournament/standings/head_to_head.hpp"

namespace palestra {
namespace {

constexpr std::size_t kWidestCrossTable = 40, kWidestSweepTable = 12, kMostTriplesNamed = 10;
// If the opponents' names are longer than this together, letters head a sweep's columns.
constexpr std::size_t kLongestOpponentNames = 40;

// A gauntlet's challengers and its field have not met the same rivals, so it shows no places.
void print_standings(Document& document, const Summary& summary, const std::vector<Total>& totals,
                     const std::vector<int>& challengers) {
  const bool gauntlet = !challengers.empty(), pooled = summary.replicates > 1 && !gauntlet;
  std::vector<Texts> rows = {{gauntlet ? "Part"
                              : pooled ? "Mean place"
                                       : "Place",
                              "Species", "Rating", "95% interval", "Matches W-D-L", "Rounds W-L",
                              "By extinction", "By cap"}};
  if (pooled) rows.back().emplace_back("Times first");
  for (const auto& [sum, place, firsts] : totals) {
    const char* part =
        std::ranges::binary_search(challengers, sum.species) ? "challenger" : "field";
    rows.push_back({gauntlet ? part : fmt::format("{:.{}f}", place, pooled ? 2 : 0),
                    summary.species[sum.species], signed_text(sum.rating.value),
                    interval_text(sum.rating),
                    fmt::format("{}-{}-{}", sum.matches_won, sum.matches_drawn, sum.matches_lost),
                    won_lost_text({sum.rounds_won, sum.rounds_lost}),
                    percent_text(sum.won_by_extinction, sum.rounds_won),
                    percent_text(sum.won_by_cap, sum.rounds_won)});
    if (pooled) rows.back().push_back(std::to_string(firsts));
  }
  // Its matches are single rounds, and the better an entrant, the better the rivals that it met.
  if (summary.format == "rating") {
    for (Texts& row : rows) row.erase(row.begin() + 4);
  }
  document.table(rows, (gauntlet ? "<<" : "><") + std::string(rows[0].size() - 2, '>'));
}

void print_cross_table(Document& document, const Summary& summary, const std::vector<Total>& totals,
                       const HeadToHead& duels) {
  const std::size_t shown = std::min(totals.size(), kWidestCrossTable);
  std::vector<Texts> rows = {{"", ""}};
  for (std::size_t row = 0; row < shown; ++row) {
    const int species = totals[row].sum.species;
    rows[0].push_back(std::to_string(row + 1));
    rows.push_back({std::to_string(row + 1), summary.species[species]});
    for (std::size_t column = 0; column < shown; ++column) {
      const int rival = totals[column].sum.species;
      const HeadToHead::Record* record = duels.find(species, rival);
      rows.back().push_back(
          record ? won_lost_text({record->rounds, duels.find(rival, species)->rounds}) : ".");
    }
  }
  document.heading(fmt::format(
      "Rounds won and lost, row against column{}:",
      shown < totals.size() ? fmt::format(" (the best {}; --csv --table cross has all)", shown)
                            : ""));
  document.table(rows, "><" + std::string(shown, '>'));
}

void print_triples(Document& document, const Summary& summary, const HeadToHead& duels) {
  std::vector<HeadToHead::Triple> triples;
  const std::int64_t count = duels.find_triples(kMostTriplesNamed, triples);
  if (count == 0) return document.line("0 rock-paper-scissors triples.");
  document.heading(counted(count, "rock-paper-scissors triple") +
                   (count > std::ssize(triples) ? ", among them:" : ":"));
  Texts items;
  for (const auto& [a, b, c] : triples) {
    items.push_back(fmt::format("{0} beats {1}, which beats {2}, which beats {0}",
                                summary.species[a], summary.species[b], summary.species[c]));
  }
  document.list(items);
}

void print_tournament(Document& document, const Summary& summary, int variant, bool in_full) {
  const auto matches = rows_of_variant(summary.results.matches, variant);
  std::vector<Total> totals =
      pool_replicates(matches, rows_of_variant(summary.results.standings, variant),
                      summary.variants[variant].stopping());
  print_verdicts(document, summary, variant, totals);
  if (summary.variants[variant].mode != "contest") return;
  const std::vector<int> challengers = summary.challengers(variant);
  std::stable_partition(totals.begin(), totals.end(), [&](const Total& total) {
    return std::ranges::binary_search(challengers, total.sum.species);
  });
  print_standings(document, summary, totals, challengers);
  if (summary.format == "rating") {
    document.line("Places go by rating. Each met rivals of its own level, so wins say little.");
  }
  if (!in_full || matches.empty() || matches[0].pairing.species.size() != 2) return;
  const HeadToHead duels(matches);
  print_cross_table(document, summary, totals, duels);
  if (totals.size() > 2) print_triples(document, summary, duels);
}

std::string amount_text(double amount) {
  return fmt::format("{:.{}f}", amount, amount < 100 ? 1 : 0);
}

std::string range_text(const Estimate& amount) {
  return std::isnan(amount.low) ? "-" : amount_text(amount.low) + " to " + amount_text(amount.high);
}

std::string deaths_text(const Summary::Fate& fate) {
  if (fate.deaths.empty()) return "-";
  if (fate.deaths.size() <= 3) return fmt::format("{}", fmt::join(fate.deaths, ", "));
  return fmt::format("{} to {}, median {}", fate.deaths.front(), fate.deaths.back(),
                     fate.median_death());
}

void print_study(Document& document, const Summary& summary, int variant) {
  std::int64_t rounds = 0;
  for (const MatchResult& match : rows_of_variant(summary.results.matches, variant)) {
    rounds += match.score.rounds;
  }
  const auto fates = rows_of_variant(summary.fates, variant);
  Texts gone;
  std::vector<Texts> rows = {{"Species", "Survived", "Died out by cycle", "Final population",
                              "95% interval", "Final energy", "95% interval"}};
  for (const Summary::Fate& fate : fates) {
    if (std::ssize(fate.deaths) == fate.rounds) gone.push_back(summary.species[fate.species]);
    rows.push_back({summary.species[fate.species],
                    fate.absences() > 0 ? "-" : fmt::format("{} of {}", fate.survived, fate.rounds),
                    deaths_text(fate), amount_text(fate.population.value),
                    range_text(fate.population), amount_text(fate.energy.value),
                    range_text(fate.energy)});
  }
  const std::string outcome = gone.empty() ? ""
                              : gone.size() == fates.size()
                                  ? " Everything died out."
                                  : " " + join(gone, " and ") + " died out.";
  document.line(fmt::format("No contest: {}.{}", counted(rounds, "round"), outcome));
  if (summary.cut_short.contains(variant)) {
    document.line(fmt::format("Left out: {} that ended void or in an error.",
                              counted(summary.cut_short.at(variant), "round")));
  }
  if (!fates.empty()) document.table(rows, "<>>>>>>");
  for (const Summary::Fate& fate : fates) {
    if (fate.absences() == 0) continue;
    document.line(
        fmt::format("{} was absent at the end of {} of {}, but a plant can be sown again.",
                    summary.species[fate.species], fate.absences(), counted(fate.rounds, "round")));
  }
}

// A variant's label in a table that is all about one species: "def.bite = 16".
std::string without_species(std::string label, const std::string& species) {
  const std::string prefix = "species." + species + ".";
  for (std::size_t at = 0; (at = label.find(prefix, at)) != label.npos;)
    label.erase(at, prefix.size());
  return label;
}

void print_sweep(Document& document, const Summary& summary, const SweepTable& table) {
  const bool too_wide = table.opponents.size() > kWidestSweepTable;
  const Texts opponents = too_wide ? Texts() : table.opponents;
  std::vector<Texts> rows = {{"", "Variant"}};
  const bool lettered = join(opponents, "").size() > kLongestOpponentNames;
  Texts key;
  for (const std::string& opponent : opponents) {
    rows[0].push_back(lettered ? std::string(1, static_cast<char>('A' + key.size())) : opponent);
    if (lettered) key.push_back(rows[0].back() + ": " + opponent);
  }
  rows[0].insert(rows[0].end(), {"All", "Won", "Difference", "95% interval", ""});
  for (std::size_t variant = 0; variant < table.rows.size(); ++variant) {
    const auto& [version, total, gain] = table.rows[variant];
    Texts& row = rows.emplace_back(
        Texts{std::to_string(variant),
              without_species(summary.variants[variant].label, summary.species[table.species])});
    for (const std::string& opponent : opponents) {
      const auto score = version.scores.find(opponent);
      row.push_back(score == version.scores.end() ? "." : won_lost_text(score->second));
    }
    row.insert(row.end(), {won_lost_text(total), percent_text(total.won, total.decided()),
                           signed_text(100 * gain.value), interval_text(in_points(gain)),
                           variant > 0 ? verdict_on(gain) : ""});
  }
  document.heading(fmt::format(
      "Rounds won and lost by {}, and the difference from variant 0 in percentage points{}:",
      summary.species[table.species], too_wide ? " (--csv --table sweep has each opponent)" : ""));
  document.table(rows, "><" + std::string(rows[0].size() - 3, '>') + "<");
  document.list(key);
}

void print_identical_variants(Document& document, const Summary& summary) {
  const std::vector<int> firsts = first_identical_variants(summary);
  std::map<int, std::vector<int>> alike;
  for (int variant = 0; variant < std::ssize(firsts); ++variant) {
    alike[firsts[variant]].push_back(variant);
  }
  for (const auto& [first, variants] : alike) {
    if (variants.size() < 2) continue;
    document.line(
        fmt::format("Variants {} and {} gave identical rounds: what differs had no effect.",
                    fmt::join(variants.begin(), variants.end() - 1, ", "), variants.back()));
  }
}

void print_fouls(Document& document, const Summary& summary) {
  if (summary.fouls.empty()) return;
  std::vector<Texts> rows = {{"Species", "Foul", "Rounds", "Earliest cycle"}};
  for (const auto& [offence, count] : summary.fouls) {
    rows.push_back({summary.species[offence.first], offence.second, std::to_string(count.times),
                    std::to_string(count.earliest_cycle)});
  }
  document.table(rows, "<<>>");
}

}  // namespace

void print_summary(const Summary& summary, bool in_full, Markup markup) {
  Document document(markup);
  if (summary.results.evolution) return print_evolution(document, summary);
  if (!summary.results.complete) document.line("The tournament is not complete.");
  const std::optional<SweepTable> sweep = sweep_table(summary);
  const bool table_alone = sweep && sweep->is_swept && !in_full;
  for (int variant = 0; variant < std::ssize(summary.variants) && !table_alone; ++variant) {
    if (const std::string& label = summary.variants[variant].label; !label.empty()) {
      document.heading(fmt::format("Variant {}: {}", variant, label));
    }
    summary.variants[variant].mode == "study"
        ? print_study(document, summary, variant)
        : print_tournament(document, summary, variant, in_full);
  }
  if (sweep) print_sweep(document, summary, *sweep);
  print_identical_variants(document, summary);
  print_fouls(document, summary);
}

}  // namespace palestra
