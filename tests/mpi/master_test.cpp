#include "mpi/master.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "mpi/simulated_ranks.hpp"
#include "support/scripted_world.hpp"

namespace palestra {
namespace {

using testing::HasSubstr;

class MasterTest : public testing::Test {
 protected:
  // Freezes a rank for the ticks in [from, until).
  void freeze(int rank, double from, double until) {
    ranks.each_tick = [=, this] {
      ranks.ranks[rank].frozen = ranks.now >= from && ranks.now < until;
    };
  }

  void expect_the_results_of_one_rank() {
    SimulatedRanks alone(plan, 1);
    alone.run();
    EXPECT_TRUE(ranks.results().complete);
    EXPECT_EQ(ranks.results().matches, alone.results().matches);
  }

  const Plan plan = scripted::plan({1, 2, 3, 4, 5}, {{"format", std::string("round-robin")}});
  SimulatedRanks ranks{plan, 3};
};

TEST_F(MasterTest, PlaysEachRoundOnceAndOnEveryRank) {
  EXPECT_EQ(ranks.run(), "");
  expect_the_results_of_one_rank();
  EXPECT_THAT(ranks.times_kept, testing::Each(testing::Pair(testing::_, 1)));
  for (const auto& rank : ranks.ranks) EXPECT_GT(rank.rounds_given, 20);
  EXPECT_THAT(ranks.notices, testing::IsEmpty());
}

TEST_F(MasterTest, GivesASilentRanksRoundsToOthersAfterTenSeconds) {
  freeze(2, 1, 1e9);
  EXPECT_EQ(ranks.run(), "");
  expect_the_results_of_one_rank();
  ASSERT_EQ(ranks.notices.size(), 1U);
  EXPECT_NEAR(ranks.notices[0].first, 1 + Master::kStallSeconds, 0.35);
  EXPECT_THAT(ranks.notices[0].second, HasSubstr("rank 2 has stalled"));
}

TEST_F(MasterTest, ARankThatReportsIsNotStalledHoweverLongItsRound) {
  ranks.ticks_a_round = 1000;
  ranks.stop_at = 250;
  ranks.run();
  EXPECT_EQ(ranks.kept.size(), 6U);
  EXPECT_THAT(ranks.notices, testing::IsEmpty());
}

TEST_F(MasterTest, ItsOwnPauseIsNoStallOfTheOthers) {
  ranks.each_tick = [&, ticks = 0]() mutable {
    if (++ticks == 5) ranks.now += 60;
    ranks.ranks[1].frozen = ticks >= 5 && ticks < 10;
  };
  ranks.run();
  EXPECT_THAT(ranks.notices, testing::IsEmpty());
}

TEST_F(MasterTest, ALateReportChangesNothingAndItsRankPlaysAgain) {
  int given_while_stalled = 0;
  ranks.each_tick = [&] {
    SimulatedRanks::Rank& rank = ranks.ranks[1];
    rank.frozen = ranks.now > 1 && ranks.now < 14;
    if (!rank.frozen) return;
    rank.ticks_played = ranks.ticks_a_round;
    given_while_stalled = rank.rounds_given;
  };
  ranks.run();
  expect_the_results_of_one_rank();
  EXPECT_THAT(ranks.times_kept, testing::Contains(testing::Pair(testing::_, 2)));
  EXPECT_GT(ranks.ranks[1].rounds_given, given_while_stalled);
}

TEST_F(MasterTest, RepeatedReportsCountOnce) {
  ranks.copies = 2;
  ranks.run();
  expect_the_results_of_one_rank();
}

TEST_F(MasterTest, AStopHaltsEveryRankAndKeepsTheRoundsThatCrossIt) {
  ranks.ticks_a_round = 10;
  ranks.stop_at = 0.95;
  EXPECT_EQ(ranks.run(), "the test");
  EXPECT_EQ(ranks.kept.size(), 3U);
  for (const auto& rank : ranks.ranks) EXPECT_TRUE(rank.queue.empty());
  EXPECT_FALSE(ranks.results().complete);
}

TEST_F(MasterTest, AStopDoesNotWaitForASilentRank) {
  freeze(1, 0.5, 1e9);
  ranks.stop_at = 1;
  ranks.run();
  EXPECT_LT(ranks.now, 2.5);
}

TEST_F(MasterTest, ASignalToAnyRankIsAStop) {
  ranks.ranks[2].signal = SIGTERM;
  EXPECT_EQ(ranks.run(), "the signal TERM to rank 2");
}

}  // namespace
}  // namespace palestra
