#include "core/tournament/formats/evolve/proof.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "core/base/random.hpp"

namespace palestra {
namespace {

ProofTotal total_of(std::int64_t rounds, const std::vector<std::pair<int, int>>& wins) {
  std::vector<ProofRow> rows;
  rows.reserve(wins.size());
  for (const auto& [start, best] : wins) rows.push_back({0, false, rounds, start, best});
  return proof_total(rows, false).value();
}

TEST(Proof, TheChanceOfAGainIsFishers) {
  // The lady with her eight cups of tea.
  EXPECT_NEAR(total_of(4, {{0, 4}}).p_value, 1.0 / 70, 1e-12);
  EXPECT_NEAR(total_of(4, {{1, 3}}).p_value, 17.0 / 70, 1e-12);
  EXPECT_NEAR(total_of(4, {{0, 4}, {0, 4}}).p_value, 1.0 / 4900, 1e-12);
  // A rival that both always beat, or never, says nothing.
  EXPECT_NEAR(total_of(4, {{0, 4}, {4, 4}, {0, 0}}).p_value, 1.0 / 70, 1e-12);
  EXPECT_NEAR(total_of(4, {{0, 1}}).p_value, 0.5, 1e-12);
  EXPECT_FALSE(total_of(20, {{20, 0}, {0, 20}}).better());
  // 2 standard errors, of sqrt(100000 / 2) each.
  EXPECT_NEAR(total_of(100000, {{50000, 50447}}).p_value, 0.023, 1e-3);
}

TEST(Proof, WilsonsIntervalHoldsAtNone) {
  EXPECT_EQ(share_won(0, 20).low, 0);
  EXPECT_NEAR(share_won(0, 20).high, 3.8415 / 23.8415, 1e-4);
  EXPECT_NEAR(share_won(50, 100).low, 0.4038, 1e-4);
}

TEST(Proof, AllOrNothingRivalsCountAsOneRoundEach) {
  const ProofTotal split = total_of(20, {{9, 20}, {10, 20}, {11, 20}, {9, 0}, {10, 0}, {11, 0}});
  EXPECT_NEAR(split.best.low, share_won(3, 6).low, 1e-12);
  EXPECT_NEAR(split.start.low, share_won(60, 120).low, 1e-12);
}

TEST(Proof, TwoRivalsLeaveOneDegreeOfFreedom) {
  // The variance of the mean share is 0.0001, and t is 12.706.
  const double worth = 0.25 / 0.0001 * (1.96 / 12.706) * (1.96 / 12.706);
  EXPECT_NEAR(total_of(1000, {{0, 490}, {0, 510}}).best.low, share_won(worth / 2, worth).low, 1e-4);
}

TEST(Proof, TheTotalsIntervalCoversTheShareAgainstRivalsLikeThese) {
  constexpr int kTrials = 2000;
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<std::pair<int, int>> wins(6);
    for (auto& [start, best] : wins) {
      const double chance = random.chance(0.7) ? 0.95 : 0.05;
      for (int round = 0; round < 20; ++round) best += random.chance(chance);
    }
    const Share share = total_of(20, wins).best;
    covered += share.low <= 0.68 && 0.68 <= share.high;
  }
  EXPECT_GT(covered, 0.85 * kTrials);
}

}  // namespace
}  // namespace palestra
