#include "core/worlds/darwinbots/biology/seeding.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"

namespace palestra::darwinbots {
namespace {

RoundSpec lone_founder(const std::string& dna, Settings settings = {}) {
  settings.set("at", Points{{4000, 3000, 3.14}});
  return {"f1",
          {{"default_plant", false}, {"min_plant_units", 0.0}, {"moving_sun", false}},
          {},
          {species("lone", dna, settings)}};
}

TEST(Cycle, FoundersReadZerosUntilTheyHaveSensed) {
  Lab lab(lone_founder(
      "start *.nrg 51 store *.body 52 store *.robage 53 store *.light 54 store *.aim 55 store"));
  const Bot& bot = lab.bot(0);
  EXPECT_ABOUT({bot.aim, bot.body, bot.radius}, {3.14, 1000, 114.279});
  EXPECT_THAT(cells_of(bot, {kSetaim, kAim, kFixang}), ElementsAre(628, 0, 0));
  lab.run();
  EXPECT_THAT(cells_of(bot, {51, 52, 53, 54, 55}), ElementsAre(0, 0, 0, 0, 0));
  lab.run();
  EXPECT_THAT(cells_of(bot, {51, 52, 53, 54, 55}), ElementsAre(3000, 1000, 1, 32000, 628));
}

TEST(Cycle, AnIdleFounderPaysNoAgeCostAtFirstAndFeelsAllItHasAsGain) {
  Lab lab(lone_founder(""));
  const Bot& bot = lab.bot(0);
  lab.run();
  EXPECT_ABOUT({bot.energy}, {2999.990});
  EXPECT_THAT(cells_of(bot, {kPleas, kPain, kBodgain, kMass}), ElementsAre(3000, -3000, 1000, 1));
  lab.run();
  EXPECT_ABOUT({bot.energy}, {2999.970});
  EXPECT_THAT(cells_of(bot, {kPleas, kPain, kBodgain}), ElementsAre(0, 0, 0));
  lab.run();
  EXPECT_ABOUT({bot.energy}, {2999.950});
}

TEST(Cycle, SlimeIsMadeAfterUpkeepAndFadesFromTheNextCycle) {
  Lab lab(lone_founder("cond *.robage 0 = start 100 .mkslime store"));
  lab.run();
  EXPECT_ABOUT({lab.bot(0).energy}, {2979.950 - 0.004});  // the condition is paid for too
  EXPECT_THAT(cells_of(lab.bot(0), {kSlime, kWaste}), ElementsAre(100, 10));
  lab.run();
  EXPECT_EQ(lab.bot(0).cells[kSlime], 98);
}

TEST(Cycle, NewShellShowsInTheMassACycleLate) {
  Lab lab;
  Bot& bot = lab.put();
  bot.shell = 400;
  store(bot, {{kMkshell, 100}});
  lab.run();
  EXPECT_THAT(cells_of(bot, {kShell, kMass}), ElementsAre(500, 3));
  lab.run();
  EXPECT_EQ(bot.cells[kMass], 4);
}

TEST(Cycle, SunlightShowsInAPlantsCellsACycleLate) {
  Lab lab(lone_founder("", {{"plant", true}}));
  const Bot& plant = lab.bot(0);
  EXPECT_ABOUT({plant.radius}, {114.279});
  lab.run();
  EXPECT_THAT(cells_of(plant, {kNrg, kLight, kMass}), ElementsAre(3000, 32000, 15841));
  EXPECT_ABOUT({plant.energy, plant.body}, {3026.937, 1002.695});
  lab.run();
  EXPECT_THAT(cells_of(plant, {kNrg, kPleas, kLight}), ElementsAre(3027, 27, 31890));
  EXPECT_ABOUT({plant.energy}, {3053.863});
}

TEST(Cycle, ARepopulatedPlantHasItsFullRadiusAndATimerOfZero) {
  Lab lab;
  add_plant(lab.state, Lab::kPlants);
  lab.refile();
  EXPECT_ABOUT({lab.bot(0).radius}, {264.639});
  EXPECT_EQ(lab.bot(0).cells[kTimer], 0);
  EXPECT_NE(lab.bot(0).thrust_facing, lab.bot(0).facing);
}

TEST(Cycle, NobodyStarvesBeforeTheDeathCheck) {
  Lab lab;
  Bot& saved = lab.put();
  saved.energy = 0.005F;
  store(saved, {{kFdbody, 50}});
  lab.put({5000, 5000}).energy = 0.51F;
  lab.run();
  EXPECT_ABOUT({saved.energy, saved.body}, {49.985, 995});
  EXPECT_EQ(lab.count(), 1);
  EXPECT_EQ(saved.cells[kTotalbots], 2);
}

TEST(Cycle, AGapIsFilledByTheNextNewBotButNotByThatCyclesChildren) {
  Lab lab;
  lab.put({1000, 1000}).energy = 0;
  lab.put({3000, 1000});
  store(lab.put({5000, 1000}), {{kRepro, 50}});
  lab.run();
  EXPECT_THAT((Ints{lab.bot(0).slot, lab.bot(1).slot, lab.bot(2).slot}), ElementsAre(1, 2, 3));
  EXPECT_EQ(lab.bot(2).age, 0);
  const Bot& next = lab.put({7000, 1000});
  EXPECT_EQ(&lab.bot(0), &next);
  EXPECT_EQ(next.serial, lab.bot(3).serial + 1);
}

TEST(Cycle, AnEarlierBotIsSeenAfterItHasAged) {
  Lab lab;
  Bot &earlier = lab.put(), &later = lab.put({1500, 1000});
  earlier.age = later.age = 7;
  store(later, {{kSetaim, 628}});
  lab.run();
  EXPECT_EQ(earlier.cells[kRefage], 7);
  EXPECT_EQ(later.cells[kRefage], 8);
}

TEST(Cycle, AMemoryShotOverridesWhatTheDnaHasJustStored) {
  Lab lab;
  Bot &runner = lab.put(), &shooter = lab.put({5000, 5000});
  lab.teach(runner, "start 10 .up store");
  add_shot(lab.state, shooter, kUp, runner.position, {40, 0}).range = 11;
  lab.run();
  EXPECT_EQ(runner.velocity, Vec{});
  lab.run();
  EXPECT_ABOUT({runner.velocity.x}, {6.6});
}

TEST(Cycle, ChildrenAreCountedFromTheNextCensus) {
  Lab lab;
  for (int i = 0; i < 10; ++i) {
    Bot& bot = lab.put({1000, 500.0F + 600 * i});
    lab.teach(bot, "start *.totalbots 50 store");
    if (i < 2) store(bot, {{kRepro, 50}});
  }
  lab.run(2);
  EXPECT_THAT((Ints{lab.bot(0).cells[50], lab.bot(11).cells[50]}), ElementsAre(10, 0));
  lab.run();
  EXPECT_THAT((Ints{lab.bot(0).cells[50], lab.bot(11).cells[50]}), ElementsAre(12, 12));
}

TEST(Cycle, ThrustFollowsTheOldHeadingAndShotsTheNew) {
  Lab lab;
  Bot& bot = lab.put();
  store(bot, {{kUp, 40}, {kAimsx, 314}, {kShoot, -1}});
  lab.run();
  EXPECT_ABOUT({bot.velocity.x, bot.velocity.y}, {26.4, 0});
  EXPECT_ABOUT({bearing(lab.state.shots.at(0).velocity)}, {1.57}, 0.1001);
}

TEST(Cycle, DnaPaysForItsComparisonsAndStores) {
  Lab lab;
  lab.teach(lab.put(), "cond 1 1 = 2 2 = 3 3 = start 1 50 store 2 51 store stop");
  lab.world.begin_cycle();
  EXPECT_ABOUT({3000 - lab.bot(0).energy}, {0.092});
}

TEST(Cycle, EachSpeciesFlagDisablesWhatItNames) {
  const auto outcome = [](const char* flag) {
    Lab lab({}, {}, {{flag, true}});
    Bot& bot = lab.put();
    lab.put({1900, 1000}, Lab::kThem);
    lab.teach(bot, "start 1 50 store 10 .up store 50 .repro store 10 .mkchlr store");
    lab.run();
    return Ints{bot.cells[50], bot.cells[kEye5] > 0, bot.velocity.x > 0, lab.count() - 2,
                bot.cells[kChlr] > 0};
  };
  EXPECT_THAT(outcome("die_on_foul"), ElementsAre(1, 1, 1, 1, 1));
  EXPECT_THAT(outcome("dna_disabled"), ElementsAre(0, 0, 0, 0, 0));
  EXPECT_THAT(outcome("blind"), ElementsAre(1, 0, 1, 1, 1));
  EXPECT_THAT(outcome("movement_disabled"), ElementsAre(1, 1, 0, 1, 1));
  EXPECT_THAT(outcome("sterile"), ElementsAre(1, 1, 1, 0, 1));
  EXPECT_THAT(outcome("no_chloroplasts"), ElementsAre(1, 1, 1, 1, 0));
}

TEST(Cycle, AFixedFounderStaysPutEvenIfFixingIsDisabled) {
  RoundSpec spec = lone_founder("start 0 .fixpos store 30 .up store", {{"fixed", true}});
  Lab freed(spec);
  EXPECT_EQ(freed.bot(0).cells[kFixpos], 1);
  freed.run();
  EXPECT_LT(freed.bot(0).position.x, 4000);
  spec.world.set("disable_fixing", true);
  Lab held(spec);
  held.run();
  EXPECT_EQ(held.bot(0).position.x, 4000);
  EXPECT_EQ(held.bot(0).cells[kFixed], 1);
}

}  // namespace
}  // namespace palestra::darwinbots
