#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "core/base/maths.hpp"
#include "core/base/random.hpp"
#include "core/tournament/season.hpp"
#include "core/tournament/standings/totals.hpp"
#include "core/tournament/tally.hpp"
#include "support/scripted_world.hpp"

namespace palestra {
namespace {

constexpr double kEloPerUnit = 173.7177927613;

Plan rating_plan(int entrants, int rounds, int batch, int seed = 1) {
  return scripted::plan(std::vector<double>(entrants, 1),
                        {{"format", "rating"}, {"rounds", rounds}, {"batch", batch}}, {}, {}, seed);
}

// Each round is drawn by the difference of its sides' strengths, in natural logs.
std::vector<MatchResult> play_season(const Plan& plan, const std::vector<double>& strengths) {
  std::vector<MatchResult> matches;
  Season season(plan, 0);
  for (int stage = 0; !season.stage().empty(); ++stage) {
    std::vector<Score> scores;
    for (const Pairing& pairing : season.stage()) {
      Random luck(Match(plan, 0, 0, pairing).ticket(1).seed);
      const double gap = strengths[pairing.species[1]] - strengths[pairing.species[0]];
      const int winner = luck.chance(1 / (1 + maths::exp(gap))) ? 0 : 1;
      scores.push_back({{1 - winner, winner}, 1, 1, Verdict::kFixed, winner});
      matches.push_back({0, 0, stage, pairing, scores.back()});
    }
    season.advance(scores);
  }
  return matches;
}

std::vector<double> drawn_strengths(int entrants, double deviation, int seed) {
  Random random(seed);
  std::vector<double> strengths(entrants);
  for (double& strength : strengths) strength = deviation * random.normal();
  const double mean = std::accumulate(strengths.begin(), strengths.end(), 0.0) / entrants;
  for (double& strength : strengths) strength -= mean;
  return strengths;
}

TEST(RatingFormat, ALargerBudgetBeginsWithTheSameRounds) {
  const std::vector<double> strengths = drawn_strengths(20, 1.5, 1);
  const auto few = play_season(rating_plan(20, 61, 4), strengths);
  auto many = play_season(rating_plan(20, 150, 4), strengths);
  ASSERT_EQ(few.size(), 61);
  ASSERT_EQ(many.size(), 150);
  many.resize(61);
  EXPECT_EQ(few, many);
}

TEST(RatingFormat, EverybodyPlaysMostlyNewRivalsOfTheirOwnLevel) {
  const std::vector<double> strengths = drawn_strengths(60, 3, 2);
  const auto matches = play_season(rating_plan(60, 300, 7), strengths);
  std::vector<int> rounds(60);
  double late_gaps = 0;
  int repeats = 0;
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const Pairing& pairing = matches[index].pairing;
    for (const int side : pairing.species) ++rounds[side];
    repeats += pairing.meeting > 0 ? 1 : 0;
    if (index >= 200)
      late_gaps += std::abs(strengths[pairing.species[0]] - strengths[pairing.species[1]]);
  }
  EXPECT_GE(std::ranges::min(rounds), 5);
  EXPECT_LT(repeats, 15);
  // Random pairs would be 3 x 2 / sqrt(pi) = 3.4 apart.
  EXPECT_LT(late_gaps / 100, 2.7);
}

TEST(RatingFormat, TwoEntrantsPlayTheWholeBudgetOnSeedsOfTheirOwn) {
  const Plan plan = rating_plan(2, 30, 4);
  const auto matches = play_season(plan, {0, 0});
  ASSERT_EQ(matches.size(), 30);
  EXPECT_EQ(matches.back().pairing.meeting, 29);
  std::set<std::uint64_t> seeds;
  for (const MatchResult& match : matches)
    seeds.insert(Match(plan, 0, 0, match.pairing).ticket(1).seed);
  EXPECT_EQ(seeds.size(), 30);
}

TEST(RatingFormat, ItsIntervalsCoverTheTruth) {
  for (const double deviation : {0.0, 1.0, 2.0, 3.5}) {
    for (const auto& [entrants, rounds] :
         {std::pair(8, 100), {49, 220}, {200, 1222}, {500, 3586}}) {
      int covered = 0, all = 0;
      for (int seed = 1; all < 400; ++seed) {
        const std::vector<double> strengths = drawn_strengths(entrants, deviation, seed);
        const Plan plan = rating_plan(entrants, rounds, std::max(entrants / 8, 4), seed);
        for (const auto& [species, rating] :
             rate_matches(play_season(plan, strengths), Stopping::kFixed)) {
          const double truth = kEloPerUnit * strengths[species];
          covered += rating.low <= truth && truth <= rating.high ? 1 : 0;
          ++all;
        }
      }
      EXPECT_GE(covered, 0.93 * all)
          << entrants << " entrants, " << rounds << " rounds, deviation " << deviation;
    }
  }
}

}  // namespace
}  // namespace palestra
