#include "core/worlds/darwinbots/ties/ties.hpp"
#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/passes/passes.hpp"

namespace palestra::darwinbots {
namespace {

Ints ports_of(const Bot& bot) {
  Ints ports;
  for (const TieEnd& end : bot.ties()) ports.push_back(end.port);
  return ports;
}

struct Ties : testing::Test {
  Bot& partner(Vec at = {1300, 1000}, bool hard = false, int port = 7, int lineage = Lab::kUs) {
    Bot& other = lab.put(at, lineage);
    lab.tie(a, other, port, hard);
    return other;
  }
  void command(const std::vector<std::pair<int, int>>& values) {
    store(a, values);
    obey_tie_commands(lab.state, a);
  }
  void attempt(Bot& target) {
    store(a, {{kTie, 7}});
    fire_tie(lab.state, a, &target);
  }
  Lab lab;
  Bot& a = lab.put();
};

TEST_F(Ties, TheMakerChoosesItsPortAndTheReceiverCounts) {
  Bot& target = lab.put({1300, 1000});
  lab.tie(target, lab.put({1300, 700}));
  lab.tie(target, lab.put({1300, 1300}));
  attempt(target);
  EXPECT_EQ(a.energy, 2999);
  EXPECT_THAT(cells_of(a, {kTiepres, kNumties, kTie, kTrefnrg}), ElementsAre(7, 1, 0, 3000));
  EXPECT_THAT(cells_of(target, {kTiepres, kNumties}), ElementsAre(3, 3));
  EXPECT_THAT(ports_of(target), ElementsAre(7, 7, 3));
}

TEST_F(Ties, AnAttemptJustTooFarIsPaidForAndOneBeyondReachIsNot) {
  a.radius = 60;
  for (const Reals& row : {Reals{540, 1, 1, 0}, {541, 0, 2, 0}, {601, 0, 0, 2}}) {
    Bot& target = lab.put({1000 + static_cast<float>(row[0]), 1000}, Lab::kThem, 60);
    a.energy = 3000, target.slime = 2;
    attempt(target);
    EXPECT_ABOUT({1.0 * a.tie_count, 3000 - a.energy, target.slime}, {row[1], row[2], row[3]});
    remove_bot(lab.state, target);
  }
}

TEST_F(Ties, SlimeStopsATieByChanceAndRubsOff) {
  Bot& target = lab.put({1300, 1000});
  int failures = 0;
  for (int trial = 0; trial < 9100; ++trial) {
    target.slime = 50;
    attempt(target);
    ASSERT_EQ(target.slime, 30);
    failures += a.tie_count == 0;
    if (a.tie_count > 0) remove_tie(a, 0);
  }
  EXPECT_NEAR(failures, 4800, 150);
}

TEST_F(Ties, ABotHasAtMostNineAndNoneIfTheyAreDisabled) {
  for (int i = 0; i < 10; ++i) partner();
  EXPECT_EQ(a.tie_count, 9);
  lab.state.rules.disable_ties = true;
  lab.tie(lab.bot(1), lab.bot(2));
  EXPECT_EQ(lab.bot(1).tie_count, 1);
}

TEST_F(Ties, WithNothingInSightABotTiesToWhatItTouchedAndANewbornNotToItsParent) {
  Bot &parent = lab.put({700, 1000}), &bumped = lab.put({1000, 1200});
  make_birth_tie(lab.state, parent, a);
  a.age = 0;
  store(a, {{kTie, 7}});
  fire_tie(lab.state, a, nullptr);
  EXPECT_EQ(a.ties().back().port, 1);
  a.touched = &bumped;
  store(a, {{kTie, 7}});
  fire_tie(lab.state, a, nullptr);
  EXPECT_EQ(a.ties().back().partner, &bumped);
}

TEST_F(Ties, HardenAfter19CyclesWhileABirthTieGoesAfter99) {
  const Bot& other = lab.put({1300, 1000});
  Bot& parent = lab.put({5000, 5000});
  store(a, {{kTie, 7}});
  store(parent, {{kRepro, 50}});
  lab.run(1 + 18);
  EXPECT_THAT((Ints{a.cells[kMulti], other.cells[kMulti]}), ElementsAre(0, 0));
  lab.run();
  EXPECT_THAT((Ints{a.cells[kMulti], other.cells[kMulti]}), ElementsAre(1, 1));
  lab.run(98 - 19);
  EXPECT_THAT(cells_of(parent, {kNumties, kMulti}), ElementsAre(1, 0));
  lab.run();
  EXPECT_EQ(parent.tie_count, 0);
}

TEST(Deltie, RemovesItsPortButSkipsTheEndAfterEach) {
  // The ports, of which the last is in .tiepres unless the first is deleted; .deltie; what is left.
  const std::tuple<Ints, int, Ints, int> rows[] = {
      {{4, 5, 6}, 6, {4, 5}, 5}, {{4, 5}, 4, {5}, 0}, {{7, 7, 7}, 7, {7}, 0}};
  for (const auto& [ports, deleted, left, present] : rows) {
    Lab lab;
    Bot& a = lab.put();
    for (const int port : ports) lab.tie(a, lab.put({1300, 1000}), port);
    store(a, {{kDeltie, deleted}, {kTiepres, deleted}});
    obey_tie_commands(lab.state, a);
    EXPECT_EQ(ports_of(a), left);
    EXPECT_EQ(a.cells[kTiepres], present);
    EXPECT_EQ(lab.bot(2).tie_count, 1);
  }
}

TEST_F(Ties, PullLikeDampedSpringsBeyondTheirSlackAndBreakIfOverstretched) {
  for (const Reals& row :
       {Reals{0, 1400, 1, 1}, {1, 1400, 5, 1}, {1, 1320, 0, 1}, {0, 2201, 0, 0}}) {
    Bot& other = partner({1300, 1000}, row[0] != 0);
    other.position.x = row[1], a.velocity = {-10, 0}, a.impulse = {};
    pull_ties(a);
    EXPECT_ABOUT({a.impulse.x, a.impulse.y, 1.0 * a.tie_count}, {row[2], 0, row[3]});
    remove_bot(lab.state, other);
  }
}

TEST_F(Ties, ALockedEndTwistsBothBotsAndSetsTheSpin) {
  // The partner's place and the lock; then the impulse and the spin, which was 0.01.
  for (const Reals& row : {Reals{1300, 1000, 0.5, 0, 1.2382, -0.41273},
                           {1300, 1000, 0.08, 0, 0, 0.01},
                           {1000, 700, 0, -4.4506, 0, 0.785398}}) {
    Bot& other = partner({static_cast<float>(row[0]), static_cast<float>(row[1])}, true);
    a.ties()[0].locked_angle = row[2], a.impulse = {}, a.spin = 0.01F;
    twist_ties(a);
    EXPECT_ABOUT({a.impulse.x, a.impulse.y, a.spin, -other.impulse.x, -other.impulse.y},
                 {row[3], row[4], row[5], row[3], row[4]}, 1e-4);
    remove_bot(lab.state, other);
  }
}

TEST_F(Ties, TieangRunsClockwiseAndTieang1Anticlockwise) {
  for (const Ints& row : {Ints{700, -314, 314}, {1300, 314, 942}}) {
    Bot& other = partner({1000, 1.0F * row[0]}, true);
    command({});
    report_tie(a);
    EXPECT_THAT(cells_of(a, {kTieang, kTieang1, kTielen, kTielen1}),
                ElementsAre(row[1], row[2], 100, 100));
    remove_bot(lab.state, other);
  }
}

TEST_F(Ties, HardOnesAreShapedAtBothEnds) {
  const TieEnd& far = partner({1300, 1000}, true).ties()[0];
  const TieEnd& own = a.ties()[0];
  for (const Reals& row :
       {Reals{20, 0.05, 0.1}, {-100, 0.25, 0.5}, {-5, 0.0025, 0.005}, {250, 0.125, 0.25}}) {
    command({{kStifftie, row[0]}});
    EXPECT_ABOUT({own.stiffness, own.damping, far.stiffness, far.damping},
                 {row[1], row[2], row[1], row[2]}, 1e-6);
  }
  command({{kFixlen, -50}, {kFixang, 1356}});
  EXPECT_ABOUT({own.rest_length, far.rest_length, own.locked_angle}, {250, 250, 0.5});
  command({{kFixang, -1}, {kTielen1, 10}});
  EXPECT_ABOUT({1.0 * own.locked, own.rest_length, 1.0 * a.cells[kFixang]}, {0, 250, 32000});
  lab.teach(a, "start -30 .tielen1 store -200 .tieang1 store");
  run_dna(lab.state);
  command({});
  EXPECT_ABOUT({1.0 * own.locked, own.locked_angle, far.rest_length}, {1, 2 * maths::kPi - 1, 170});
}

TEST_F(Ties, TheMakerOfAMultibotSharesEnergyUpToItsBody) {
  Bot& other = partner({1300, 1000}, true);
  for (const Reals& row : {Reals{50, 1000, 500, 5000, 1495, 4500},
                           {200, 1000, 500, 300, 1297, 0},
                           {150, 3000, 5000, 1000, 1990, 2000}}) {
    a.energy = row[1], a.body = row[2], other.energy = row[3];
    command({{kSharenrg, row[0]}});
    EXPECT_ABOUT({a.energy, other.energy, 1.0 * a.kills}, {row[4], row[5], 0});
  }
  store(other, {{kSharenrg, 90}});
  obey_tie_commands(lab.state, other);
  a.multibot = false;
  command({{kSharenrg, 90}});
  EXPECT_ABOUT({a.energy, other.energy}, {1990, 2000});
}

TEST_F(Ties, OtherStoresAreSharedUpTo99PercentAndChloroplastsOnlyWithRelatives) {
  Bot& other = partner({1300, 1000}, true);
  a.shell = other.shell = a.slime = a.waste = a.chloroplasts = 100;
  command({{kShareshell, 100}, {kShareslime, 10}, {kSharewaste, 20}, {kSharechlr, 30}});
  EXPECT_ABOUT({a.shell, other.shell, other.slime, other.waste, other.chloroplasts},
               {198, 2, 90, 80, 70});
  EXPECT_EQ(other.cells[kShell], 2);
  lab.teach(other, "1 2 3 4 5");
  command({{kSharechlr, 50}});
  EXPECT_ABOUT({other.chloroplasts, 1.0 * a.sharing_delay}, {70, 8});
}

TEST_F(Ties, EnergyIsTakenUpToALimitAndTheCutCarriesToTheNextEnd) {
  Bot& first = partner();
  a.energy = 1000, a.body = 500, first.energy = 10000;
  command({{kTieloc, -1}, {kTieval, -5000}});
  EXPECT_ABOUT({a.energy, a.body, a.waste, first.energy}, {3100, 587, 30, 7000});

  a.energy = 1000, a.body = 500, a.waste = 0, first.energy = 400;
  command({{kTieloc, -1}, {kTieval, -5000}});
  EXPECT_ABOUT({a.energy, a.body, a.waste, first.energy, 1.0 * a.cells[kKills]},
               {1280, 511.6, 4, 0, 1});

  const Bot& second = partner({1000, 1300});
  first.energy = 400;
  command({{kTieloc, -1}, {kTieval, -5000}});
  EXPECT_EQ(second.energy, 2600);
}

TEST_F(Ties, PoisonDefeatsATakerOfAnotherSpecies) {
  Bot& enemy = partner({1300, 1000}, false, 7, Lab::kThem);
  enemy.energy = 5000, enemy.poison = 250;
  command({{kTieloc, -1}, {kTieval, -1000}});
  EXPECT_ABOUT({enemy.energy, 1.0 * a.poisoning.on()}, {4000, 0});
  enemy.poison = 251;
  command({{kTieloc, -1}, {kTieval, -1000}});
  EXPECT_ABOUT({enemy.energy, a.poisoning.countdown, enemy.poison}, {4000, 250, 1});
}

TEST_F(Ties, BodyWasteAndVenomGoThroughWhateverTheShell) {
  Bot& other = partner();
  a.energy = 1000, a.body = 500, other.shell = 500;
  command({{kTieloc, -6}, {kTieval, -1000}});
  EXPECT_ABOUT({a.energy, a.body, a.waste, other.body}, {1009, 796.1, 3, 700});
  command({{kTieloc, -4}, {kTieval, 50}});
  EXPECT_ABOUT({a.waste, a.permanent_waste, other.waste}, {0, 0.03, 2.97});
  other.venom = 500;
  command({{kTieloc, -3}, {kTieval, -500}});
  command({{kTieloc, -3}, {kTieval, 40}, {kVloc, 50}});
  EXPECT_ABOUT({a.venom, other.venom, other.paralysis.countdown, 1.0 * other.paralysis.target},
               {60, 400, 40, 50});
}

TEST_F(Ties, WritingNeedsTienum) {
  const Bot& other = partner();
  store(a, {{kTieloc, 50}, {kTieval, 9}});
  lab.run();
  EXPECT_THAT((Ints{other.cells[50], a.cells[kTieloc], a.cells[kTieval]}), ElementsAre(0, 50, 9));
  store(a, {{kTienum, 7}});
  lab.run();
  EXPECT_THAT((Ints{other.cells[50], a.cells[kTieloc], a.cells[kTieval]}), ElementsAre(9, 0, 0));
}

TEST_F(Ties, CommandsStoredWithoutATieWaitForOne) {
  const Bot& other = lab.put({1300, 1000});
  store(a, {{kTie, 7}, {kTienum, 7}, {kTieloc, -1}, {kTieval, -1000}});
  lab.run();
  EXPECT_EQ(other.cells[kNrg], 3000);
  lab.run();
  EXPECT_EQ(other.cells[kNrg], 2000);
  EXPECT_THAT(cells_of(a, {kTienum, kTieloc, kTieval}), ElementsAre(0, 0, 0));
}

TEST_F(Ties, ReadingGivesThePartnersStateAndAnEmptyPortClearsAllButItsShell) {
  Bot& other = partner();
  a.face(kHalfTurn / 2);
  other.velocity = {10, -20}, other.age = 40, other.energy = 32000, other.shell = 8;
  store(a, {{kVelup, 5}, {kTmemloc, 50}});
  store(other, {{50, 1}, {kTout3, 2}, {kVelup, 3}, {kVelsx, 4}, {kVelscalar, 5}});
  read_through_tie(lab.state, a);
  const Ints copied = {kTmemval, kTin3, kTrefvelyourup, kTrefvelyoursx, kTrefvelscalar, kTrefshell};
  EXPECT_THAT(cells_of(a, {kTrefvelmyup, kTrefvelmydx, kTrefage, kTrefnrg}),
              ElementsAre(15, 10, 41, 3000));
  EXPECT_THAT(cells_of(a, copied), ElementsAre(1, 2, 3, 4, 5, 8));
  store(a, {{kReadtie, 3}});
  read_through_tie(lab.state, a);
  EXPECT_THAT(cells_of(a, copied), ElementsAre(0, 0, 0, 0, 0, 8));
}

TEST(Loners, DieAfterAbout200CyclesUnlessInAMultibotOfTheirOwnKind) {
  const Settings settings = {{"must_be_multibot", true},
                             {"at", Points{{1000, 1000, 0}, {1300, 1000, 0}, {5000, 5000, 0}}}};
  Lab lab(RoundSpec{"f1",
                    {{"default_plant", false}},
                    {},
                    {species("social", "cond *.robage 0 = start 1 .tie store", settings)}});
  lab.run(200);
  EXPECT_EQ(lab.count(), 3);
  lab.run();
  EXPECT_EQ(lab.count(), 2);
  lab.run(100);
  EXPECT_EQ(lab.count(), 2);
}

}  // namespace
}  // namespace palestra::darwinbots
