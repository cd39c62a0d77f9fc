#include "cli/printing/verdicts.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/base/text.hpp"

namespace palestra {
namespace {

constexpr std::size_t kMostMatchesTold = 10, kMostNamesListed = 3;

std::string score_text(const Score& score) {
  std::vector<std::int64_t> wins = score.wins;
  std::sort(wins.rbegin(), wins.rend());
  Texts parts;
  for (const std::int64_t count : wins) parts.push_back(std::to_string(count));
  return join(parts, "-");
}

std::string rule_words(const Summary::Variant& variant, Verdict verdict) {
  // So low a cap takes every match before the rule proper can.
  const bool cap_rules = variant.win_cap > 0 && 2 * variant.win_cap <= variant.min_rounds + 1;
  if (verdict == Verdict::kWinCap || cap_rules) {
    return fmt::format("in a match of first to {}", variant.win_cap);
  }
  return "under the " + variant.rule + " rule";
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
  if (score.rounds > score.decided)
    rounds += fmt::format(", {} void", score.rounds - score.decided);
  const std::string rule = rule_words(variant, score.verdict);
  if (score.winner != kNobody) {
    return fmt::format("{} wins {} {} ({}).", summary.species[match.winner()], score_text(score),
                       rule, rounds);
  }
  return fmt::format("{} at {} {} ({}).", score.finished() ? "Undecided" : "Unfinished",
                     score_text(score), rule, rounds);
}

// Where all meet in every match: the two that won most rounds, over all the replicates.
std::string best_two_sentence(const Summary& summary, int variant, std::vector<Total> totals) {
  std::ranges::stable_sort(totals, std::greater(),
                           [](const Total& total) { return total.sum.rounds_won; });
  const Standing &best = totals[0].sum, &next = totals[1].sum;
  const std::int64_t wins[] = {best.rounds_won, next.rounds_won};
  if (tells_apart(wins, summary.variants[variant].stopping())) {
    return fmt::format("The rounds tell them apart: {} is really better than {}.",
                       summary.species[best.species], summary.species[next.species]);
  }
  return fmt::format("The rounds do not tell {} and {} apart: {}-{} may be chance.",
                     summary.species[best.species], summary.species[next.species], wins[0],
                     wins[1]);
}

// Whether the leader's interval is clear of every other. One with no rating may be anywhere.
std::string leader_sentence(const Summary& summary, const std::vector<Total>& totals) {
  const Standing& leader = totals[0].sum;
  Texts rivals;
  for (const Total& total : std::span(totals).subspan(1)) {
    if (!(total.sum.rating.high < leader.rating.low)) {
      rivals.push_back(summary.species[total.sum.species]);
    }
  }
  const std::string& name = summary.species[leader.species];
  if (rivals.empty()) return "The rounds set " + name + " clear of every other.";
  return fmt::format("The rounds do not set {} clear of {}.", name,
                     rivals.size() > kMostNamesListed ? counted(std::ssize(rivals), "other")
                                                      : join(rivals, " or "));
}

void print_challengers(Document& document, const Summary& summary,
                       const std::vector<int>& challengers, const std::vector<Total>& totals) {
  std::size_t told = 0;
  for (const Total& total : totals) {
    const Standing& sum = total.sum;
    if (!std::ranges::binary_search(challengers, sum.species)) continue;
    if (++told > kMostMatchesTold) return;
    document.line(fmt::format(
        "{} won {} of {} against the field, and {} of {}.", summary.species[sum.species],
        sum.matches_won,
        counted(sum.matches_won + sum.matches_drawn + sum.matches_lost, "match", "matches"),
        sum.rounds_won, counted(sum.rounds_won + sum.rounds_lost, "decided round")));
  }
}

void print_leaders(Document& document, const Summary& summary, const std::vector<Total>& totals) {
  Texts leaders;
  for (const Total& total : totals) {
    if (total.mean_place == totals[0].mean_place) {
      leaders.push_back(summary.species[total.sum.species]);
    }
  }
  if (leaders.size() > kMostNamesListed) return;
  const bool has_won = summary.results.complete && summary.replicates == 1;
  const char* verb = leaders.size() > 1                      ? "share first place in"
                     : has_won && summary.format != "rating" ? "wins"
                                                             : "leads";
  document.line(fmt::format("{} {} the {}.", join(leaders, " and "), verb, summary.format));
  if (leaders.size() == 1) document.line(leader_sentence(summary, totals));
}

std::string count_sentence(const Summary& summary, std::span<const MatchResult> matches) {
  const Summary::Variant& variant = summary.variants[matches[0].variant];
  if (summary.format == "rating") {
    std::set<std::vector<int>> pairs;
    std::int64_t played = 0;
    for (const MatchResult& match : matches) {
      if (match.score.rounds > 0) pairs.insert(match.pairing.species);
      played += match.score.rounds;
    }
    return fmt::format("{} between {}.", counted(played, "round"),
                       counted(std::ssize(pairs), "pair"));
  }
  std::map<Verdict, std::int64_t> verdicts;
  std::int64_t rounds = 0, told_apart = 0;
  Evidence evidence(summary);
  for (const MatchResult& match : matches) {
    ++verdicts[match.score.verdict];
    rounds += match.score.rounds;
    told_apart += evidence.tells_apart(match);
  }
  Texts parts;
  for (const auto& [verdict, count] : verdicts) {
    parts.push_back(verdict == Verdict::kWinCap
                        ? fmt::format("{} first to {}", count, variant.win_cap)
                        : fmt::format("{} {}", count, name_of(verdict)));
  }
  return fmt::format(
      "{} ({}) in {}{}.", counted(std::ssize(matches), "match", "matches"), join(parts, ", "),
      counted(rounds, "round"),
      variant.mode == "contest" ? fmt::format("; {} won by more than chance", told_apart) : "");
}

}  // namespace

void print_verdicts(Document& document, const Summary& summary, int variant,
                    const std::vector<Total>& totals) {
  const auto matches = rows_of_variant(summary.results.matches, variant);
  if (matches.empty()) return;
  // A league that was stopped in its first match also has one match a replicate.
  const bool all_meet = std::ssize(matches) == summary.replicates &&
                        matches[0].pairing.species.size() >= totals.size();
  const bool any_won = std::ranges::any_of(
      matches, [](const MatchResult& match) { return match.score.decided > 0; });
  const bool one_by_one = all_meet && matches.size() <= kMostMatchesTold;
  const std::vector<int> challengers = summary.challengers(variant);
  if (one_by_one) {
    for (const MatchResult& match : matches) {
      const std::string start =
          matches.size() > 1 ? fmt::format("Replicate {}: ", match.replicate) : "";
      document.line(start + verdict_sentence(summary, match));
    }
  } else if (!any_won) {
    if (summary.variants[variant].mode == "contest") document.line("No round has had a winner.");
  } else if (!challengers.empty()) {
    print_challengers(document, summary, challengers, totals);
  } else if (!all_meet) {
    print_leaders(document, summary, totals);
  }
  const auto is_undecided = [](const MatchResult& match) {
    return match.score.verdict == Verdict::kUndecided;
  };
  if (all_meet && any_won && totals.size() > 2 && summary.variants[variant].rule == "margin" &&
      std::ranges::any_of(matches, is_undecided)) {
    document.line(
        "The margin rule needs over half of all the wins. To rank more than two, give "
        "--set contest.rule=fixed --set contest.min_rounds=1000.");
  }
  if (all_meet && any_won) document.line(best_two_sentence(summary, variant, totals));
  if (!one_by_one) document.line(count_sentence(summary, matches));
}

}  // namespace palestra
