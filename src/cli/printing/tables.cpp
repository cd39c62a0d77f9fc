#include "cli/printing/tables.hpp"

#include <fmt/format.h>

#include <map>

#include "cli/printing/evolution.hpp"
#include "cli/printing/output.hpp"
#include "core/base/text.hpp"
#include "core/tournament/standings/head_to_head.hpp"
#include "core/tournament/standings/totals.hpp"

namespace palestra {
namespace {

constexpr std::size_t kWidestCrossTable = 40, kMostTriplesNamed = 10, kMostMatchesTold = 10;

std::string score_text(const Score& score) {
  std::vector<std::int64_t> wins = score.wins;
  std::sort(wins.rbegin(), wins.rend());
  Texts parts;
  for (const std::int64_t count : wins) parts.push_back(std::to_string(count));
  return join(parts, "-");
}

std::string verdict_sentence(const Summary& summary, const MatchResult& match) {
  const Score& score = match.score;
  const Summary::Variant& variant = summary.variants[match.variant];
  if (score.verdict == Verdict::kError)
    return fmt::format("Round {} ended in an error.", score.rounds);
  if (variant.mode == "survival") {
    if (score.verdict == Verdict::kSurvived)
      return fmt::format("Attempt {} survived.", score.rounds);
    return fmt::format("No survival in {}{}.", counted(score.rounds, "attempt"),
                       score.finished() ? "" : " so far");
  }
  std::string rounds = counted(score.rounds, "round");
  if (variant.mode == "study") return "No contest: " + rounds + " run and traced.";
  if (score.rounds > score.decided)
    rounds += fmt::format(", {} void", score.rounds - score.decided);
  const std::string rule = score.verdict == Verdict::kWinCap
                               ? "by reaching win_cap"
                               : "under the " + variant.rule + " rule";
  if (score.winner != kNobody) {
    return fmt::format("{} wins {} {} ({}).", summary.species[match.winner()], score_text(score),
                       rule, rounds);
  }
  return fmt::format("{} at {} {} ({}).", score.finished() ? "Undecided" : "Unfinished",
                     score_text(score), rule, rounds);
}

void print_verdicts(const Summary& summary, int variant, std::span<const MatchResult> matches,
                    std::span<const Standing> standings) {
  // A league that was stopped in its first match also has one match a replicate.
  const bool all_meet = std::ssize(matches) == summary.replicates &&
                        matches.size() * matches[0].pairing.species.size() >= standings.size();
  if (all_meet && matches.size() <= kMostMatchesTold) {
    for (const MatchResult& match : matches) {
      if (matches.size() > 1) fmt::print("Replicate {}: ", match.replicate);
      fmt::print("{}\n", verdict_sentence(summary, match));
    }
    return;
  }
  std::map<Verdict, std::int64_t> verdicts;
  std::int64_t rounds = 0, won = 0;
  for (const MatchResult& match : matches) {
    ++verdicts[match.score.verdict];
    rounds += match.score.rounds;
    won += match.score.decided;
  }
  Texts parts, leaders;
  for (const auto& [verdict, count] : verdicts) {
    parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  for (const Standing& line : standings) {
    if (line.place == 1) leaders.push_back(summary.species[line.species]);
  }
  if (won == 0 && summary.variants[variant].mode == "contest") {
    fmt::print("No round has had a winner.\n");
  } else if (summary.replicates == 1 && !leaders.empty() && leaders.size() <= 3) {
    const char* verb = leaders.size() > 1         ? "share first place in"
                       : summary.results.complete ? "wins"
                                                  : "leads";
    fmt::print("{} {} the {}.\n", join(leaders, " and "), verb, summary.format);
  }
  fmt::print("{} ({}) in {}.\n", counted(std::ssize(matches), "match", "matches"),
             join(parts, ", "), counted(rounds, "round"));
}

void print_standings(const Summary& summary, const std::vector<Total>& totals) {
  const bool pooled = summary.replicates > 1;
  std::vector<Texts> rows = {{pooled ? "Mean place" : "Place", "Species", "Rating", "95% interval",
                              "Matches W-D-L", "Rounds W-L", "By extinction", "By cap"}};
  if (pooled) rows.back().emplace_back("Times first");
  for (const auto& [sum, place, firsts] : totals) {
    const auto share = [won = sum.rounds_won](std::int64_t count) {
      return won == 0 ? "-" : fmt::format("{:.0f}%", 100.0 * count / won);
    };
    rows.push_back({fmt::format("{:.{}f}", place, pooled ? 2 : 0), summary.species[sum.species],
                    fmt::format("{:+.0f}", sum.rating.value),
                    fmt::format("{:+.0f} to {:+.0f}", sum.rating.low, sum.rating.high),
                    fmt::format("{}-{}-{}", sum.matches_won, sum.matches_drawn, sum.matches_lost),
                    fmt::format("{}-{}", sum.rounds_won, sum.rounds_lost),
                    share(sum.won_by_extinction), share(sum.won_by_cap)});
    if (pooled) rows.back().push_back(std::to_string(firsts));
  }
  fmt::print("\n");
  print_table(rows, "><" + std::string(rows[0].size() - 2, '>'));
}

void print_cross_table(const Summary& summary, const std::vector<Total>& totals,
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
          record ? fmt::format("{}-{}", record->rounds, duels.find(rival, species)->rounds) : ".");
    }
  }
  fmt::print("\nRounds won and lost, row against column{}:\n",
             shown < totals.size()
                 ? fmt::format(" (the best {}; --csv --table cross has all)", shown)
                 : "");
  print_table(rows, "><" + std::string(shown, '>'));
}

void print_triples(const Summary& summary, const HeadToHead& duels) {
  std::vector<HeadToHead::Triple> triples;
  const std::int64_t count = duels.find_triples(kMostTriplesNamed, triples);
  fmt::print("\n{}{}\n", counted(count, "rock-paper-scissors triple"),
             count == 0                    ? "."
             : count > std::ssize(triples) ? ", among them:"
                                           : ":");
  for (const auto& [a, b, c] : triples) {
    fmt::print("  {0} beats {1}, which beats {2}, which beats {0}\n", summary.species[a],
               summary.species[b], summary.species[c]);
  }
}

void print_fouls(const Summary& summary) {
  if (summary.fouls.empty()) return;
  std::vector<Texts> rows = {{"Species", "Foul", "Rounds", "Earliest cycle"}};
  for (const auto& [offence, count] : summary.fouls) {
    rows.push_back({summary.species[offence.first], offence.second, std::to_string(count.times),
                    std::to_string(count.earliest_cycle)});
  }
  fmt::print("\n");
  print_table(rows, "<<>>");
}

}  // namespace

void print_summary(const Summary& summary, bool in_full) {
  if (summary.results.evolution) return print_evolution(summary);
  if (!summary.results.complete) fmt::print("The tournament is not complete.\n");
  for (int variant = 0; variant < std::ssize(summary.variants); ++variant) {
    if (const std::string& label = summary.variants[variant].label; !label.empty()) {
      fmt::print("{}Variant {}: {}\n", variant > 0 ? "\n" : "", variant, label);
    }
    const auto matches = rows_of_variant(summary.results.matches, variant);
    const auto standings = rows_of_variant(summary.results.standings, variant);
    print_verdicts(summary, variant, matches, standings);
    if (summary.variants[variant].mode != "contest") continue;
    const std::vector<Total> totals = pool_replicates(matches, standings);
    print_standings(summary, totals);
    if (!in_full || matches.empty() || matches[0].pairing.species.size() != 2) continue;
    const HeadToHead duels(matches);
    print_cross_table(summary, totals, duels);
    if (totals.size() > 2) print_triples(summary, duels);
  }
  print_fouls(summary);
}

}  // namespace palestra
