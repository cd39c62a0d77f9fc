#include "core/tournament/standings/totals.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/tournament/playing.hpp"

namespace palestra {
namespace {

TEST(Totals, ManyShortReplicatesGiveTheRatingOfTheirRoundsTogether) {
  const Plan plan = scripted::plan({7, 3}, {{"replicates", 400}}, {{"rule", "fixed"}});
  const Results results = Played().play_in_turn(plan);
  const Standing first =
      pool_replicates(results.matches, results.standings, Stopping::kFixed).at(0).sum;
  ASSERT_EQ(first.rounds_won + first.rounds_lost, 2000);
  const double odds = static_cast<double>(first.rounds_won) / first.rounds_lost;
  EXPECT_NEAR(first.rating.value, 200 * std::log10(odds), 0.2);
  EXPECT_LT(first.rating.low, 200 * std::log10(7.0 / 3));
  EXPECT_GT(first.rating.high, 200 * std::log10(7.0 / 3));
}

TEST(Totals, AReplicateInWhichNoRoundWasWonGivesNoPlaces) {
  const Standing standings[] = {{.replicate = 0, .species = 0, .place = 1},
                                {.replicate = 0, .species = 1, .place = 2},
                                {.replicate = 1, .species = 1, .place = 1, .rounds_won = 5},
                                {.replicate = 1, .species = 0, .place = 2, .rounds_lost = 5}};
  const std::vector<Total> totals = pool_replicates({}, standings, Stopping::kFixed);
  EXPECT_EQ(totals[0].sum.species, 1);
  EXPECT_EQ(totals[0].mean_place, 1);
  EXPECT_EQ(totals[1].mean_place, 2);
  EXPECT_EQ(totals[1].firsts, 0);
}

}  // namespace
}  // namespace palestra
