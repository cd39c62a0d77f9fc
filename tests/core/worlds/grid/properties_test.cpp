#include <functional>

#include "core/round/signature.hpp"
#include "core/worlds/grid/field.hpp"
#include "core/worlds/grid/sample_rounds.hpp"
#include "core/worlds/grid/snapshot.hpp"
#include "support/restoring.hpp"

namespace palestra::grid {
namespace {

using namespace rules_support;

SpeciesEntry beast(const std::string& name, const std::string& preamble = "") {
  return example("grid", name, preamble);
}

// Every example and a cannibal that weighs every feature, with bodies drawn at random.
RoundSetup random_setup(Whole width, Whole height, Random& random) {
  RoundSpec spec{.world = {{"width", width}, {"height", height}, {"kinds.iter.density", 30.0}},
                 .contest = {{"cycles", Whole{30}}},
                 .species = {beast("herder"), beast("stalker"), beast("grazer", "noise = 0.5\n"),
                             sample_rounds()[1].spec.species[1]},
                 .seed = random.bits()};
  spec.world.set("kinds.omnivore.diet", Texts{"aloe_vera", "blable", "iter"});
  for (const std::string kind : {"blable", "iter", "omnivore"}) {
    const auto draw = [&](const std::string& trait, int low, int high) {
      spec.world.set(std::string("kinds.").append(kind).append(".").append(trait),
                     Whole{random.between(low, high)});
    };
    draw("sight", 0, random.coin() ? 4 : 15);
    draw("metabolism", 0, 4);
    draw("step_cost", 0, 4);
    draw("maturity", 0, 5);
    draw("lifespan", 10, 60);
    draw("gift", 1, 20);
    draw("breeding_energy", 21, 70);
    draw("crowd_limit", 0, 8);
    draw("capacity", 50, 400);
  }
  return set_up(world_type(), spec);
}

constexpr std::pair<Whole, Whole> kShapes[] = {{1, 12}, {12, 1}, {1, 150}, {150, 1}, {3, 3},
                                               {2, 40}, {33, 9}, {64, 5},  {140, 3}, {20, 20}};

TEST(GridProperty, ALandWhosePartsDisagreeIsNotConsistent) {
  const Field field({placed("aloe", "aloe_vera", "", {1}), placed("b", "blable", kStill, {9})});
  EXPECT_TRUE(is_consistent(field.land()));
  const std::function<void(Land&)> faults[] = {
      [](Land& land) { ++land.ledger.spent; },
      [](Land& land) { ++land.tribes[1].population; },
      [](Land& land) { ++land.cells[0].plant_energy; },
      [](Land& land) { land.cells[20].occupant = 1; },
      [](Land& land) { ++land.animals[0].place.x; },
      [](Land& land) {
        land.planes[plane_number(1, kFertileMales)].flip({3, 3});
      },
  };
  for (const auto& fault : faults) {
    Land land = field.land();
    fault(land);
    EXPECT_FALSE(is_consistent(land)) << &fault - faults;
  }
}

TEST(GridProperty, TheLedgerBalancesAndNobodyCrossesABorder) {
  Random random(1);
  Whole births = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const auto [width, height] = kShapes[trial % std::size(kShapes)];
    const RoundSetup setup = random_setup(width, height, random);
    GridWorld world(setup);
    const Land& land = world.land();
    const Ledger start = land.ledger;
    std::map<std::uint32_t, Place> last_seen;
    for (int cycle = 0; cycle < 40; ++cycle) {
      for (const Animal& animal : land.animals) last_seen[animal.id] = animal.place;
      world.begin_cycle();
      if (cycle % 10 == 9) world.cull(1 + trial % 4, 3);
      if (cycle == 30) world.eliminate(2);
      ASSERT_TRUE(is_consistent(land)) << "trial " << trial;
      for (const Animal& animal : land.animals) {
        const auto [x, y] = animal.place;
        ASSERT_TRUE(x >= 0 && x < width && y >= 0 && y < height);
        const auto [before, is_new] = last_seen.try_emplace(animal.id, animal.place);
        births += is_new;
        ASSERT_LE(std::max(std::abs(x - before->second.x), std::abs(y - before->second.y)), 1);
      }
    }
    EXPECT_EQ(land.ledger.seeded, start.seeded);
  }
  EXPECT_GT(births, 1000);
}

// The snapshot of a world that has this land, and has run no turn.
std::string snapshot_of(const Land& land) {
  std::string bytes;
  Encoder snapshot(bytes);
  snapshot(0);
  save_land(land, snapshot);
  return bytes;
}

// A plant that grows by 7 a cycle, and far from it an animal that spends 1.
RoundSetup plant_and_animal() {
  return Field::setup_for(
      {placed("aloe", "aloe_vera", "", {1}), placed("b", "blable", kStill, {49})},
      {{"kinds.aloe_vera.growth", Whole{7}}});
}

TEST(GridProperty, TheLedgerGoesOnBeyond64Bits) {
  const RoundSetup setup = plant_and_animal();
  Land land = GridWorld(setup).land();
  land.ledger.grown = land.ledger.spent = UINT64_MAX;
  auto world = restoring::restored(world_type(), setup, setup.world, snapshot_of(land));
  world->begin_cycle();
  world = restoring::restored(world_type(), setup, setup.world, restoring::saved(*world));
  EXPECT_FALSE(world->overrun());
  // 2^64 is 18446744073709551616.
  EXPECT_EQ(world->scene().caption,
            "energy seeded 70, grown 18446744073709551622, spent 18446744073709551616, lost 0");
}

TEST(GridProperty, AHoardThatWouldOverflowOverrunsTheWorld) {
  const RoundSetup setup = plant_and_animal();
  Land land = GridWorld(setup).land();
  const Whole hoard = kMostHeld - 70;
  land.animals[0].energy += hoard;
  land.ledger.grown += hoard;
  const auto world = restoring::restored(world_type(), setup, setup.world, snapshot_of(land));
  EXPECT_FALSE(world->overrun());
  world->begin_cycle();
  EXPECT_TRUE(world->overrun());
}

TEST(GridProperty, NoSeedCrossesABorder) {
  // Plants on the right border, and then one cycle in which each drops a seed.
  const SpeciesEntry column =
      placed("aloe", "aloe_vera", "", {7, 14, 21, 28, 35, 42, 49}, {{"energy", Whole{20}}});
  RoundSetup setup = Field::setup_for({column}, {{"kinds.aloe_vera.spread", 1.0}});
  int sprouted = 0;
  for (setup.seed = 0; setup.seed < 20; ++setup.seed) {
    GridWorld world(setup);
    world.begin_cycle();
    for (int index = 0; index < 49; ++index) {
      const bool is_bare = world.land().cells[index].plant == kNone;
      EXPECT_TRUE(index % 7 >= 5 || is_bare);
      if (index % 7 == 5 && !is_bare) ++sprouted;
    }
  }
  EXPECT_GT(sprouted, 0);
}

TEST(GridProperty, TunedPlainAndProbedRoundsAgree) {
  Random random(2);
  for (int trial = 0; trial < 40; ++trial) {
    const auto [width, height] = kShapes[trial % std::size(kShapes)];
    RoundSetup setup = random_setup(width, height, random);
    const RoundResult tuned = play_round(world_type(), setup);
    (trial < 30 ? setup.plain : setup.probed) = true;
    ASSERT_EQ(play_round(world_type(), setup), tuned) << "trial " << trial;
  }
}

TEST(GridSnapshot, ARestoredRoundPlaysOnAsIfUndisturbed) {
  Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    SCOPED_TRACE(trial);
    const auto [width, height] = kShapes[trial % std::size(kShapes)];
    RoundSetup setup = random_setup(width, height, random);
    setup.plain = trial % 3 == 0;
    setup.probed = trial % 7 == 0;
    setup.changes = {
        {5, {{"kinds.aloe_vera.growth", Whole{7}}, {"kinds.aloe_vera.seeding", 90.0}}},
        {12,
         {{"kinds.aloe_vera.spread", 0.9},
          {"kinds.blable.pace", 0.5},
          {"kinds.blable.escape", 0.8}}},
        {20, {{"kinds.iter.lifespan", Whole{9}}, {"kinds.omnivore.metabolism", Whole{0}}}}};
    restoring::expect_to_play_on(world_type(), setup, 40, random);
  }
  // This board has several districts each way.
  restoring::expect_to_play_on(world_type(), random_setup(140, 130, random), 12, random);
}

TEST(GridSnapshot, DamageDoesNoHarm) {
  Random random(4);
  restoring::expect_damage_to_do_no_harm(world_type(), random_setup(6, 5, random), 3);
}

TEST(GridProperty, OfTwoAnimalsEachMovesFirstHalfTheTimeEvenAcrossDistricts) {
  for (const double between : {2, 128}) {  // both step towards this cell
    RoundSetup setup = Field::setup_for({placed("a", "blable", "base = 'dx'", {between - 1}),
                                         placed("b", "blable", "base = '-dx'", {between + 1})},
                                        {{"width", Whole{200}}, {"height", Whole{1}}});
    Tally tally;
    for (setup.seed = 0; setup.seed < 1000; ++setup.seed) {
      GridWorld world(setup);
      world.begin_cycle();
      ++(world.land().cells[static_cast<int>(between) - 1].occupant == 0 ? tally.first
                                                                         : tally.second);
    }
    EXPECT_TRUE(tally.even()) << tally.first;
  }
}

TEST(GridProperty, OfTwoPlantsEachWinsAContestedCellHalfTheTime) {
  RoundSetup setup = Field::setup_for(
      {placed("a", "aloe_vera", "", {1}), placed("b", "aloe_vera", "", {3})},
      {{"width", Whole{3}}, {"height", Whole{1}}, {"kinds.aloe_vera.seeding", 1000.0}});
  Tally tally;
  for (setup.seed = 0; setup.seed < 1000; ++setup.seed) {
    GridWorld world(setup);
    world.begin_cycle();
    tally.first += world.land().cells[1].plant == 0;
    tally.second += world.land().cells[1].plant == 1;
  }
  EXPECT_GT(tally.decided(), 800);
  EXPECT_TRUE(tally.even()) << tally.first;
}

TEST(GridContest, ACopyWinsHalfTheRoundsFromEitherPlace) {
  const RoundSpec duel{.world = {{"width", Whole{16}}, {"height", Whole{12}}},
                       .contest = {{"round_cycle_cap", Whole{60}}},
                       .species = {beast("wary"), renamed(beast("wary"), "copy")}};
  const Tally tally = play_rounds(world_type(), duel, 1000);
  EXPECT_GT(tally.decided(), 990);
  EXPECT_TRUE(tally.even()) << tally.first;
}

TEST(GridContest, AStrategyBeatsItselfAtFullNoiseByTheMarginRule) {
  const RoundSpec duel{.species = {beast("grazer"), beast("grazer", "noise = 1\n")}};
  EXPECT_TRUE(play_rounds(world_type(), duel, 5).first_wins());
}

TEST(GridContest, FleeingPaysAmongPredators) {
  SpeciesEntry hazard = beast("chaser");
  hazard.settings.set("competes", false);
  const RoundSpec duel{.species = {hazard, beast("wary"), beast("grazer")}};
  EXPECT_TRUE(play_rounds(world_type(), duel, 5).first_wins());
}

// As jobs/grid/ecosystem.toml has it.
TEST(GridEcosystem, PredatorsAndPreySurvive2000CyclesInAtLeast8Of10Seeds) {
  RoundSetup setup = set_up(world_type(), {.contest = {{"cycles", Whole{2000}}},
                                           .species = {beast("wary"), beast("chaser")}});
  int survived = 0;
  for (setup.seed = 1; setup.seed <= 10; ++setup.seed) {
    Referee referee(world_type(), setup);
    while (!referee.finished()) referee.step();
    survived += referee.world().still_in(1) && referee.world().still_in(2);
  }
  EXPECT_GE(survived, 8);
}

TEST(Grid, HasThePinnedSignature) {
  EXPECT_EQ(engine_signature(world_type()).number, 0xA756D7CF799F722F);
  EXPECT_EQ(engine_signature(world_type(), true).number, engine_signature(world_type()).number);
}

}  // namespace
}  // namespace palestra::grid
