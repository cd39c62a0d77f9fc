#include "cli/printing/exports.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "cli/printing/output.hpp"
#include "cli/printing/tables.hpp"
#include "core/base/text.hpp"
#include "core/tournament/standings/head_to_head.hpp"

namespace palestra {
namespace {

using Row = nlohmann::ordered_json;

constexpr std::size_t kMostTriplesExported = 10000;

Row standing_row(const Summary& summary, const Standing& line) {
  Row row = {{"variant", line.variant},
             {"replicate", line.replicate},
             {"place", line.place},
             {"species", summary.species[line.species]},
             {"rating", line.rating.value},
             {"rating_low", line.rating.low},
             {"rating_high", line.rating.high}};
  for (const auto& [name, count] : kStandingCounts) row[name] = line.*count;
  row["settings"] = summary.variants[line.variant].label;
  return row;
}

Row match_row(const Summary& summary, const MatchResult& match) {
  return {{"match", &match - summary.results.matches.data()},
          {"variant", match.variant},
          {"replicate", match.replicate},
          {"stage", match.stage},
          {"winner", match.winner() == kNobody ? Row() : Row(summary.species[match.winner()])},
          {"verdict", name_of(match.score.verdict)},
          {"rounds", match.score.rounds}};
}

Row entry_row(const Summary& summary, const MatchResult& match, std::size_t side) {
  return {{"species", summary.species[match.pairing.species[side]]},
          {"wins", match.score.wins[side]}};
}

// Prints the heading before the first row.
class CsvPrinter {
 public:
  void print(const Row& row) {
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

std::string json_text(const Row& value) {
  return value.dump(-1, ' ', false, Row::error_handler_t::replace);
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
  for (const MatchResult& match : summary.results.matches) {
    for (std::size_t side = 0; side < match.score.wins.size(); ++side) {
      Row row = match_row(summary, match);
      row.update(entry_row(summary, match, side));
      printer.print(row);
    }
  }
}

void print_json(const Summary& summary) {
  fmt::print("{{\"world\": {}, \"format\": {}, \"complete\": {}", json_text(summary.world),
             json_text(summary.format), summary.results.complete);
  print_json_list("variants", summary.variants, [&](const Summary::Variant& variant) {
    const int index = static_cast<int>(&variant - summary.variants.data());
    std::vector<HeadToHead::Triple> triples;
    const HeadToHead duels(rows_of_variant(summary.results.matches, index));
    Row row = {{"variant", index},
               {"settings", variant.label},
               {"mode", variant.mode},
               {"rule", variant.rule},
               {"triple_count", duels.find_triples(kMostTriplesExported, triples)},
               {"triples", Row::array()}};
    for (const auto& [a, b, c] : triples) {
      row["triples"].push_back(Texts{summary.species[a], summary.species[b], summary.species[c]});
    }
    return row;
  });
  print_json_list("standings", summary.results.standings,
                  [&](const Standing& line) { return standing_row(summary, line); });
  print_json_list("matches", summary.results.matches, [&](const MatchResult& match) {
    Row row = match_row(summary, match);
    row["entries"] = Row::array();
    for (std::size_t side = 0; side < match.score.wins.size(); ++side) {
      row["entries"].push_back(entry_row(summary, match, side));
    }
    return row;
  });
  fmt::print("}}\n");
}

}  // namespace palestra
