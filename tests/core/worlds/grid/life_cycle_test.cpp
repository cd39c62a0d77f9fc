// Figures are worked by hand from the built-in kinds: a Blable starts with 60 and an iTER with 300,
// both pay 1 a cycle and 1 a step, and a founding plant holds 10.

#include "core/worlds/grid/field.hpp"

namespace palestra::grid {
namespace {

using testing::ElementsAre;

SpeciesEntry aloes(const Numbers& cells) { return placed("aloe", "Aloe Vera", "", cells); }

SpeciesEntry with_energy(SpeciesEntry entry, Whole energy) {
  entry.settings.set("energy", energy);
  return entry;
}

TEST(GridAnimal, PaysForLivingAndForEachStepAndStopsAtTheBorder) {
  Field field({placed("a", "Blable", kEastward, {12})});
  field.run(5);
  EXPECT_EQ(field.animal(14).energy, 60 - 5 - 2);
  EXPECT_EQ(field.land().ledger.spent, 7);
}

TEST(GridAnimal, ABlableEatsAloeVeraAndAnIterWalksOverIt) {
  Field field({aloes({2, 44}), placed("b", "blable", kEastward, {1}),
               with_energy(placed("i", "iTER", kEastward, {43}), 100)});
  EXPECT_EQ(field.run().population(0), 1);
  EXPECT_EQ(field.animal(2).energy, 68);
  EXPECT_EQ(field.animal(44).energy, 98);
}

TEST(GridAnimal, APredatorTakesItsPreysEnergyUnlessItEscapes) {
  const std::vector<SpeciesEntry> pair = {with_energy(placed("i", "iter", kEastward, {1}), 100),
                                          placed("b", "blable", kStill, {2})};
  Field caught(pair, {{"kinds.blable.metabolism", Whole{0}}});
  EXPECT_EQ(caught.run().population(1), 0);
  EXPECT_EQ(caught.animal(2).energy, 158);
  Field missed(pair, {{"kinds.blable.escape", 1.0}});
  EXPECT_EQ(missed.run().population(1), 1);
  EXPECT_EQ(missed.animal(1).energy, 98);
}

TEST(GridAnimal, EatsNothingWhenFull) {
  Field field({aloes({44}), placed("i", "iter", kEastward, {1}),
               placed("prey", "blable", kStill, {2}),
               with_energy(placed("b", "blable", kEastward, {43}), 120)});
  EXPECT_EQ(field.run().population(0), 1);
  EXPECT_FALSE(field.offered("i", "stays").contains(2));
}

TEST(GridAnimal, DiesOfHungerOrOfAge) {
  Field starving({with_energy(placed("a", "blable", kStill, {1}), 3)});
  EXPECT_EQ(starving.run(2).population(0), 1);
  EXPECT_EQ(starving.run().population(0), 0);
  Field old({placed("a", "blable", kStill, {1})}, {{"kinds.blable.lifespan", Whole{20}}});
  EXPECT_EQ(old.run(4).population(0), 1);  // a founder is 15
  EXPECT_EQ(old.run().population(0), 0);
  EXPECT_EQ(old.land().ledger.lost, 55);
}

// On one row, a female steps from cell 1 to 2, and a partner stays on `partner_at`.
struct Courtship {
  const char* name = "a";
  const char* sex = "male";
  double partner_at = 3;
  Whole energy = 100;
  const char* rules = "base = 'if(column <= 1 and age == 15 and female, 2 * dx, stays)'";
  Settings world;

  Whole animals_after_a_cycle() {
    world.set("height", Whole{1});
    Field field({with_energy(placed("a", "blable", rules, {1}), 100),
                 placed(name, "blable", rules, {partner_at}, {{"sex", sex}, {"energy", energy}})},
                world);
    field.run();
    return std::ssize(field.land().animals);
  }
};

TEST(GridBirth, NeedsAFertileMaleAndFemaleOfOneSpeciesSideBySide) {
  EXPECT_EQ(Courtship{}.animals_after_a_cycle(), 3);
  EXPECT_EQ(Courtship{.sex = "female"}.animals_after_a_cycle(), 2);
  EXPECT_EQ(Courtship{.name = "other"}.animals_after_a_cycle(), 2);
  EXPECT_EQ(Courtship{.partner_at = 4}.animals_after_a_cycle(), 2);
  EXPECT_EQ(Courtship{.energy = 79}.animals_after_a_cycle(), 2);
}

TEST(GridBirth, WaitsForMaturity) {
  const Field field({with_energy(placed("a", "blable", kStill, {1}), 80)});
  Animal animal = field.animal(1);
  EXPECT_TRUE(field.land().fertile(animal));
  animal.age = 14;
  EXPECT_FALSE(field.land().fertile(animal));
}

TEST(GridBirth, NeedsAFreeCellBesideTheMotherAndTakesAGiftFromEachParent) {
  const char* rules = "base = 'if(male, dx, stays)'";
  const std::vector<SpeciesEntry> pair = {
      placed("a", "blable", rules, {1}, {{"sex", "male"}, {"energy", Whole{100}}}),
      with_energy(placed("a", "blable", rules, {3}), 100)};
  Field hemmed_in(pair, {{"height", Whole{1}}, {"width", Whole{3}}});
  EXPECT_EQ(hemmed_in.run().population(0), 2);
  Field roomy(pair, {{"height", Whole{1}}});
  roomy.run();
  EXPECT_THAT((std::array{roomy.animal(2).energy, roomy.animal(3).energy, roomy.animal(4).energy}),
              ElementsAre(78, 79, 40));
  EXPECT_EQ(roomy.animal(4).age, 0);
}

TEST(GridBirth, IsPutOffByACrowd) {
  for (const Whole limit : {1, 2}) {
    const char* rules = "base = 'if(male, dx, stays)'";
    Field field({placed("a", "blable", rules, {1}, {{"sex", "male"}, {"energy", Whole{100}}}),
                 with_energy(placed("a", "blable", rules, {3}), 100),
                 placed("rival", "blable", kStill, {5})},
                {{"height", Whole{1}}, {"kinds.blable.crowd_limit", limit}});
    EXPECT_EQ(field.run().population(0), limit == 1 ? 2 : 3);
  }
}

TEST(GridAnimal, ThatCannotMoveNeitherFeedsNorFindsMates) {
  const auto after_ten_cycles = [](const char* rules, double pace) {
    Field field(
        {aloes({1, 2, 3, 8, 9, 10}), with_energy(placed("a", "blable", rules, {1, 2}), 100)},
        {{"kinds.blable.pace", pace}});
    const GridWorld& world = field.run(10);
    return std::array{world.population(0), world.population(1),
                      static_cast<Whole>(world.energy(1))};
  };
  EXPECT_THAT(after_ten_cycles("base = 'meal'", 0), ElementsAre(6, 2, 180));
  EXPECT_THAT(after_ten_cycles("rule = [{forbid = true}]", 1), ElementsAre(6, 2, 180));
}

TEST(GridPlant, GrowsToItsCapacityAndThenSpreadsAtItsOwnExpense) {
  Field field({aloes({25})},
              {{"kinds.aloe_vera.growth", Whole{3}}, {"kinds.aloe_vera.spread", 1.0}});
  EXPECT_EQ(field.run(3).energy(0), 19);
  EXPECT_EQ(field.run().population(0), 2);
  EXPECT_EQ(field.land().cells[24].plant_energy, 16);
  EXPECT_EQ(field.land().ledger.grown, 10);
  EXPECT_EQ(field.run(200).population(0), 49);
}

TEST(GridPlant, SproutsFromBuriedSeedsAtTheStatedRate) {
  Field field({aloes({1})},
              {{"width", Whole{500}}, {"height", Whole{500}}, {"kinds.aloe_vera.seeding", 0.01}});
  EXPECT_NEAR(field.run(40).population(0), 1 + 40 * 2.5, 13);
}

TEST(GridCull, TakesTheWeakestAndBooksTheirEnergy) {
  Field field({with_energy(placed("a", "blable", kStill, {1}), 30),
               with_energy(placed("a", "blable", kStill, {3}), 10),
               with_energy(placed("a", "blable", kStill, {5}), 20)});
  GridWorld& world = field.run(0);
  world.cull(0, 2);
  EXPECT_EQ(field.animal(1).energy, 30);
  EXPECT_EQ(field.land().ledger.lost, 30);
  world.eliminate(0);
  EXPECT_FALSE(world.still_in(0));
  EXPECT_EQ(field.land().ledger.lost, 60);
}

TEST(GridChange, AltersABodyInMidRound) {
  RoundSetup setup = Field::setup_for({placed("a", "blable", kStill, {1})}, {});
  setup.changes = {{3, {{"kinds.blable.metabolism", Whole{10}}}}};
  Referee referee(world_type(), setup);
  while (referee.cycle() < 4) referee.step();
  EXPECT_EQ(referee.world().energy(0), 60 - 1 - 1 - 10 - 10);
}

}  // namespace
}  // namespace palestra::grid
