#include "core/worlds/life/support.hpp"
#include "support/restoring.hpp"

namespace palestra::life {
namespace {

RoundSpec soups_on(Size size, int colours) {
  RoundSpec spec = on_board(size.width, size.height, {});
  for (int colour = 0; colour < colours; ++colour) {
    spec.species.push_back(soup("soup " + std::to_string(colour)));
  }
  return spec;
}

TEST(LifeSnapshot, ARestoredRoundPlaysOnAsIfUndisturbed) {
  constexpr Size kSizes[] = {{9, 10}, {16, 64}, {21, 65}, {64, 9}, {131, 7}, {7, 130}, {30, 30}};
  Random random(1);
  for (int trial = 0; trial < 140; ++trial) {
    SCOPED_TRACE(trial);
    RoundSpec spec = soups_on(kSizes[trial % std::size(kSizes)], 1 + trial % kMostColours);
    // Any rule can be drawn, and half of those drawn have births with no parents.
    Rule any;
    any.birth = random.between(0, 511);
    any.survival = random.between(0, 511);
    spec.world.set("rule", (trial % 3 == 0 ? Rule{} : any).text());
    spec.world.set("wrap", random.coin());
    spec.seed = trial;
    RoundSetup setup = setup_of(spec);
    setup.plain = trial % 9 == 0;
    setup.probed = trial % 11 == 0;
    restoring::expect_to_play_on(world_type(), setup, 60, random);
  }
}

// The board repeats early on, so most snapshots are of one that has stopped working.
TEST(LifeSnapshot, ABoardThatRepeatsIsSavedInItsPresentPhase) {
  Random random(2);
  RoundSpec spec = on_board(12, 12, {fixed("glider", kGlider, 1, 1)});
  spec.world.set("wrap", true);
  const RoundSpec fitted = on_board(0, 0, {loose("a", example("pulsar.rle")), loose("b", "3o!")});
  for (int trial = 0; trial < 5; ++trial) {
    restoring::expect_to_play_on(world_type(), setup_of(spec), 1500, random);
    restoring::expect_to_play_on(world_type(), setup_of(fitted), 60, random);
  }
}

TEST(LifeSnapshot, DamageDoesNoHarm) {
  for (const int colours : {1, 3, 5}) {
    RoundSpec spec = soups_on({9, 10}, colours);
    spec.world.set("wrap", colours == 3);
    restoring::expect_damage_to_do_no_harm(world_type(), setup_of(spec), 2);
  }
}

TEST(LifeSnapshot, TakesAtMostABitForEachPlaneOfACellAndFarLessWhereFewLive) {
  const auto bits_a_cell = [](const RoundSpec& spec) {
    const RoundSetup setup = setup_of(spec);
    return 8.0 * static_cast<double>(restoring::saved(*world_type().create(setup)).size()) /
           (1 << 20);
  };
  EXPECT_LT(bits_a_cell(soups_on({1024, 1024}, 2)), 2.02);
  EXPECT_LT(bits_a_cell(on_board(1024, 1024, {loose("a", kGlider), loose("b", kBlock)})), 0.02);
}

}  // namespace
}  // namespace palestra::life
