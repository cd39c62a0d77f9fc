#include "core/round/snapshot.hpp"

#include <gtest/gtest.h>

#include "core/round/round_spec.hpp"
#include "support/scripted_world.hpp"

namespace palestra {
namespace {

class SnapshotTest : public testing::Test {
 protected:
  static constexpr std::uint64_t kHistory = 7;

  std::string saved_after(int cycles) const {
    Referee referee(type, setup);
    while (referee.cycle() < cycles) referee.step();
    return snapshots.save(referee, kHistory, 2.5);
  }

  const WorldType& type = scripted::world_type();
  const RoundSetup setup =
      set_up(type, {.contest = {{"cycles", 100.0}}, .species = {{"one"}, {"other"}}});
  const Snapshots snapshots{type};
};

TEST_F(SnapshotTest, ARoundGoesOnWithItsTraceAndItsCost) {
  auto [referee, seconds] = snapshots.restore(setup, kHistory, saved_after(45)).value();
  EXPECT_EQ(referee.cycle(), 45);
  EXPECT_EQ(seconds, 2.5);
  while (!referee.finished()) referee.step();
  EXPECT_EQ(referee.result(), play_round(type, setup));
}

TEST_F(SnapshotTest, OneOfAnotherRoundIsRefused) {
  EXPECT_FALSE(snapshots.restore(setup, kHistory + 1, saved_after(45)));
}

TEST_F(SnapshotTest, AnyFlippedBitOrCutIsRefused) {
  const std::string sound = saved_after(45);
  ASSERT_GT(8 * sound.size(), 1000U);
  for (std::size_t bit = 0; bit < 8 * sound.size(); ++bit) {
    std::string damaged = sound;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    EXPECT_FALSE(snapshots.restore(setup, kHistory, damaged)) << bit;
    EXPECT_FALSE(snapshots.restore(setup, kHistory, sound.substr(0, bit / 8))) << bit;
  }
}

}  // namespace
}  // namespace palestra
