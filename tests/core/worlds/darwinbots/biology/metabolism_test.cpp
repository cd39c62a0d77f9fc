#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/biology/heredity.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/passes/passes.hpp"
#include "core/worlds/darwinbots/physics/physics.hpp"

namespace palestra::darwinbots {
namespace {

TEST(Metabolism, RadiusFollowsBodyAndChloroplasts) {
  EXPECT_ABOUT({radius_of(1000, 0), radius_of(1000, 16000), radius_of(100, 0), radius_of(2, 0),
                radius_of(0.3F, 0), radius_of(32000, 0), radius_of(32000, 32000), radius_of(500, 0),
                radius_of(1, 0), radius_of(-3, 0)},
               {114.279, 264.639, 46.338, 6.691, 1, 415.475, 415, 87.562, 1, 1});
}

TEST(Metabolism, TheTableOfRadiiIsGoodToSinglePrecision) {
  for (int step = 0; step < 3330; ++step) {
    const auto body = static_cast<float>(1.5 * std::pow(1.003, step));
    const double exact = std::cbrt(std::log(body) * body * 905 * 0.75 / maths::kPi);
    ASSERT_NEAR(radius_of(body, 0) / exact, 1, 3e-7) << body;
  }
}

TEST(Metabolism, MassFollowsBodyShellAndChloroplasts) {
  Lab lab;
  Bot& bot = lab.put();
  for (const Reals& row : {Reals{500, 0, 0, 1, 1},
                           {1000, 300, 0, 2.5, 2},
                           {1500, 400, 0, 3.5, 4},
                           {1000, 0, 16000, 15841, 15841}}) {
    bot.body = row[0], bot.shell = row[1], bot.chloroplasts = row[2];
    refresh_mass(lab.state, bot);
    advance(lab.state, bot);
    EXPECT_ABOUT({bot.mass, 1.0 * bot.cells[kMass]}, {row[3], row[4]});
  }
}

TEST(Metabolism, UpkeepChargesForBodyAndAgeAndFadesSlimeAndPoison) {
  for (const int age : {0, 1}) {
    Lab lab;
    Bot& bot = lab.put();
    bot.age = age, bot.slime = 100, bot.poison = 0.51F;
    pay_upkeep(lab.state, bot);
    EXPECT_ABOUT({bot.energy, bot.slime, bot.poison}, {2999.990 - 0.01 * age, 98, 0});
  }
}

TEST(Metabolism, TheAgeCostCanGrowWithAge) {
  for (const auto& [mode, cost] : {std::pair{"log", 0.046}, {"linear", 0.11}}) {
    Lab lab({{"age_cost_mode", std::string(mode)},
             {"age_cost_slope", 0.001},
             {"age_cost_start", 20.0},
             {"cost.body_upkeep", 0.0}});
    Bot& bot = lab.put();
    bot.age = 120;
    pay_upkeep(lab.state, bot);
    EXPECT_ABOUT({3000 - bot.energy}, {cost});
  }
}

struct Making : testing::Test {
  void make(float energy, const std::vector<std::pair<int, int>>& commands) {
    bot.energy = energy;
    store(bot, commands);
    make_substances(lab.state, bot);
  }
  Lab lab;
  Bot& bot = lab.put();
};

TEST_F(Making, EachSubstanceHasItsLimitPriceAndFee) {
  make(1000, {{kStrvenom, 500}, {kStrpoison, 500}, {kMkshell, 500}, {kMkslime, 500}});
  EXPECT_ABOUT({bot.venom, bot.poison, bot.shell, bot.slime, bot.energy, bot.waste},
               {100, 100, 100, 200, 813, 32});
}

TEST_F(Making, ACommandWaitsWhileThereIsNoEnergy) {
  make(50, {{kStrvenom, 100}, {kMkshell, 100}});
  EXPECT_ABOUT({bot.venom, bot.energy, bot.waste, bot.shell}, {50, -0.5, 0.5, 0});
  EXPECT_THAT(cells_of(bot, {kStrvenom, kMkshell}), ElementsAre(0, 100));
}

TEST_F(Making, UnmakingCostsAsMuch) {
  bot.shell = 30;
  make(1000, {{kMkshell, -100}});
  EXPECT_ABOUT({bot.shell, bot.energy, bot.waste}, {0, 994, 3});
}

TEST_F(Making, AMultibotPaysLessForShellButMakesAsMuchWaste) {
  for (const float y : {700.0F, 1000.0F, 1300.0F}) lab.tie(bot, lab.put({1300, y}), 7, true);
  make(1000, {{kStrvenom, 100}, {kMkshell, 100}});
  EXPECT_ABOUT({bot.energy, bot.waste}, {886.5, 11});
}

TEST_F(Making, VenomIsReportedRoundedDown) {
  make(10.75F, {{kStrvenom, 100}});
  EXPECT_ABOUT({bot.venom, 1.0 * bot.cells[kVenom], bot.energy}, {10.75, 10, -0.1075});
}

TEST(Metabolism, BodyIsConvertedWhetherOrNotItCanBeAfforded) {
  Lab lab;
  Bot& bot = lab.put();
  bot.energy = 1000;
  store(bot, {{kStrbody, 500}, {kFdbody, 30}});
  convert_body(lab.state, bot);
  EXPECT_ABOUT({bot.energy, bot.body}, {930, 1007});
  bot.energy = 10, bot.body = 4;
  store(bot, {{kStrbody, -5}, {kFdbody, 100}});
  convert_body(lab.state, bot);
  EXPECT_ABOUT({bot.energy, bot.body, 1.0 * bot.cells[kStrbody]}, {110, 0, -5});
  check_death(lab.state, bot);
  EXPECT_TRUE(bot.dead);
}

TEST(Metabolism, ParalysisWritesUntilItsCountdownIsBelowOne) {
  struct Row {
    float dose;
    int writes;
    Ints reports;
    float left;
  };
  for (const Row& row : {Row{2.5F, 2, {1, 0, 0, 0}, 0.5F},
                         {3, 3, {2, 1, 0, 0}, 0},
                         {0.667F, 1, {-1, -1, -1, -1}, -0.333F},
                         {3.5F, 3, {2, 1, 0, 0}, 0.5F}}) {
    Lab lab;
    Bot& bot = lab.put();
    afflict(lab.state, bot.paralysis, row.dose, 50, 1);
    int writes = 0;
    for (const int report : row.reports) {
      suffer_afflictions(bot);
      writes += bot.take(50);
      EXPECT_EQ(bot.cells[kParalyzed], report) << row.dose;
    }
    EXPECT_ABOUT({1.0 * writes, bot.paralysis.countdown}, {1.0 * row.writes, row.left});
  }
}

TEST(Metabolism, ChloroplastsDigestWasteInRandomOrder) {
  Lab lab;
  Bot& bot = lab.put();
  bot.chloroplasts = 16000, bot.waste = 10;
  handle_waste(lab.state, bot);
  EXPECT_ABOUT({bot.energy, bot.body, bot.waste}, {3000.125, 1000.0125, 9.5});
  int to_energy = 0;
  for (int trial = 0; trial < 200; ++trial) {
    bot.energy = 3000, bot.body = 1000, bot.waste = 0.2F;
    handle_waste(lab.state, bot);
    to_energy += bot.energy > 3000;
    ASSERT_TRUE(about({bot.energy, bot.body, bot.waste},
                      bot.energy > 3000 ? Reals{3000.125, 1000, 0} : Reals{3000, 1000.0125, 0}));
  }
  EXPECT_NEAR(to_energy, 100, 25);
}

TEST(Metabolism, ExcessWasteScramblesACellForEveryFourUnits) {
  for (const auto& [waste, writes] :
       {std::pair{10002, 0}, {10003, 1}, {10006, 2}, {10010, 2}, {10400, 100}}) {
    Lab lab;
    Bot& bot = lab.put();
    int most = 0;  // two writes may hit one cell
    for (int trial = 0; trial < 2000 && most < std::max(writes, 1); ++trial) {
      std::fill_n(bot.cells, 1001, 0);
      bot.waste = waste - 5000, bot.permanent_waste = 5000;
      handle_waste(lab.state, bot);
      ASSERT_THAT(cells_of(bot, {kMkchlr, kRmchlr}), ElementsAre(0, 0));
      most = std::max<int>(most, 999 - std::count(bot.cells, bot.cells + 1001, 0));
    }
    EXPECT_EQ(most, writes) << waste;
  }
}

TEST(Metabolism, WasteOverflowsAsAShot) {
  Lab lab(Settings{{"waste_threshold", -1.0}});
  Bot& bot = lab.put();
  bot.waste = 32001;
  handle_waste(lab.state, bot);
  const Shot& shot = lab.state.shots.at(0);
  EXPECT_ABOUT(
      {bot.waste, bot.permanent_waste, bot.energy, 1.0 * shot.type, 1.0 * shot.value, shot.range},
      {31000, 0.5, 2998, -4, 500, 11});
}

TEST(Metabolism, ChloroplastsAreBoughtWholeOrNotAtAllAndDecay) {
  // Chloroplasts, energy, .mkchlr and .rmchlr; then chloroplasts, energy and .chlr.
  for (const Reals& row : {Reals{0, 3000, 160, 0, 159.5225, 2968, 160},
                           {0, 131, 160, 0, 0, 131, 0},
                           {1000, 3000, 10, -90, 1099.636, 2980, 1100},
                           {31000, 3000, 5000, 0, 32000, 2000, 32000},
                           {9000, 3000, 0, 1000, 7999.95, 3000, 8000}}) {
    Lab lab;
    Bot& bot = lab.put();
    bot.chloroplasts = row[0], bot.energy = row[1];
    store(bot, {{kMkchlr, row[2]}, {kRmchlr, row[3]}});
    manage_chloroplasts(lab.state, bot);
    EXPECT_ABOUT({bot.chloroplasts, bot.energy, 1.0 * bot.cells[kChlr]}, {row[4], row[5], row[6]});
    EXPECT_THAT(cells_of(bot, {kMkchlr, kRmchlr}), ElementsAre(0, 0));
  }
}

TEST(Metabolism, ShockStrikesABotThatLosesOverHalfAndKeepsOver3000) {
  Lab lab;
  Bot& bot = lab.put();
  for (const auto& [energy, left] : {std::pair{3999, 0}, {4000, 4000}, {3000, 3000}}) {
    bot.remembered_energy = 8000, bot.energy = energy;
    suffer_shock(lab.state, bot);
    EXPECT_EQ(bot.energy, left);
  }
}

TEST(Metabolism, BuoyancyAndTheTimerStayInRange) {
  Lab lab;
  Bot& bot = lab.put();
  store(bot, {{kSetboy, 24000}, {kTimer, 32000}});
  lab.run();
  EXPECT_THAT(cells_of(bot, {kSetboy, kRdboy, kTimer}), ElementsAre(0, 24000, -32000));
  store(bot, {{kSetboy, 24000}});
  lab.run();
  EXPECT_THAT(cells_of(bot, {kRdboy, kTimer}), ElementsAre(32000, -31999));
}

TEST(Death, AStarvedBotLeavesACorpseThatDecaysIntoShots) {
  Lab lab({{"corpses", true}, {"decay_amount", 75.0}, {"decay_delay", 3.0}, {"decay_type", 3.0}});
  Bot& bot = lab.put();
  bot.energy = 14, bot.body = 12;
  lab.run();
  EXPECT_TRUE(bot.corpse());
  EXPECT_EQ(lab.world.population(Lab::kUs), 0);
  lab.run(3);
  EXPECT_ABOUT(
      {bot.body, lab.state.shots.at(0).charge, 1.0 * lab.state.shots.at(0).type, 1.0 * bot.age},
      {4.5, 75, -2, 6});
  lab.run(3);
  EXPECT_ABOUT({bot.body, lab.state.shots.back().charge}, {-3, 4.5});
  lab.run();
  EXPECT_EQ(lab.count(), 0);
}

TEST(Death, AMarkedBotLeavesNoCorpse) {
  Lab lab(Settings{{"corpses", true}});
  Bot& bot = lab.put();
  bot.energy = 0, bot.dead = true;
  lab.run();
  EXPECT_EQ(lab.count(), 0);
}

TEST(Death, AnOversizedBotIsRemovedUnlessLeafyAndPeaceful) {
  Lab lab(Settings{{"max_body", 900.0}});
  lab.put({1000, 1000});
  Bot &leafy = lab.put({3000, 1000}), &killer = lab.put({5000, 1000});
  leafy.chloroplasts = killer.chloroplasts = 500;
  leafy.kills = 5, killer.kills = 6;
  lab.run();
  EXPECT_THAT(lab.state.bots.roster(), ElementsAre(&leafy));
}

TEST(Death, TooMuchDnaInAllCullsTheWeakest) {
  Lab lab;
  std::string dna;
  for (int token = 1; token < 25000; ++token) dna += "1 ";
  const dna::CompiledGenomePtr compiled = lab.genome(dna);
  for (int i = 0; i < 161; ++i) {
    Bot& bot = lab.put({300.0F + 50 * i, 1000});
    give_dna(bot, compiled);
    bot.energy = 3000 - i;
  }
  lab.state.previous_census.bots = 161;
  limit_dna(lab.state);
  EXPECT_EQ(lab.count(), 161 - 27);  // 1500 x 425 / 25000 is 25.5, which rounds to 26
  EXPECT_EQ(lab.state.bots.roster().back()->energy, 3000 - 133);
  limit_dna(lab.state);
  EXPECT_EQ(lab.count(), 161 - 27);
}

TEST(DynamicCosts, TheMultiplierMovesWhileThePopulationRunsAway) {
  for (const Reals& row :
       {Reals{200, 150, 1.00045}, {50, 60, 0.99985}, {200, 250, 1}, {105, 100, 1}}) {
    Lab lab({{"dynamic_costs", true},
             {"dynamic_target", 100.0},
             {"dynamic_upper_percent", 10.0},
             {"dynamic_lower_percent", 20.0}});
    lab.state.previous_census.animals = static_cast<int>(row[0]);
    lab.state.steering.populations.fill(static_cast<int>(row[1]));
    keep_books(lab.state);
    EXPECT_ABOUT({lab.world.carry()}, {row[2]}, 1e-6);
  }
}

TEST(DynamicCosts, CostsAreSuspendedForASmallPopulationButStillCarryOver) {
  Lab lab({{"zero_cost_below", 2.0}, {"restore_cost_above", 2.0}, {"cost_multiplier", 3.0}});
  lab.put();
  lab.run(5);
  EXPECT_ABOUT({lab.bot(0).energy, lab.state.cost_multiplier, lab.world.carry()}, {3000, 0, 3});
  lab.put({3000, 1000});
  lab.put({5000, 1000});
  lab.run(2);
  EXPECT_EQ(lab.state.cost_multiplier, 0);
  lab.run();
  EXPECT_EQ(lab.state.cost_multiplier, 3);
}

}  // namespace
}  // namespace palestra::darwinbots
