#include "core/tournament/standings/ratings.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/random.hpp"
#include "core/tournament/playing.hpp"

namespace palestra {
namespace {

TEST(Ratings, ADuelFollowsTheBinomialFormulas) {
  WinCounts counts;
  counts.add({0, 1}, {7500, 2500});
  const Rating first = rate(2, counts, Stopping::kFixed)[0];
  // Half of 400 log10(3), and half of 1.96 / sqrt(n p q) in Elo.
  EXPECT_NEAR(first.value, 95.42, 0.1);
  EXPECT_NEAR(first.high - first.value, 3.93, 0.1);
}

TEST(Ratings, AMeleeGoesByShareOfStrength) {
  WinCounts counts;
  counts.add({2, 0, 1}, {100000, 1000, 10000});
  const std::vector<Rating> ratings = rate(3, counts, Stopping::kFixed);
  EXPECT_NEAR(ratings[0].value, -400, 0.3);
  EXPECT_NEAR(ratings[2].value, 400, 0.3);
}

TEST(Ratings, AreFiniteForTheUnbeatenAndUnknownForTheUntried) {
  WinCounts counts;
  counts.add({0, 1}, {1000000, 0});
  const std::vector<Rating> ratings = rate(3, counts, Stopping::kFixed);
  EXPECT_GT(ratings[0].value, 1000);
  EXPECT_LT(ratings[0].high, 3000);
  EXPECT_EQ(ratings[0].value, -ratings[1].value);
  EXPECT_FALSE(ratings[2].is_known());
}

TEST(Ratings, DoNotDependOnTheOrderOfMatchesOrSides) {
  WinCounts forwards, backwards;
  for (int i = 0; i < 9; ++i) {
    forwards.add({i, i + 1}, {i, 3});
    backwards.add({9 - i, 8 - i}, {3, 8 - i});
  }
  for (int i = 0; i < 10; ++i) {
    EXPECT_EQ(rate(10, forwards, Stopping::kFixed)[i].low,
              rate(10, backwards, Stopping::kFixed)[i].low);
  }
}

TEST(Ratings, IntervalsCoverTheTruthNineteenTimesInTwenty) {
  const std::vector<double> truth = {-250, -120, -30, 0, 90, 310};
  std::vector<double> strengths;
  strengths.reserve(truth.size());
  for (const double elo : truth) strengths.push_back(std::pow(10, elo / 400));
  const Results results = Played().play_in_turn(
      scripted::plan(strengths, {{"format", "round-robin"}, {"replicates", 300}},
                     {{"rule", "fixed"}, {"min_rounds", 20}}));
  double covered = 0;
  for (const Standing& line : results.standings) {
    covered += line.rating.low <= truth[line.species] && truth[line.species] <= line.rating.high;
  }
  EXPECT_NEAR(covered / std::ssize(results.standings), 0.95, 0.016);
}

TEST(Ratings, SampledIntervalsOfALargeFieldAgreeWithExactOnes) {
  // Two like halves that never meet, against one half alone: the same intervals but for the
  // doubt about which half is better, whose variance is 800^2 / 1200.
  constexpr int kHalf = 600;
  Random random(3);
  WinCounts half, whole;
  for (int game = 0; game < 6 * kHalf; ++game) {
    const int a = game % kHalf, b = (a + random.between(1, kHalf - 1)) % kHalf;
    half.add({a, b}, {3, 2});
    whole.add({a, b}, {3, 2});
    whole.add({kHalf + a, kHalf + b}, {3, 2});
  }
  const std::vector<Rating> exact = rate(kHalf, half, Stopping::kFixed),
                            sampled = rate(2 * kHalf, whole, Stopping::kFixed);
  for (int i = 0; i < kHalf; ++i) {
    const double reach = std::hypot(exact[i].high - exact[i].value, 1.96 * 800 / std::sqrt(1200));
    ASSERT_NEAR(sampled[i].value, exact[i].value, 0.11);
    ASSERT_NEAR((sampled[i].high - sampled[i].value) / reach, 1, 0.15);
  }
}

}  // namespace
}  // namespace palestra
