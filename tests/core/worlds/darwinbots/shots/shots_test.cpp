#include "core/worlds/darwinbots/shots/shots.hpp"
#include "core/worlds/darwinbots/biology/births.hpp"
#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

TEST(Firing, ValueRangeAndPriceFollowTheRule) {
  // .shoot, .shootval, energy and body; then the type, value, range, charge and energy left.
  const Reals rows[] = {
      {-1, 0, 3000, 1000, -1, 220, 11, 440, 2998},
      {-1, 4, 3000, 1000, -1, 220, 11, 440, 2998},
      {-1, -4, 3000, 1000, -1, 220, 11, 440, 2998},
      {-1, 10, 3000, 1000, -1, 510, 11, 440, 2980},
      {-1, 16, 3000, 1000, -1, 660, 11, 440, 2968},
      {-1, -10, 3000, 1000, -1, 220, 25, 1000, 2980},
      {-1, 100, 50, 1000, -1, 1021, 11, 440, 0},
      {-1, 100, 2, 1000, -1, 1241, 11, 440, 0},
      {-6, 20, 3000, 1000, -6, 1694, 11, 440, 2960},
      {-6, -5, 3000, 8, -6, 14, 1.3219, 52.877, 2990},
      {1005, -7, 3000, 1000, 5, -7, 11, 440, 2998},
      {2000, 0, 3000, 1000, -8, 0, 11, 440, 2998},
      {-2, -500, 3000, 1000, -2, 500, 11, 500, 2498},
      {-2, 0, 3050, 1000, -2, 30, 11, 30.5, 3017.5},
  };
  for (const Reals& row : rows) {
    Lab lab;
    Bot& bot = lab.put();
    bot.energy = row[2], bot.combined_body = bot.body = row[3];
    store(bot, {{kShoot, row[0]}, {kShootval, row[1]}});
    fire(lab.state, bot);
    const Shot& shot = lab.state.shots.at(0);
    EXPECT_ABOUT({1.0 * shot.type, 1.0 * shot.value, shot.range, shot.charge, bot.energy},
                 {row.begin() + 4, row.end()});
    EXPECT_EQ(shot.dna, nullptr);
  }
}

struct Shooter : testing::Test {
  const Shot& shoot(int type, int value = 0) {
    store(bot, {{kShoot, type}, {kShootval, value}});
    obey_tie_commands(lab.state, bot);
    fire(lab.state, bot);
    return lab.state.shots.at(lab.state.shots.size() - 1);
  }
  Lab lab;
  Bot& bot = lab.put();
};

TEST_F(Shooter, AnUnknownTypeFiresNothingAndClearsBothCells) {
  store(bot, {{kShoot, -9}, {kShootval, 5}, {kAimshoot, 9}});
  fire(lab.state, bot);
  EXPECT_TRUE(lab.state.shots.empty());
  EXPECT_EQ(bot.energy, 3000);
  EXPECT_THAT(cells_of(bot, {kShoot, kShootval, kAimshoot}), ElementsAre(0, 0, 9));
}

TEST_F(Shooter, AnyTieLowersThePrice) {
  make_birth_tie(lab.state, lab.put({1300, 1000}), bot);
  EXPECT_EQ(shoot(-1).value, 220);
  EXPECT_EQ(bot.energy, 2999);
}

TEST_F(Shooter, RangeFollowsTheLogarithmOfTheBody) {
  for (const float factor : {1.0F, 0.3F, 13.9F}) {
    for (int step = 0; step < 20000; ++step) {
      bot.combined_body = static_cast<float>(10.001 * std::pow(1.0005, step));
      const int reach =
          nearest(static_cast<float>(60 * maths::log(bot.combined_body) * factor + 41));
      ASSERT_EQ(emit(lab.state, bot, kTakeEnergy, 1, factor).range, reach / 40)
          << bot.combined_body;
      lab.state.shots.clear();
    }
  }
}

TEST_F(Shooter, AMultibotShootsHarderAndFurther) {
  for (const float y : {800.0F, 1200.0F}) lab.tie(bot, lab.put({1300, y}), 7, true);
  const Shot& shot = shoot(-1);
  EXPECT_ABOUT({1.0 * shot.value, shot.range, bot.energy}, {620, 13, 2999.333});
}

TEST_F(Shooter, VenomAndWasteComeOutOfTheirStores) {
  bot.venom = 50, bot.waste = 100;
  store(bot, {{kVloc, 3}, {kVenval, 4}});
  const Shot& venom = shoot(-3);
  EXPECT_ABOUT({1.0 * venom.value, 1.0 * venom.target, 1.0 * venom.target_value, bot.venom},
               {2, 3, 4, 47.5});
  EXPECT_EQ(shoot(-4, 500).value, 100);
  EXPECT_ABOUT({bot.waste, bot.permanent_waste, bot.energy}, {1, 1, 2996});
}

TEST_F(Shooter, AimshootOverridesBackshotAndTheMuzzleAllowsForMotion) {
  bot.velocity = {10, 0}, bot.displacement = {6, 0};
  int unscattered = 0;
  for (int trial = 0; trial < 410; ++trial) {
    store(bot, {{kAimshoot, 314}, {kBackshot, 1}});
    const Shot& shot = shoot(-1);
    ASSERT_THAT(cells_of(bot, {kAimshoot, kBackshot}), ElementsAre(0, 0));
    ASSERT_NEAR(bearing(shot.velocity - bot.displacement), -1.57, 0.1001);
    unscattered += bool{about({shot.position.x, shot.position.y, shot.velocity.x, shot.velocity.y},
                              {996.080, 1100, 6.032, 40})};
  }
  EXPECT_NEAR(unscattered, 10, 8);
  store(bot, {{kBackshot, 1}});
  EXPECT_LT(shoot(-1).velocity.x, 6 - 39.7);
}

// A rival far away, whose shots are placed by hand at (1000, 1000).
struct Range : testing::Test {
  Shot& place(int type, int value, float range = 11) {
    Shot& shot = add_shot(lab.state, shooter, type, {1000, 1000}, {40, 0});
    shot.value = static_cast<Cell>(value), shot.range = range,
    shot.charge = type == kEnergyShot ? value : 40 * range;
    return shot;
  }
  // Returns the type, value, charge and range of the answer, if there is one.
  Reals strike(Bot& victim, int type, int value) {
    const Shot shot = place(type, value);
    lab.state.shots.clear();
    hit(lab.state, shot, victim);
    if (lab.state.shots.empty()) return {};
    const Shot& answer = lab.state.shots[0];
    return {1.0 * answer.type, 1.0 * answer.value, answer.charge, answer.range};
  }
  Lab lab;
  Bot& shooter = lab.put({5000, 5000}, Lab::kThem);
};

TEST_F(Range, AShotWeakensOnlyAtTheEndOfItsRange) {
  Bot& victim = lab.put();
  for (const auto& [age, share] :
       {std::pair{0, 1.0}, {5, 0.98654}, {9, 0.92777}, {10, 0.84256}, {11, 0}}) {
    victim.waste = 0;
    place(kWasteShot, 1).age = age;
    fly_shots(lab.state);
    EXPECT_ABOUT({victim.waste}, {share}, 1e-5);
  }
}

TEST_F(Range, AShotLastsItsRangeUnlessItPersistsAndWrapsOrBounces) {
  lab.state.rules.waste_shots_persist = true;
  lab.state.rules.wrap_vertical = false;
  place(kTakeEnergy, 1);
  Shot& lasting = place(kWasteShot, 1);
  lasting.position = {9230, 30}, lasting.velocity = {10, -20};
  for (int cycle = 0; cycle < 11; ++cycle) fly_shots(lab.state);
  EXPECT_EQ(lab.state.shots.size(), 2U);
  fly_shots(lab.state);
  ASSERT_EQ(lab.state.shots.size(), 1U);
  EXPECT_EQ(lab.state.shots[0].position, (Vec{113, 200}));
}

TEST_F(Range, TheLastBotFoundIsHitAtTheSoonestPointUnlessOneIsMetEarly) {
  // The bots' x; then which is hit, and where. A return shot that hits nobody shows the place.
  for (const Reals& row : {Reals{1120, 1130, 1, 1020}, {1104, 1130, 0, 1004}}) {
    const std::array bots = {&lab.put({static_cast<float>(row[0]), 1000}),
                             &lab.put({static_cast<float>(row[1]), 1000})};
    place(kTakeEnergy, 220);
    fly_shots(lab.state);
    EXPECT_ABOUT({bots[0]->energy, bots[1]->energy},
                 row[2] == 0 ? Reals{2802, 3000} : Reals{3000, 2802});
    EXPECT_EQ(lab.state.shots.at(0).previous, (Vec{static_cast<float>(row[3]), 1000}));
    lab.world.eliminate(Lab::kUs);
    lab.state.shots.clear();
  }
  // The first is hit though the second is nearer, and so the second is in the way of the return.
  const Bot &first = lab.put({1104, 1000}), &nearer = lab.put({1102, 1000});
  place(kTakeEnergy, 220);
  fly_shots(lab.state);
  EXPECT_ABOUT({first.energy, nearer.energy}, {2802, 3209});
  lab.world.eliminate(Lab::kUs);

  const Bot& beyond = lab.put({1140, 1000});
  place(kTakeEnergy, 220);
  fly_shots(lab.state);
  EXPECT_EQ(beyond.energy, 3000);
}

TEST_F(Range, ANewbornIsHitByItsParentsShots) {
  store(shooter, {{kRepro, 50}});
  ask_for_births(lab.state, shooter);
  give_births(lab.state);
  lab.refile();
  const Bot& child = *shooter.ties().front().partner;
  add_shot(lab.state, shooter, kWasteShot, child.position, {40, 0});
  fly_shots(lab.state);
  EXPECT_EQ(child.cells[kShflav], kWasteShot);
}

TEST_F(Range, AnEnergyRequestIsAnsweredWithEnergyUnlessPoisonIsStronger) {
  Bot& victim = lab.put();
  victim.poison = 220, victim.displacement = {3, 1};
  EXPECT_ABOUT(strike(victim, -1, 220), {-2, 220, 220, 23});
  EXPECT_EQ(lab.state.shots[0].velocity, (Vec{-36, 2}));
  EXPECT_ABOUT({victim.energy, victim.body}, {2802, 997.8});

  victim.poison = 221;
  EXPECT_ABOUT(strike(victim, -1, 220), {-5, 220, 921, 23});
  EXPECT_ABOUT({victim.poison, victim.energy, victim.body}, {23, 2802, 997.8});
  hit(lab.state, Shot(lab.state.shots[0]), shooter);
  EXPECT_ABOUT({shooter.poisoning.countdown}, {146.826});
}

TEST_F(Range, DrainingABotMarksItAndScoresAKill) {
  Bot& victim = lab.put();
  victim.energy = 100;
  EXPECT_ABOUT(strike(victim, -1, 220), {-2, 100, 100, 23});
  EXPECT_ABOUT({victim.energy, victim.body, 1.0 * victim.dead, 1.0 * shooter.cells[kKills]},
               {0, 999, 1, 1});
}

TEST_F(Range, ABodyRequestMustFirstGetThroughShell) {
  // Shell, energy and body; then the same, the energy returned and whether it is a kill.
  for (const Reals& row : {Reals{30, 3000, 1000, 4.5, 3000, 1000, 0, 0},
                           {10, 3000, 1000, 0, 2938, 975.2, 310, 0},
                           {0, 3000, 20, 0, 2950, 0, 250, 1},
                           {0, 50, 1000, 0, 0, 954, 510, 1}}) {
    Bot& victim = lab.put();
    victim.shell = row[0], victim.energy = row[1], victim.body = row[2], shooter.kills = 0;
    const Reals answer = strike(victim, -6, 510);
    EXPECT_ABOUT({victim.shell, victim.energy, victim.body, answer.empty() ? 0 : answer[2],
                  1.0 * shooter.kills},
                 {row.begin() + 3, row.end()});
    EXPECT_EQ(victim.cells[kShell], row[0] == 30 ? 4 : 0);
  }
}

TEST_F(Range, ACorpseYieldsFourfoldAndTakesNoEnergy) {
  Bot& corpse = lab.put();
  lab.make_corpse(corpse);
  EXPECT_ABOUT(strike(corpse, -6, 510), {-2, 2040, 2040, 23});
  strike(corpse, -2, 220);
  EXPECT_ABOUT({corpse.body, corpse.energy}, {796, 0});
}

TEST_F(Range, FeedingCanBeScaledOrFixed) {
  lab.state.rules.shot_energy_proportion = 0.5F;
  EXPECT_ABOUT(strike(lab.put(), -1, 220), {-2, 110, 110, 23});
  lab.state.rules.shot_energy_proportional = false;
  EXPECT_ABOUT(strike(lab.put(), -1, 220), {-2, 200, 200, 23});
}

TEST_F(Range, EnergyBeyondTheCapBecomesBody) {
  Bot &hungry = lab.put(), &full = lab.put();
  full.energy = 31900;
  strike(hungry, -2, 220);
  strike(full, -2, 220);
  EXPECT_ABOUT({hungry.energy, hungry.body, hungry.waste, full.energy, full.body},
               {3209, 1000.88, 2.2, 32000, 1011.78});
}

TEST_F(Range, VenomMustGetThroughShellAndIsAbsorbedByKin) {
  Bot &armoured = lab.put(), &thin = lab.put(), &lineage = lab.put({1000, 1000}, Lab::kThem);
  armoured.shell = 100, thin.shell = 20;
  for (Bot* victim : {&armoured, &thin, &lineage}) strike(*victim, -3, 50);
  EXPECT_ABOUT({armoured.shell, 1.0 * armoured.cells[kShell], 1.0 * armoured.paralysis.on()},
               {37.5, 38, 0});
  EXPECT_ABOUT({thin.shell, thin.paralysis.countdown, lineage.venom, 1.0 * lineage.paralysis.on()},
               {0, 34, 50, 0});
}

TEST_F(Range, ATargetCellWrapsAndIsNeverDelgene) {
  for (const auto& [target, address] : {std::pair{1007, 7}, {1340, 0}, {2000, 1000}}) {
    afflict(lab.state, shooter.paralysis, 1, target, 1);
    EXPECT_EQ(shooter.paralysis.target, address);
  }
  for (int trial = 0; trial < 5000; ++trial) {
    afflict(lab.state, shooter.paralysis, 1, 0, 1);
    ASSERT_TRUE(is_address(shooter.paralysis.target) && shooter.paralysis.target != kDelgene);
  }
}

TEST_F(Range, EnoughPoisonStopsAMemoryShot) {
  Bot &weak = lab.put(), &strong = lab.put();
  weak.poison = 219, strong.poison = 300;
  EXPECT_ABOUT(strike(weak, 50, 9), {});
  strike(weak, kDelgene, 9);
  EXPECT_ABOUT(strike(strong, 50, 9), {-5, 220, 481, 12});
  EXPECT_THAT((Ints{weak.cells[50], weak.cells[kDelgene], strong.cells[50]}), ElementsAre(9, 0, 0));
  EXPECT_ABOUT({strong.poison, strong.waste}, {102, 22});
}

struct Viruses : testing::Test {
  // Its third gene has ten tokens.
  Viruses() { lab.teach(maker, "start stop start stop cond 1 2 > start 1 2 3 4 stop"); }
  void launch(int strength) {
    store(maker, {{kMkvirus, 3}, {kVshoot, strength}});
    lab.state.shots.clear();
    for (int cycle = 0; cycle < 20; ++cycle) {
      ASSERT_TRUE(lab.state.shots.empty());
      handle_viruses(lab.state, maker);
      ASSERT_EQ(maker.cells[kVtimer], cycle == 0 || cycle == 19 ? 0 : 20 - cycle);
    }
  }
  Lab lab;
  Bot& maker = lab.put();
};

TEST_F(Viruses, TakeTwoCyclesATokenAndArePaidForTwice) {
  for (const Reals& row : {Reals{25, 500, 23, 54}, {-7, 20, 11, 6}, {2000, 32000, 1011, 3604}}) {
    maker.energy = 3000;
    launch(static_cast<int>(row[0]));
    EXPECT_ABOUT({lab.state.shots.at(0).charge, lab.state.shots.at(0).range, 3000 - maker.energy},
                 {row[1], row[2], row[3]});
    EXPECT_THAT(cells_of(maker, {kMkvirus, kVshoot}), ElementsAre(0, 0));
  }
}

TEST_F(Viruses, InfectUnlessSlimeOrImmunityStopsThem) {
  launch(25);
  for (const Reals& row : {Reals{40, 0, 7.391, 1}, {32, 0, 0, 11}, {32, 1, 32, 1}}) {
    Bot& victim = lab.put({2000, 2000}, Lab::kThem);
    victim.slime = row[0], victim.traits.virus_immune = row[1] != 0;
    hit(lab.state, lab.state.shots.at(0), victim);
    EXPECT_ABOUT({victim.slime, 1.0 * victim.cells[kDnalen]}, {row[2], row[3]});
    EXPECT_EQ(victim.cold->mutations, row[3] > 1);
  }
}

TEST_F(Viruses, ChloroplastsAreLostInsteadOfMakingOne) {
  maker.chloroplasts = 500;
  store(maker, {{kMkvirus, 3}});
  handle_viruses(lab.state, maker);
  EXPECT_ABOUT({maker.chloroplasts, 1.0 * maker.virus_timer, 1.0 * maker.cells[kMkvirus]},
               {0, 0, 3});
}

TEST_F(Viruses, DelgeneRemovesAGeneThatExists) {
  lab.teach(maker, "cond start 1 else 2 stop 3 start 4 stop end");
  for (const Ints& row : {Ints{-1, -1, 3}, {4, 0, 3}, {2, 0, 2}}) {
    store(maker, {{kDelgene, row[0]}});
    handle_viruses(lab.state, maker);
    EXPECT_THAT(cells_of(maker, {kDelgene, kGenes}), ElementsAre(row[1], row[2]));
  }
  EXPECT_TRUE(std::ranges::equal(maker.dna->genome().code(),
                                 lab.genome("cond start 1 3 start 4 stop")->genome().code()));
}

}  // namespace
}  // namespace palestra::darwinbots
