#include "cli/printing/exports.hpp"

#include <fmt/format.h>

#include <set>

#include "cli/printing/json_rows.hpp"
#include "cli/printing/output.hpp"
#include "compare/sweep_table.hpp"
#include "core/base/text.hpp"
#include "core/tournament/standings/head_to_head.hpp"

namespace palestra {
namespace {

constexpr std::size_t kMostTriplesExported = 10000;

JsonRow standing_row(const Summary& summary, const Standing& line) {
  const bool placed = summary.variants[line.variant].mode == "contest";
  JsonRow row = {{"variant", line.variant},
                 {"replicate", line.replicate},
                 {"place", placed ? JsonRow(line.place) : JsonRow()},
                 {"species", summary.species[line.species]}};
  add_estimate(row, "rating", line.rating);
  for (const auto& [name, count] : kStandingCounts) row[name] = line.*count;
  row["settings"] = summary.variants[line.variant].label;
  return row;
}

JsonRow match_row(const Summary& summary, const MatchResult& match) {
  return {
      {"match", &match - summary.results.matches.data()},
      {"variant", match.variant},
      {"replicate", match.replicate},
      {"stage", match.stage},
      {"winner", match.winner() == kNobody ? JsonRow() : JsonRow(summary.species[match.winner()])},
      {"verdict", name_of(match.score.verdict)},
      {"rounds", match.score.rounds}};
}

JsonRow entry_row(const Summary& summary, const MatchResult& match, std::size_t side) {
  return {{"species", summary.species[match.pairing.species[side]]},
          {"wins", match.score.wins[side]}};
}

JsonRow fate_row(const Summary& summary, const Summary::Fate& fate) {
  const bool died = !fate.deaths.empty();
  JsonRow row = {{"variant", fate.variant},
                 {"species", summary.species[fate.species]},
                 {"rounds", fate.rounds},
                 {"survived", fate.survived},
                 {"died_out_first", died ? JsonRow(fate.deaths.front()) : JsonRow()},
                 {"died_out_median", number_or_null(fate.median_death())},
                 {"died_out_last", died ? JsonRow(fate.deaths.back()) : JsonRow()}};
  add_estimate(row, "population", fate.population);
  add_estimate(row, "energy", fate.energy);
  row["settings"] = summary.variants[fate.variant].label;
  return row;
}

// For each variant a row for each opponent, and then one with none, for them all.
std::vector<JsonRow> sweep_rows(const Summary& summary) {
  const std::optional<SweepTable> table = sweep_table(summary);
  std::vector<JsonRow> rows;
  for (std::size_t variant = 0; table && variant < table->rows.size(); ++variant) {
    const auto& [version, total, gain] = table->rows[variant];
    const auto add = [&](const JsonRow& opponent, const WonLost& score,
                         const Estimate& difference) {
      rows.push_back({{"variant", variant},
                      {"species", summary.species[table->species]},
                      {"opponent", opponent},
                      {"won", score.won},
                      {"lost", score.lost}});
      add_estimate(rows.back(), "difference", difference);
      rows.back()["settings"] = summary.variants[variant].label;
    };
    for (const auto& [opponent, score] : version.scores) add(opponent, score, {});
    add({}, total, gain);
  }
  return rows;
}

// Prints the heading before the first row.
class CsvPrinter {
 public:
  void print(const JsonRow& row) {
    Texts heading, fields;
    for (const auto& [name, value] : row.items()) {
      heading.push_back(name);
      fields.push_back(value.is_string() ? csv_text(value.get<std::string>())
                       : value.is_null() ? ""
                                         : value.dump());
    }
    if (!std::exchange(started_, true)) fmt::print("{}\n", join(heading, ","));
    fmt::print("{}\n", join(fields, ","));
  }

 private:
  bool started_ = false;
};

// Each cell is the rounds that the row won against the column; "3-1" would open as a date.
void print_cross_csv(const Summary& summary) {
  std::set<int> contestants;
  for (const Standing& line : summary.results.standings) contestants.insert(line.species);
  fmt::print("variant,species");
  for (const int species : contestants) fmt::print(",{}", csv_text(summary.species[species]));
  for (int variant = 0; variant < std::ssize(summary.variants); ++variant) {
    const HeadToHead duels(rows_of_variant(summary.results.matches, variant));
    for (const int species : contestants) {
      fmt::print("\n{},{}", variant, csv_text(summary.species[species]));
      for (const int rival : contestants) {
        const HeadToHead::Record* record = duels.find(species, rival);
        fmt::print(",{}", record ? std::to_string(record->rounds) : "");
      }
    }
  }
  fmt::print("\n");
}

// A row a line, so that a million of them need no more memory than one.
template <class Items, class MakeRow>
void print_json_list(const char* name, const Items& items, MakeRow make_row) {
  fmt::print(",\n\"{}\": [", name);
  const char* separator = "";
  for (const auto& item : items) {
    fmt::print("{}\n  {}", std::exchange(separator, ","), json_text(make_row(item)));
  }
  fmt::print("]");
}

}  // namespace

void print_csv(const Summary& summary, const std::string& table) {
  if (table == "cross") return print_cross_csv(summary);
  CsvPrinter printer;
  if (table == "standings") {
    for (const Standing& line : summary.results.standings)
      printer.print(standing_row(summary, line));
    return;
  }
  if (table == "study") {
    for (const Summary::Fate& fate : summary.fates) printer.print(fate_row(summary, fate));
    return;
  }
  if (table == "sweep") {
    for (const JsonRow& row : sweep_rows(summary)) printer.print(row);
    return;
  }
  Evidence evidence(summary);
  for (const MatchResult& match : summary.results.matches) {
    for (std::size_t side = 0; side < match.score.wins.size(); ++side) {
      JsonRow row = match_row(summary, match);
      row.update(entry_row(summary, match, side));
      row["told_apart"] = evidence.tells_apart(match);
      printer.print(row);
    }
  }
}

void print_json(const Summary& summary) {
  fmt::print("{{\"world\": {}, \"format\": {}, \"complete\": {}", json_text(summary.world),
             json_text(summary.format), summary.results.complete);
  const std::vector<int> identical = first_identical_variants(summary);
  print_json_list("variants", summary.variants, [&](const Summary::Variant& variant) {
    const int index = static_cast<int>(&variant - summary.variants.data());
    std::vector<HeadToHead::Triple> triples;
    const HeadToHead duels(rows_of_variant(summary.results.matches, index));
    JsonRow row = {
        {"variant", index},
        {"settings", variant.label},
        {"mode", variant.mode},
        {"rule", variant.rule},
        {"identical_to", identical[index] < index ? JsonRow(identical[index]) : JsonRow()},
        {"triple_count", duels.find_triples(kMostTriplesExported, triples)},
        {"triples", JsonRow::array()}};
    for (const auto& [a, b, c] : triples) {
      row["triples"].push_back(Texts{summary.species[a], summary.species[b], summary.species[c]});
    }
    return row;
  });
  print_json_list("standings", summary.results.standings,
                  [&](const Standing& line) { return standing_row(summary, line); });
  print_json_list("study", summary.fates,
                  [&](const Summary::Fate& fate) { return fate_row(summary, fate); });
  print_json_list("sweep", sweep_rows(summary), std::identity());
  Evidence evidence(summary);
  print_json_list("matches", summary.results.matches, [&](const MatchResult& match) {
    JsonRow row = match_row(summary, match);
    row["told_apart"] = evidence.tells_apart(match);
    row["entries"] = JsonRow::array();
    for (std::size_t side = 0; side < match.score.wins.size(); ++side) {
      row["entries"].push_back(entry_row(summary, match, side));
    }
    return row;
  });
  fmt::print("}}\n");
}

}  // namespace palestra
