#include "core/worlds/grid/field.hpp"

namespace palestra::grid {
namespace {

using Offers = std::map<Whole, double>;

// A female Blable that sees 3 cells from cell 8. Nobody moves.
//    .  p  .  .  .  .  p      p  plants: 2, 11, and out of sight 7 and 12
//    me k  .  p  p  .  .      k  kin: a female on 9, a fertile male on 22
//    .  r  .  .  .  .  .      r  a rival on 16
//    k  .  .  i  .  .  .      i  an iTER on 25
class Crowd : public testing::Test {
 protected:
  Offers offered(const std::string& feature) const {
    Offers values;
    for (const ProbeRow& row : world_.probe({feature})) {
      if (row[2] == ProbeField(Whole{8}))
        values[std::get<Whole>(row[4])] = std::get<double>(row.back());
    }
    return values;
  }

  Field field_{{placed("aloe", "aloe_vera", "", {2, 11, 7, 12}),
                placed("me", "blable", kStill, {8, 9}, {{"sex", "female"}}),
                placed("me", "blable", kStill, {22}, {{"sex", "male"}, {"energy", Whole{100}}}),
                placed("rival", "blable", kStill, {16}), placed("hunter", "iter", kStill, {25})}};
  const GridWorld& world_ = field_.run();
};

TEST_F(Crowd, EachFeatureHasItsValueForEachFreeCell) {
  // For cells 1, 2, 8 and 15.
  const std::pair<const char*, std::array<double, 4>> cases[] = {
      {"stays", {0, 0, 1, 0}},
      {"dx", {0, 1, 0, 0}},
      {"dy", {-1, -1, 0, 1}},
      {"column", {0, 1, 0, 0}},
      {"row", {0, 0, 1, 2}},
      {"border", {1, 1, 1, 1}},
      {"corner", {1, 0, 0, 0}},
      {"meal", {0, 10, 0, 0}},
      {"attacks", {0, 0, 0, 0}},
      {"food_distance", {1, 0, 1, 2}},
      {"food_near", {1, 1, 1, 0}},
      {"food_seen", {2, 2, 2, 2}},
      {"predator_distance", {3, 3, 3, 3}},
      {"predators_near", {0, 0, 0, 0}},
      {"predators_seen", {1, 1, 1, 1}},
      {"rival_distance", {2, 2, 1, 1}},
      {"rivals_near", {0, 0, 1, 1}},
      {"rivals_seen", {1, 1, 1, 1}},
      {"mate_distance", {3, 3, 2, 1}},
      {"mates_near", {0, 0, 0, 1}},
      {"mates_seen", {1, 1, 1, 1}},
      {"kin_distance", {1, 1, 1, 1}},
      {"kin_near", {1, 1, 1, 2}},
      {"kin_seen", {2, 2, 2, 2}},
  };
  for (const auto& [feature, v] : cases) {
    EXPECT_EQ(offered(feature), (Offers{{1, v[0]}, {2, v[1]}, {8, v[2]}, {15, v[3]}})) << feature;
  }
  const std::pair<const char*, double> own[] = {{"energy", 60},    {"age", 15},       {"male", 0},
                                                {"female", 1},     {"fertile", 0},    {"hungry", 1},
                                                {"capacity", 120}, {"lifespan", 200}, {"sight", 3}};
  for (const auto& [feature, value] : own) EXPECT_EQ(offered(feature).at(2), value) << feature;
}

TEST_F(Crowd, TheSceneHasPlantsAsCellsAndAnimalsAsDiscs) {
  const Scene scene = world_.scene();
  ASSERT_EQ(scene.cells.size(), 49);
  EXPECT_EQ(std::count(scene.cells.begin(), scene.cells.end(), 1), 4);
  EXPECT_EQ(scene.cells[10], 1);
  EXPECT_EQ(scene.discs.size(), 5);
  EXPECT_TRUE(std::any_of(scene.discs.begin(), scene.discs.end(), [](const Scene::Disc& disc) {
    return disc.species == 3 && disc.x == 3.5 && disc.y == 3.5;
  }));
}

TEST(GridSight, WhatIsOutOfSightIsAHundredStepsAway) {
  Field field({placed("b", "blable", kStill, {1}), placed("i", "iter", kStill, {5})});
  field.run();
  EXPECT_EQ(field.offered("b", "predator_distance").at(2), 100);
  EXPECT_EQ(field.offered("i", "food_distance").at(4), 3);
}

TEST(GridTarget, IsPickedByRulesAndLeadsTheMove) {
  const auto hunt = [](const std::string& target) {
    return Field({placed("i", "iter", "base = '-target_distance - abs(dy)'\n" + target, {25},
                         {{"energy", Whole{100}}}),
                  placed("weak", "blable", kStill, {22}, {{"energy", Whole{9}}}),
                  placed("fat", "blable", kStill, {27}, {{"energy", Whole{90}}, {"sex", "male"}})},
                 {{"kinds.blable.metabolism", Whole{0}}, {"kinds.blable.escape", 0.25}});
  };
  Field nearest = hunt(""), weakest = hunt("target.base = '-target_energy'");
  nearest.run();
  weakest.run();
  EXPECT_EQ(nearest.animal(26).species, 0);
  EXPECT_EQ(weakest.animal(24).species, 0);
  const std::tuple<const char*, double, double> cases[] = {
      {"target_distance", 3, 2}, {"target_energy", 9, 90},   {"target_female", 1, 0},
      {"target_fertile", 0, 1},  {"target_dangerous", 0, 0}, {"target_escape", 0.25, 0.25},
      {"target_plant", 0, 0},    {"energy", 100, 100}};
  for (const auto& [feature, weak, fat] : cases) {
    EXPECT_EQ(weakest.offered("i", feature, "target"), (Offers{{22, weak}, {27, fat}})) << feature;
  }
}

TEST(GridTarget, AKindThatEatsItselfSparesItsOwnSpeciesAndFearsTheOthers) {
  const char* rules = "base = '1000 * stays - target_distance'";
  Field field({placed("aloe", "aloe_vera", "", {4}), placed("a", "ogre", rules, {1, 2}),
               placed("b", "ogre", rules, {3})},
              {{"kinds.ogre.diet", Texts{"ogre", "Aloe Vera"}}});
  field.run();
  EXPECT_EQ(field.offered("a", "target_dangerous", "target"), (Offers{{3, 1}, {4, 0}}));
  EXPECT_EQ(field.offered("a", "target_plant", "target"), (Offers{{3, 0}, {4, 1}}));
  EXPECT_EQ(field.offered("b", "attacks").at(2), 1);
}

}  // namespace
}  // namespace palestra::grid
