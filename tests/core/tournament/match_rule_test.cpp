#include "core/tournament/match_rule.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/round/contest_settings.hpp"
#include "core/tournament/playing.hpp"

namespace palestra {
namespace {

MatchRule rule_with(const Settings& changes) {
  Settings contest = Settings::defaults(contest_table());
  contest.apply(contest_table(), changes);
  return {contest, Mode::kContest};
}

// Folds the winners' letters, '-' for a void round, repeating the last until there is a verdict.
std::string fold_letters(const Settings& changes, const std::string& winners) {
  const MatchRule rule = rule_with(changes);
  Score score{{0, 0, 0}};
  while (!score.finished()) {
    const char letter = winners[std::min<std::size_t>(score.rounds, winners.size() - 1)];
    rule.record(score, letter == '-' ? kNobody : letter - 'A',
                letter == '-' ? Ending::kVoid : Ending::kExtinction);
  }
  return std::string(name_of(score.verdict)) + " " + "-ABC"[score.winner + 1] + " " +
         std::to_string(score.rounds);
}

struct Odds {
  double first = 0, second = 0, mean_rounds = 0;
};

// Follows every way in which a duel can go.
Odds exact_odds(const MatchRule& rule, double chance) {
  Odds odds;
  std::map<std::int64_t, double> open = {{0, 1}};  // by the first's wins
  for (std::int64_t run = 0; !open.empty(); ++run) {
    std::map<std::int64_t, double> next;
    for (const auto& [wins, weight] : open) {
      odds.mean_rounds += weight;
      for (int side = 0; side < 2; ++side) {
        Score score{{wins, run - wins}, run, run};
        rule.record(score, side, Ending::kExtinction);
        const double share = weight * (side == 0 ? chance : 1 - chance);
        if (!score.finished()) next[score.wins[0]] += share;
        if (score.winner != kNobody) (score.winner == 0 ? odds.first : odds.second) += share;
      }
    }
    open = std::move(next);
  }
  return odds;
}

Odds sampled_odds(const Settings& contest, double chance, int matches) {
  const Plan plan = scripted::plan({chance, 1 - chance}, {{"replicates", matches}}, contest);
  Odds odds;
  for (const MatchResult& match : Played().play_in_turn(plan).matches) {
    odds.mean_rounds += static_cast<double>(match.score.rounds) / matches;
    if (match.winner() != kNobody)
      (match.winner() == 0 ? odds.first : odds.second) += 1.0 / matches;
  }
  return odds;
}

TEST(MarginRule, NeedsTheWinsOfThePublishedTable) {
  const std::pair<int, int> table[] = {{5, 5},   {6, 6},   {7, 7},   {8, 7},   {9, 8},
                                       {10, 9},  {11, 9},  {12, 10}, {13, 11}, {14, 11},
                                       {15, 12}, {16, 13}, {20, 15}, {25, 18}, {100, 61}};
  for (const auto& [played, needed] : table) {
    EXPECT_TRUE(beats_margin(needed, played)) << played;
    EXPECT_FALSE(beats_margin(needed - 1, played)) << played;
  }
  for (int played = 1; played <= 4; ++played) EXPECT_FALSE(beats_margin(played, played));
}

TEST(MarginRule, FollowsTheWorkedExamples) {
  EXPECT_EQ(fold_letters({}, "A"), "margin A 5");
  EXPECT_EQ(fold_letters({}, "AAAABA"), "margin A 8");
  EXPECT_EQ(fold_letters({}, "AABBA"), "margin A 11");
  EXPECT_EQ(fold_letters({{"min_rounds", 1}}, "A"), "margin A 5");
  EXPECT_EQ(fold_letters({{"min_rounds", 10}}, "AAAAAAAAAB"), "margin A 10");
  EXPECT_EQ(fold_letters({}, "AA-A"), "margin A 6");
  EXPECT_EQ(fold_letters({{"win_cap", 3}}, "ABABA"), "win_cap A 5");
  EXPECT_EQ(fold_letters({{"win_cap", 3}}, "A"), "win_cap A 3");
  EXPECT_EQ(fold_letters({}, "ABC"), "margin C 11");
  EXPECT_EQ(fold_letters({}, "-"), "undecided - 105");
}

TEST(MarginRule, HasItsExactErrorRatesAndLength) {
  EXPECT_NEAR(2 * exact_odds(rule_with({{"max_rounds", 25}}), 0.5).first, 0.187, 0.0005);
  EXPECT_NEAR(2 * exact_odds(rule_with({{"max_rounds", 100}}), 0.5).first, 0.300, 0.0005);
  EXPECT_NEAR(2 * exact_odds(rule_with({{"max_rounds", 1000}}), 0.5).first, 0.46, 0.005);
  const Odds odds = exact_odds(rule_with({{"max_rounds", 100}}), 0.7);
  EXPECT_NEAR(odds.first, 0.990, 0.0005);
  EXPECT_NEAR(odds.mean_rounds, 23.2, 0.05);
}

TEST(MarginRule, HasThoseRatesInWholeTournaments) {
  const Odds equal = sampled_odds({{"max_rounds", 25}}, 0.5, 3000);
  EXPECT_NEAR(equal.first + equal.second, 0.187, 0.022);  // three standard errors
  const Odds unequal = sampled_odds({{"max_rounds", 100}}, 0.7, 3000);
  EXPECT_NEAR(unequal.first, 0.990, 0.0055);
  EXPECT_NEAR(unequal.mean_rounds, 23.2, 1.2);
}

TEST(FixedRule, PlaysExactlyItsRoundsVoidOnesIncluded) {
  EXPECT_EQ(fold_letters({{"rule", "fixed"}}, "B-"), "fixed B 5");
  EXPECT_EQ(fold_letters({{"rule", "fixed"}}, "AB-AB"), "undecided - 5");
  EXPECT_EQ(fold_letters({{"rule", "fixed"}}, "-"), "undecided - 5");
}

TEST(Sprt, EndsCleanSweepsAndAllVoidMatches) {
  // ln 19 / ln 1.5 = 7.26
  EXPECT_EQ(fold_letters({{"rule", "sprt"}}, "B"), "sprt B 8");
  EXPECT_EQ(fold_letters({{"rule", "sprt"}}, "A-B"), "sprt B 11");
  EXPECT_EQ(fold_letters({{"rule", "sprt"}}, "-"), "undecided - 105");
}

TEST(Sprt, KeepsToItsStatedErrorRate) {
  for (const double margin : {0.05, 0.1, 0.3}) {
    for (const double error : {0.01, 0.05, 0.2}) {
      const MatchRule rule = rule_with(
          {{"rule", "sprt"}, {"sprt_margin", margin}, {"sprt_error", error}, {"max_rounds", 1500}});
      const Odds odds = exact_odds(rule, 0.5 + margin);
      EXPECT_LE(odds.second, error + 1e-12);
      EXPECT_GE(odds.first, 1 - error - 0.001);
    }
  }
  // A race to a lead of 8 is lost with chance 1 / (1 + 1.5^8).
  const Odds odds = sampled_odds({{"rule", "sprt"}, {"max_rounds", 1000}}, 0.6, 3000);
  EXPECT_NEAR(odds.second, 1 / (1 + std::pow(1.5, 8)), 0.0105);
}

}  // namespace
}  // namespace palestra
