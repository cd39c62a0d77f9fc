#include "core/worlds/darwinbots/biology/sunlight.hpp"
#include "core/worlds/darwinbots/biology/plants.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/passes/passes.hpp"

namespace palestra::darwinbots {
namespace {

Bot& put_plant(Lab& lab, Vec at, float chloroplasts, float shade = 0) {
  Bot& plant = lab.put(at, Lab::kPlants, std::sqrt(shade * 9237 * 6928 / kHalfTurn));
  plant.chloroplasts = chloroplasts;
  plant.age = 0;
  return plant;
}

std::string days_and_nights(Lab& lab, int cycles) {
  std::string record;
  for (int cycle = 0; cycle < cycles; ++cycle) {
    lab.run();
    record += lab.bot(0).cells[kDaytime] == 1 ? 'D' : 'n';
  }
  return record;
}

TEST(Plants, UnitsRoundHalvesToEvenAndTooFewStartTheCounter) {
  for (const Ints& row :
       {Ints{136000, 8, 1}, {151999, 9, 1}, {152000, 10, 0}, {168000, 10, 0}, {408000, 26, 0}}) {
    Lab lab(Settings{{"min_plant_units", 10.0}});
    for (int left = row[0]; left > 0; left -= 32000)
      put_plant(lab, {1000, 1000}, std::min(left, 32000));
    count_chloroplasts(lab.state);
    repopulate(lab.state);
    EXPECT_THAT((Ints{lab.state.chloroplast_units, lab.state.repopulation_counter}),
                ElementsAre(row[1], row[2]));
  }
}

TEST(Plants, AreRepopulatedAfterTheCooldownUnlessOnlyBareOnesLive) {
  Lab lab(Settings{{"min_plant_units", 10.0}});
  lab.run(24);
  EXPECT_EQ(lab.count(), 0);
  lab.run();
  EXPECT_EQ(lab.count(), 10);
  for (Bot* plant : lab.state.bots.roster()) plant->chloroplasts = 0;
  lab.run(50);
  EXPECT_EQ(lab.count(), 10);
}

TEST(Sunlight, TheBandGoesOnAtTheOtherSideOfTheField) {
  struct Row {
    float centre, size;
    Ints lit, dark;
  };
  for (const Row& row : {Row{0.5F, 0.5F, {3031, 6206}, {3030, 6207}},
                         {0.1F, 0.5F, {0, 2511, 8573, 9237}, {2512, 8572}},
                         {0.95F, 0, {7621, 9237, 0, 693}, {7620, 694}}}) {
    Lab lab(Settings{{"moving_sun", false}});
    lab.state.sun = {row.centre, row.size};
    for (const int x : row.lit) put_plant(lab, {1.0F * x, 1000}, 100);
    for (const int x : row.dark) put_plant(lab, {1.0F * x, 1000}, 100);
    shine(lab.state);
    for (int i = 0; i < lab.count(); ++i)
      EXPECT_EQ(lab.bot(i).cells[kDaytime], i < std::ssize(row.lit)) << lab.bot(i).position.x;
  }
}

TEST(Sunlight, TheMovingSunTurnsBackAtItsLimits) {
  Lab lab;
  lab.state.sun = {0.9999F, 0.0001F, 1, -1};
  lab.run();
  EXPECT_ABOUT({lab.state.sun.centre, lab.state.sun.size}, {1.0004, -0.0004}, 1e-6);
  lab.run(2);
  EXPECT_ABOUT({lab.state.sun.centre, lab.state.sun.size}, {0.9994, 0.0006}, 1e-6);
}

TEST(Sunlight, PhotosynthesisGainsInTheBandAndLosesToAgeAndShade) {
  // x, chloroplasts, shade and age; then the gains in energy and body.
  for (const Reals& row : {Reals{4000, 16000, 0.05, 10000, 24.277, 2.428},
                           {1000, 16000, 0.05, 10000, -0.08, -0.008},
                           {4000, 32000, 0.7, 0, -1.143 / 2, -1.143 / 20}}) {
    Lab lab(Settings{{"moving_sun", false}});
    lab.state.sun.size = 0.5F;
    Bot& plant = put_plant(lab, {static_cast<float>(row[0]), 1000}, row[1], row[2]);
    plant.age = static_cast<int>(row[3]);
    shine(lab.state);
    EXPECT_ABOUT({plant.energy - 3000, plant.body - 1000}, {row[4], row[5]});
  }
}

TEST(Sunlight, APondIsDarkerByWholeStepsOfDepth) {
  for (const auto& [y, depth] : {std::pair{999.0F, 1}, {1000, 2}, {3000, 2}, {3001, 3}}) {
    Lab lab(
        {{"moving_sun", false}, {"pond_mode", true}, {"pond_light", 35.0}, {"pond_gradient", 2.0}});
    const Bot& plant = put_plant(lab, {1000, y}, 16000);
    shine(lab.state);
    EXPECT_ABOUT({plant.energy - 3000}, {4.75 * 10 / (depth * depth) / 2});
  }
}

TEST(Sunlight, APhaseLastsACycleMoreThanTheDayLength) {
  Lab lab({{"day_night", true}, {"day_length", 2.0}});
  lab.put();
  EXPECT_EQ(days_and_nights(lab, 9), "DDnnnDDDn");
}

// The one bot is worth 13000, but the total counts as 0 in the first cycle.
TEST(Sunlight, ThresholdsOfTotalEnergyForceDayAndNight) {
  const auto record = [](double mode, double up, double down, double day_length) {
    Lab lab({{"day_night", true},
             {"day_length", day_length},
             {"sun_threshold_mode", mode},
             {"sun_up_enabled", true},
             {"sun_up_threshold", up},
             {"sun_down_enabled", true},
             {"sun_down_threshold", down}});
    lab.put();
    return days_and_nights(lab, 6);
  };
  EXPECT_EQ(record(0, 12000, 14000, 2), "DDDnnn");
  EXPECT_EQ(record(1, 12000, 14000, 2), "DDDDDD");
  EXPECT_EQ(record(2, 12000, 14000, 2), "DDnnnD");
  EXPECT_EQ(record(0, 12000, 12900, 2), "Dnnnnn");
  EXPECT_EQ(record(0, 13100, 14000, 0), "DDDDDD");
}

TEST(Sunlight, TidesSetGravityBrownianMotionAndTheLight) {
  Lab lab({{"tide_period", 4.0}, {"tide_offset", 1.0}, {"moving_sun", false}});
  const Bot& plant = put_plant(lab, {1000, 1000}, 16000);
  const auto water_in = [&](int cycle) {
    lab.state.cycle = cycle;
    stir_water(lab.state);
    return Reals{lab.state.water.tide, lab.state.water.y_gravity, lab.state.water.brownian_motion};
  };
  EXPECT_ABOUT(water_in(4), {1, 0, 10});
  EXPECT_ABOUT(water_in(2), {0, 4, 0});
  EXPECT_ABOUT(water_in(1), {0.7071, 1.1716, 0});
  shine(lab.state);
  EXPECT_ABOUT({plant.energy - 3000}, {4.75 * 40 / 3.5 / 2 * (1 - 0.70711)});
}

}  // namespace
}  // namespace palestra::darwinbots
