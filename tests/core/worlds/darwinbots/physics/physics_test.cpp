#include "core/worlds/darwinbots/physics/physics.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/passes/passes.hpp"

namespace palestra::darwinbots {
namespace {

// One bot, whose only costs are for thrust and turning.
struct Mover {
  explicit Mover(Settings world = {}) : lab(without_upkeep(std::move(world))) {}

  static Settings without_upkeep(Settings world) {
    world.set("cost.age", 0.0);
    world.set("cost.body_upkeep", 0.0);
    return world;
  }
  void head(float aim) {
    bot.face(aim);
    bot.set_cell(kSetaim, 200 * aim);
  }
  // Runs the two passes of physics, and returns the velocity and what they cost.
  Reals step(const std::vector<std::pair<int, int>>& commands = {}) {
    const float energy = bot.energy;
    store(bot, commands);
    lab.refile();
    apply_forces(lab.state);
    move_bots(lab.state);
    return {bot.velocity.x, bot.velocity.y, energy - bot.energy};
  }

  Lab lab;
  Bot& bot = lab.put();
};

TEST(Physics, ThrustAcceleratesAndFrictionSlows) {
  Mover m;
  for (const Reals& row :
       {Reals{30, 19.8, 1.5, 1019.8, 20}, {30, 38.8, 1.5, 1058.6, 39}, {0, 38, 0, 1096.6, 38}}) {
    EXPECT_ABOUT(m.step({{kUp, row[0]}}), {row[1], 0, row[2]});
    EXPECT_ABOUT({m.bot.position.x, 1.0 * m.bot.cells[kVelup]}, {row[3], row[4]});
  }
}

TEST(Physics, OneCycleOfThrustGivesTheVelocityAndCostOfTheRule) {
  struct Row {
    float aim, mass;
    Vec velocity;
    int command, value;
    Reals expected;
    Ints reported;  // .velup, .veldx, .velsx and .velscalar
  };
  const Row rows[] = {
      {1.57F, 1, {}, kUp, 30, {0.016, -19.8, 1.5}, {20, 0, 0, 20}},
      {0, 1, {}, kDx, 10, {0, 6.6, 0.5}, {0, 7, -7, 7}},
      {1.57F, 1, {}, kSx, 10, {-6.6, -0.005, 0.5}, {0, -7, 7, 7}},
      {0, 5, {}, kUp, 30, {19.8, 0, 7.5}, {20, 0, 0, 20}},
      {0, 5, {}, kUp, 100, {23.76, 0, 9}, {24, 0, 0, 24}},
      {0, 2, {}, kUp, 32000, {29.7, 0, 4.5}, {30, 0, 0, 30}},
      {0, 1, {}, kUp, 1, {0, 0, 0.05}, {0, 0, 0, 0}},
      {0, 1, {10, 0}, kUp, 1, {9.86, 0, 0.05}, {10, 0, 0, 10}},
      {0, 1, {10, 0}, kDx, 1, {9.2, 0, 0.05}, {9, 0, 0, 9}},
      {0, 10, {30, 40}, kUp, 0, {25.2, 33.6, 0}, {25, 34, -34, 42}},
      {0, 1, {170, 0}, kDx, 180, {147.314, 103.434, 9}, {147, 103, -103, 180}},
  };
  for (const Row& row : rows) {
    Mover m;
    m.head(row.aim);
    m.bot.body = 1000 * row.mass;
    m.bot.velocity = row.velocity;
    EXPECT_ABOUT(m.step({{row.command, row.value}}), row.expected);
    EXPECT_EQ(cells_of(m.bot, {kVelup, kVeldx, kVelsx, kVelscalar}), row.reported);
  }
}

TEST(Physics, MotionCellsUseTheNewHeading) {
  Mover m;
  EXPECT_ABOUT(m.step({{kUp, 30}, {kAimsx, 314}}), {19.8, 0, 1.5});
  EXPECT_THAT(cells_of(m.bot, {kAim, kVelup, kVeldx, kUp, kAimsx, kMaxvel}),
              ElementsAre(314, 0, 20, 0, 0, 180));
}

TEST(Physics, ThrustLiftsABotOutOfDebt) {
  Mover m;
  m.bot.energy = -50;
  EXPECT_ABOUT(m.step({{kUp, 30}}), {19.8, 0, -50});
}

TEST(Physics, TurningIsPaidForByTheAngleAsked) {
  // Heading, .aimsx, .aimdx and .setaim; then .aim and the cost.
  for (const Reals& row : {Reals{0, 0, 100, 0, 1156, 0.5},
                           {1, 50, 0, -100, 1156, 1.5},
                           {1, 50, 0, 200, 250, 0.25},
                           {6, 0, 0, 50, 50, 6.813}}) {
    Mover m(Settings{{"cost.turn", 1.0}});
    m.head(row[0]);
    EXPECT_ABOUT(m.step({{kAimsx, row[1]}, {kAimdx, row[2]}, {kSetaim, row[3]}}), {0, 0, row[5]});
    EXPECT_ABOUT({m.bot.aim * 200, 1.0 * m.bot.cells[kAim], 1.0 * m.bot.cells[kSetaim]},
                 {row[4], row[4], row[4]});
  }
}

TEST(Physics, SpinTurnsABotEveryCycleAndTurningCancelsIt) {
  Mover m(Settings{{"z_gravity", 0.0}});
  m.bot.spin = -0.1F;
  m.step();
  EXPECT_EQ(m.bot.cells[kAim], -20);
  m.step();
  EXPECT_EQ(m.bot.cells[kAim], 1216);
  m.head(1);
  m.bot.spin = 0.2F;
  m.step({{kAimdx, 10}});
  EXPECT_ABOUT({1.0 * m.bot.cells[kAim], m.bot.spin}, {230, 0.15});
  m.step({{kAimsx, 10}});
  EXPECT_ABOUT({m.bot.spin}, {0.15});
}

TEST(Physics, CollisionsPushApartAndExchangeVelocity) {
  struct Row {
    double elasticity;
    Vec velocity_a, at_b, velocity_b;
    float mass_b;
    int fixed;       // 1 for a, 2 for b
    Reals expected;  // both positions, then both velocities
  };
  const Row rows[] = {
      {0,
       {10, 0},
       {1100, 1000},
       {-5, 0},
       3,
       0,
       {996.534, 1000, 1101.155, 1000, -1.1375, 0, -1.2875, 0}},
      {0, {}, {1060, 1080}, {}, 3, 0, {994, 992, 1066, 1088, 0, 0, 0, 0}},
      {0, {10, 4}, {1100, 1000}, {}, 1, 2, {997.689, 1000, 1102.311, 1000, 0.1003, 4, 0, 0}},
      {0, {20, 0}, {1100, 1000}, {10, 0}, 1, 0, {997.689, 1000, 1102.311, 1000, 10.1, 0, 19.9, 0}},
      {0.5, {10, 0}, {1100, 1000}, {}, 1, 0, {993.097, 1000, 1106.903, 1000, 2.575, 0, 7.425, 0}},
      {0, {30, 40}, {1060, 1080}, {}, 1, 1, {998.613, 998.151, 1061.387, 1081.849, 30, 40, 1, 1}},
      {0, {10, 0}, {1000, 1000}, {}, 1, 0, {1000, 1000, 1000, 1000, 10, 0, 0, 0}},
  };
  for (const Row& row : rows) {
    Lab lab(Settings{{"elasticity", row.elasticity}});
    Bot &a = lab.put({1000, 1000}, Lab::kUs, 60), &b = lab.put(row.at_b, Lab::kUs, 60);
    a.velocity = row.velocity_a, b.velocity = row.velocity_b, b.mass = row.mass_b;
    a.fixed = row.fixed == 1, b.fixed = row.fixed == 2;
    begin_collisions(lab.state);
    collide_with_later_bots(lab.state, a);
    EXPECT_ABOUT({a.position.x, a.position.y, b.position.x, b.position.y, a.velocity.x,
                  a.velocity.y, b.velocity.x, b.velocity.y},
                 row.expected);
  }
}

TEST(Physics, ALoneBotWrapsToASetLine) {
  for (const auto& [from, to] : {std::pair<Vec, Vec>{{9140, 3000}, {151, 3000}},
                                 {{90, 3000}, {9086, 3000}},
                                 {{120, 3000}, {120, 3000}},
                                 {{90, 140}, {9086, 6777}}}) {
    Lab lab;
    Bot& bot = lab.put(from);
    meet_borders(lab.state, bot);
    EXPECT_ABOUT({bot.position.x, bot.position.y, 1.0 * bot.cells[kEdge]}, {to.x, to.y, 0});
  }
}

TEST(Physics, AMultibotWrapsWithItsPartnersAndAnyOtherBotAlone) {
  for (const Reals& row : {Reals{9140, 8800, 1, 471, 2881, 131, 2981},
                           {9150, 8850, 1, 431, 2881, 131, 2981},
                           {9150, 8850, 0, 151, 3000, 8850, 3100}}) {
    Lab lab;
    Bot &bot = lab.put({static_cast<float>(row[0]), 3000}),
        &partner = lab.put({static_cast<float>(row[1]), 3100}, Lab::kUs, 80);
    lab.tie(bot, partner, 7, row[2] != 0);
    meet_borders(lab.state, bot);
    EXPECT_ABOUT({bot.position.x, bot.position.y, partner.position.x, partner.position.y},
                 {row.begin() + 3, row.end()});
    EXPECT_EQ(bot.saved_position, bot.position);
  }
}

TEST(Physics, AWallPutsABotBackAndDampsItWithoutABounce) {
  Mover m(Settings{{"wrap_horizontal", false}});
  m.bot.position = {60, 3000}, m.bot.velocity = {-40, 0};
  EXPECT_ABOUT(m.step(), {-37.2, 0, 0});
  EXPECT_ABOUT({m.bot.position.x, 1.0 * m.bot.cells[kEdge]}, {62.8, 1});
}

TEST(Physics, DragTakesAtMostNearlyAllTheSpeed) {
  Mover thick({{"density", 1e-7}, {"viscosity", 5e-4}, {"z_gravity", 0.0}});
  thick.bot.velocity = {40, 0};
  EXPECT_ABOUT(thick.step(), {0.4, 0, 0});
  EXPECT_ABOUT({thick.bot.added_mass}, {0.2094}, 1e-4);
  // The loss is 0.8 pi times the coefficient, at Reynolds numbers from 100 to 8 million.
  for (const auto& [reynolds, coefficient] : {std::pair{1e2, 1.185455},
                                              {3.25e5, 0.330761},
                                              {4e5, 0.09},
                                              {1.2e6, 0.131768},
                                              {8e6, 0.255}}) {
    Mover thin({{"density", 1e-7}, {"viscosity", 8e-4 / reynolds}, {"z_gravity", 0.0}});
    thin.bot.velocity = {40, 0};
    EXPECT_ABOUT(thin.step(), {40 - 0.8 * maths::kPi * coefficient, 0, 0});
  }
}

TEST(Physics, GravityPullsDownButInAPondABuoyantBotRises) {
  Settings world = {{"y_gravity", 2.0}, {"z_gravity", 0.0}, {"wrap_vertical", false}};
  for (const Reals& row : {Reals{0, 0.9, 2, 0},
                           {1, 0.8, 2, 0.8 * 2 / 0.66 * 0.05},
                           {1, 0.9, -2, 0.9 * 2 / 0.66 * 0.05}}) {
    world.set("pond_mode", row[0] != 0);
    Mover m(world);
    m.bot.buoyancy = row[1];
    EXPECT_ABOUT(m.step(), {0, row[2], row[3]});
  }
}

TEST(Physics, PlanetEatersAttractByTheInverseSquare) {
  Mover m({{"planet_eaters", true}, {"planet_eaters_g", 1e6}, {"z_gravity", 0.0}});
  Bot& other = m.lab.put({1500, 1000});
  other.mass = 2, other.body = 2000;
  EXPECT_ABOUT(m.step(), {8, 0, 0});
  EXPECT_ABOUT({other.velocity.x}, {-4});
}

TEST(Physics, BrownianMotionPushesByAQuarterOfItsStrengthOnAverage) {
  Mover m({{"brownian_motion", 8.0}, {"z_gravity", 0.0}, {"zero_momentum", true}});
  double total = 0;
  for (int cycle = 0; cycle < 1000; ++cycle) {
    const Vec from = m.bot.position;
    ASSERT_TRUE(about(m.step(), {0, 0, 0}));
    total += length(m.bot.position - from);
  }
  EXPECT_NEAR(total / 1000, 2, 0.15);
  EXPECT_NE(m.bot.spin, 0);
}

TEST(Geometry, DirectionAndBearingAreGoodToSinglePrecision) {
  for (int step = -13000; step <= 13000; step += 7) {
    const float angle = step * 0.001F;
    const Vec exact = {static_cast<float>(std::cos(double{angle})),
                       static_cast<float>(-std::sin(double{angle}))};
    ASSERT_LT(longer_side(direction(angle) - exact), 4e-7) << angle;
    ASSERT_NEAR(bearing(exact * 300), std::atan2(-double{exact.y}, double{exact.x}), 4e-7) << angle;
  }
}

}  // namespace
}  // namespace palestra::darwinbots
