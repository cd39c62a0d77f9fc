#include <gmock/gmock.h>
#include <malloc.h>

#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/darwinbots/dna/bot_files.hpp"
#include "core/worlds/darwinbots/world.hpp"

namespace palestra::darwinbots {
namespace {

TEST(WholeRound, EveryRealBotPlaysTheSameRoundAsThePlainTwins) {
  const std::vector<Source> bots = bots_in(kRealBots);
  if (bots.empty()) GTEST_SKIP() << "no " << kRealBots;
  ASSERT_GE(bots.size(), 35);
  const Settings caps = {{"round_cycle_cap", 200}, {"duel_population_cap", 60}};
  for (std::size_t i = 0; i < bots.size(); ++i) {
    const Source& rival = bots[(i + 7) % bots.size()];
    RoundSetup setup = set_up(world_type(), {"f1", {}, caps, {{"a", bots[i]}, {"b", rival}}});
    const RoundResult result = play_round(world_type(), setup);
    EXPECT_NE(result.winner, kNobody) << bots[i].file << ": " << result.note;
    setup.plain = true;
    EXPECT_TRUE(play_round(world_type(), setup) == result) << bots[i].file << " v " << rival.file;
  }
}

TEST(WholeRound, EveryExampleBotThrivesAloneUnderTheLeaguePresets) {
  for (const Source& bot : bots_in(kExampleBots)) {
    for (const char* preset : {"f1", "modern"}) {
      const RoundSetup setup = set_up(world_type(), {preset, {}, {{"cycles", 1500}}, {{"a", bot}}});
      const RoundResult result = play_round(world_type(), setup);
      ASSERT_EQ(result.trace.back().species, 1);
      EXPECT_GT(result.trace.back().population, 5) << bot.file << " under " << preset;
    }
  }
}

TEST(WholeRound, AMutatingRunKeepsItsMemoryBounded) {
  const auto heap = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const std::size_t before = heap();
  if (before == 0) GTEST_SKIP() << "the heap is not glibc's";
  // The most drastic mutation in life: each of 40 bots has new DNA every few cycles.
  const Settings restless = {{"count", 40},
                             {"sterile", true},
                             {"fixed", true},
                             {"energy", 30000},
                             {"mutation_rates.point.rate", 1}};
  const SpeciesEntry mutants = {"a", bot_named(bots_in(kExampleBots), "plague"), restless};
  const RoundSetup setup = set_up(world_type(), {"", {}, {{"cycles", 6000}}, {mutants}});
  Referee referee(world_type(), setup);
  std::size_t most = 0;
  while (!referee.finished()) {
    referee.step();
    if (referee.cycle() % 50 == 0) most = std::max(most, heap());
  }
  EXPECT_GE(referee.world().survivors().size(), 10);
  EXPECT_LT(most - before, 8'000'000);
}

}  // namespace
}  // namespace palestra::darwinbots
