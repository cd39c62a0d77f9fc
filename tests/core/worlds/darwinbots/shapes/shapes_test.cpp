#include "core/worlds/darwinbots/shapes/shapes.hpp"

#include "core/base/toml.hpp"
#include "core/worlds/darwinbots/biology/births.hpp"
#include "core/worlds/darwinbots/biology/sunlight.hpp"
#include "core/worlds/darwinbots/dna/bot_files.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/senses/senses.hpp"
#include "core/worlds/darwinbots/shapes/mazes.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

constexpr Shape kSlab = {{2000, 2000}, {1000, 500}};

// A walled field of 16000 x 12000 with no friction, and these shapes.
struct Yard : Lab {
  explicit Yard(const std::vector<Shape>& shapes = {kSlab}, const Settings& more = {})
      : Lab(walled(more)) {
    if (!shapes.empty()) state.shapes.edit([&](std::vector<Shape>& all) { all = shapes; });
  }

  static Settings walled(const Settings& more) {
    Settings settings = {{"field_width", 16000.0},   {"field_height", 12000.0},
                         {"wrap_horizontal", false}, {"wrap_vertical", false},
                         {"z_gravity", 0.0},         {"max_velocity", 60.0}};
    for (const auto& [name, value] : more.all()) settings.set(name, value);
    return settings;
  }

  // Where a bot ends up, its damping, and its cells .hit, .hitup, .hitdn, .hitdx and .hitsx.
  Reals push(Vec at, Vec velocity = {}) {
    Bot& bot = put(at);
    bot.velocity = velocity;
    const Vec damping = meet_shapes(state, bot);
    Reals outcome = {bot.position.x, bot.position.y, damping.x, damping.y};
    for (const int value : cells_of(bot, {kHit, kHitup, kHitdn, kHitdx, kHitsx}))
      outcome.push_back(value);
    return outcome;
  }

  // A shot's position and velocity after its step; nothing if it is gone.
  Reals step(Vec at, Vec previous, Vec velocity) {
    Shot& shot = add_shot(state, put({9000, 9000}), kWasteShot, at, velocity);
    shot.previous = previous;
    shot.range = 10;
    fly_shots(state);
    if (state.shots.empty()) return {};
    const Shot after = std::exchange(state.shots, {})[0];
    return {after.position.x, after.position.y, after.velocity.x, after.velocity.y};
  }

  Reals shape(int place) const {
    const Shape& s = state.shapes.all().at(place);
    return {s.corner.x, s.corner.y, s.size.x, s.size.y, s.velocity.x, s.velocity.y};
  }
  int shapes() const { return static_cast<int>(state.shapes.all().size()); }
};

TEST(Shapes, ABotThatSticksOutIsBumpedAndFeelsIt) {
  EXPECT_ABOUT(Yard().push({1950, 2250}, {40, 10}), {1900, 2250, 20, 0, 1, 1, 0, 0, 0});
  EXPECT_ABOUT(Yard().push({1950, 2250}, {-40, 0}), {1900, 2250, -20, 0, 1, 1, 0, 0, 0});
  EXPECT_ABOUT(Yard().push({1900, 2250}, {-40, 0}), {1900, 2250, 0, 0, 0, 0, 0, 0, 0});
  EXPECT_ABOUT(Yard().push({1910, 1920}), {1900, 1920, 0, 0, 1, 1, 0, 0, 0});
  EXPECT_ABOUT(Yard().push({1920, 1920}, {0, 20}), {1920, 1900, 0, 10, 1, 0, 0, 1, 0});
  EXPECT_ABOUT(Yard({Shape{{2000, 1000}, {50, 3000}}}).push({2060, 2250}, {180, 0}),
               {2150, 2250, 90, 0, 1, 0, 1, 0, 0});
}

TEST(Shapes, ABumpSlowsABotAndSetsReftypeIfItSawNothing) {
  for (const int seen : {0, 5}) {
    Yard yard;
    Bot& bot = yard.put({1950, 2250});
    bot.velocity = {40, 10};
    store(bot, {{kEyef, seen}});
    yard.run();
    EXPECT_ABOUT({bot.velocity.x, bot.velocity.y, bot.position.x}, {20, 10, 1920});
    EXPECT_THAT(cells_of(bot, {kReftype, kEdge}), ElementsAre(seen == 0, 0));
  }
}

TEST(Shapes, ABotThatIsInsideIsEjectedButNotTowardsAnEdgeThatTheShapeReaches) {
  EXPECT_ABOUT(Yard().push({2150, 2250}), {1900, 2250, 125, 0, 0, 0, 0, 0, 0});
  EXPECT_ABOUT(Yard().push({2500, 2250}), {2500, 1900, 0, 175, 0, 0, 0, 0, 0});
  EXPECT_ABOUT(Yard({Shape{{0, 2000}, {1000, 500}}}).push({150, 2250}),
               {1100, 2250, -475, 0, 0, 0, 0, 0, 0});
  EXPECT_ABOUT(Yard({Shape{{15000, 2000}, {1000, 500}}}).push({15850, 2250}),
               {14900, 2250, 475, 0, 0, 0, 0, 0, 0});
}

TEST(Shapes, TheSecondOverlapTakesTheOtherAxisAndTheThirdAJump) {
  EXPECT_ABOUT(Yard({kSlab, {{1000, 2050}, {1000, 500}}}).push({1950, 2020}),
               {1900, 1950, 0, 0, 1, 1, 0, 1, 0});
  for (const auto& [cycle, x] : {std::pair{7, 1700.0}, {20, 1900.0}}) {
    Yard yard({kSlab, {{2000, 1500}, {1000, 500}}, {{1000, 1000}, {1000, 3000}}});
    yard.state.cycle = cycle;
    EXPECT_ABOUT(yard.push({2500, 2250}), {x, 1700, 300, 175, 0, 0, 0, 0, 0});
  }
}

TEST(Shapes, TurnOrAbsorbShots) {
  const Vec at = {2010, 2250}, previous = {1970, 2240}, velocity = {40, 10};
  EXPECT_ABOUT(Yard().step(at, previous, velocity), {1970, 2260, -40, 10});
  EXPECT_ABOUT(Yard({kSlab}, {{"shapes_absorb_shots", true}}).step(at, previous, velocity), {});
  EXPECT_ABOUT(Yard({kSlab, kSlab}).step(at, previous, velocity), {2050, 2260, 40, 10});
  EXPECT_ABOUT(Yard().step({2010, 2010}, {1980, 1980}, {30, 30}), {1980, 1980, -30, -30});
  EXPECT_ABOUT(Yard().step({2050, 2250}, {2010, 2250}, {40, 0}), {2090, 2250, 40, 0});
}

TEST(Shapes, HideBotsByTheirTwin) {
  const auto sees = [](Vec from, Vec to, bool blocking = true) {
    Yard yard({kSlab}, {{"shapes_block_sight", blocking}});
    Bot& viewer = yard.put(from);
    yard.put(to);
    viewer.face(bearing(to - from));
    sense(yard.state, viewer);
    return viewer.cells[kEye5] > 0;
  };
  EXPECT_FALSE(sees({2500, 1800}, {2500, 2700}));
  EXPECT_FALSE(sees({2500, 2700}, {2500, 1800}));
  EXPECT_TRUE(sees({2500, 1800}, {2500, 2700}, false));
  EXPECT_TRUE(sees({1800, 2100}, {1800, 2400}));
  EXPECT_FALSE(sees({1500, 2050}, {2050, 1500}));
  EXPECT_TRUE(sees({2950, 2600}, {3050, 2200}));
}

struct SeeingShapes : testing::Test {
  Ints eyes_from(Vec at, float heading = 0, int focus = 0) {
    yard.world.eliminate(Lab::kUs);
    viewer = &yard.put(at);
    viewer->face(heading);
    store(*viewer, {{kFocuseye, focus}});
    sense(yard.state, *viewer);
    return {viewer->cells + kEye1, viewer->cells + kEye9 + 1};
  }
  Ints references() const {
    return cells_of(*viewer, {kEyef, kReftype, kRefxpos, kRefypos, kReffixed});
  }

  Yard yard{{kSlab}, {{"shapes_visible", true}}};
  Bot* viewer = nullptr;
};

TEST_F(SeeingShapes, EyesReadTheNearestPointOrWhereTheirEdgesMeetIt) {
  EXPECT_THAT(eyes_from({1500, 2250}), ElementsAre(0, 10, 11, 12, 12, 12, 11, 10, 0));
  EXPECT_THAT(references(), ElementsAre(12, 1, 2000, 2250, 1));
  EXPECT_THAT(eyes_from({1900, 2250}),
              ElementsAre(2018, 5019, 11342, 19246, 20736, 19246, 11342, 5019, 2018));
  EXPECT_THAT(eyes_from({1500, 2250}, 0.3F), ElementsAre(0, 0, 0, 10, 12, 12, 12, 12, 11));
  EXPECT_THAT(references(), ElementsAre(12, 1, 2000, 2142, 1));
  EXPECT_THAT(eyes_from({1500, 2400}, -0.25F), ElementsAre(11, 12, 12, 12, 12, 0, 0, 0, 0));
  EXPECT_THAT(references(), ElementsAre(12, 1, 1978, 2568, 1));
  EXPECT_EQ(eyes_from({560, 2250})[4], 1);
  EXPECT_EQ(eyes_from({550, 2250}), Ints(kEyes));
  EXPECT_EQ(eyes_from({700, 700}, 5.5F)[4], 1);
}

TEST_F(SeeingShapes, OnlyEyeFiveFindsThePosition) {
  eyes_from({1500, 2250}, 0, 1);
  EXPECT_THAT(references(), ElementsAre(12, 1, 2000, 2250, 1));
  eyes_from({1500, 2250}, 0, -1);
  EXPECT_THAT(references(), ElementsAre(12, 1, 0, 0, 1));
}

TEST_F(SeeingShapes, ABotThatReadsHigherStaysTheTarget) {
  yard.state.rules.shapes_block_sight = false;
  yard.put({2050, 2250}, Lab::kThem);
  EXPECT_THAT(eyes_from({1500, 2250}), ElementsAre(0, 10, 11, 16, 16, 16, 11, 10, 0));
  EXPECT_THAT(cells_of(*viewer, {kReftype, kRefnrg}), ElementsAre(0, 3000));
}

TEST_F(SeeingShapes, FromInsideEveryEyeIsFullAndTheOldPointStays) {
  EXPECT_EQ(eyes_from({2500, 2250}), Ints(kEyes, 32000));
  EXPECT_THAT(references(), ElementsAre(0, 1, 0, 0, 1));
  eyes_from({1500, 2250});
  yard.state.shift(*viewer, {2500, 2250});
  sense(yard.state, *viewer);
  EXPECT_THAT(references(), ElementsAre(0, 1, 2000, 2250, 1));
}

TEST_F(SeeingShapes, AShapeInFocusReplacesWhatATouchLeftAndTakesNoTie) {
  yard.state.shapes.edit([](std::vector<Shape>& all) { all[0].velocity = {3, 4}; });
  Bot &bot = yard.put({1500, 2250}), &behind = yard.put({1300, 2250});
  feel_touch(bot, behind);
  fill_references(yard.state, bot, behind);
  store(bot, {{kTie, 1}});
  fire_tie(yard.state, bot, sense(yard.state, bot));
  EXPECT_THAT(
      cells_of(bot, {kRefnrg, kReffixed, kRefvelup, kRefveldx, kRefvelscalar, kTie, kNumties}),
      ElementsAre(0, 0, 3, 4, 5, 0, 0));
  EXPECT_EQ(bot.energy, 3000);
}

TEST(Shapes, LeaveNoRoomForAChildBeyondTheirSide) {
  for (const auto& [x, bots] : {std::pair{1850.0F, 1}, {1825.0F, 1}, {1824.0F, 2}}) {
    Yard yard;
    Bot& parent = yard.put({x, 2250});
    store(parent, {{kRepro, 50}});
    ask_for_births(yard.state, parent);
    give_births(yard.state);
    EXPECT_EQ(yard.count(), bots) << x;
  }
}

TEST(Shapes, TakeTheirAreaFromTheLight) {
  const auto shade = [](Yard&& yard) {
    yard.put({9000, 9000}, Lab::kUs, std::sqrt(1e6F / kHalfTurn));
    shine(yard.state);
    return yard.state.sun.shade;
  };
  EXPECT_NEAR(shade(Yard()), 0.005222, 1e-6);
  EXPECT_NEAR(shade(Yard(std::vector<Shape>{})), 0.005208, 1e-6);
  EXPECT_EQ(shade(Yard({}, {{"maze", std::string("polar_ice")}})), 1);
}

TEST(Shapes, OneAboveTheSpeedLimitSpeedsUpAndOneThatLeavesIsSentBack) {
  Yard fast({{kSlab.corner, kSlab.size, {90, 0}}}, {{"shape_drift_vertical", true}});
  fast.run();
  EXPECT_ABOUT(fast.shape(0), {2135, 2000, 1000, 500, 135, 0});
  fast.run();
  EXPECT_ABOUT(fast.shape(0), {2438.75, 2000, 1000, 500, 303.75, 0});

  Yard leaving({{{15990, 0}, {100, 100}, {15, 0}}, {{0, -95}, {100, 100}, {0, -15}}},
               {{"shape_drift_rate", 20.0}});
  leaving.run();
  EXPECT_ABOUT(leaving.shape(0), {16000, 0, 100, 100, -0.2, 0});
  EXPECT_ABOUT(leaving.shape(1), {0, -100, 100, 100, 0, 0.2});
}

TEST(Shapes, DriftWalksOnTheAxesThatAreOnAndStopsWhenSwitchedOff) {
  Yard yard(std::vector<Shape>(1000, {kSlab.corner, kSlab.size, {0, 1}}),
            {{"shape_drift_horizontal", true}, {"shape_drift_rate", 100.0}});
  yard.run();
  double squares = 0;
  for (const Shape& shape : yard.state.shapes.all()) squares += shape.velocity.x * shape.velocity.x;
  // A whole number within 100 times a fraction has a mean square of 100 * 101 / 3 / 3.
  EXPECT_NEAR(squares / 1000, 100 * 101 / 9.0 / 1e4, 0.02);
  Settings settings = yard.setup.world;
  settings.set("shape_drift_horizontal", false);
  yard.world.change(settings);
  for (const Shape& shape : yard.state.shapes.all()) ASSERT_EQ(shape.velocity, (Vec{0, 1}));
}

Yard league_maze(const char* name) {
  return Yard({}, {{"maze", std::string(name)}, {"field_width", 9237.0}, {"field_height", 6928.0}});
}

TEST(Mazes, HaveTheOriginalsShapes) {
  const Yard upright = league_maze("upright_walls"), level = league_maze("level_walls");
  EXPECT_EQ(upright.shapes(), 32);
  const double gap = upright.shape(0)[3];
  EXPECT_ABOUT(upright.shape(0), {550, -100, 50, gap, 0, 0});
  EXPECT_ABOUT(upright.shape(1), {550, gap + 500, 50, 6928 - 400 - gap, 0, 0});
  EXPECT_EQ(level.shapes(), 24);
  EXPECT_ABOUT(level.shape(2), {-100, 1100, level.shape(3)[0] - 500, 50, 0, 0});

  const Yard spiral = league_maze("spiral");
  EXPECT_EQ(spiral.shapes(), 24);
  EXPECT_ABOUT(spiral.shape(0), {0, 500, 8737, 50, 0, 0});
  EXPECT_ABOUT(spiral.shape(1), {500, 6428, 8287, 50, 0, 0});
  EXPECT_ABOUT(spiral.shape(2), {8737, 500, 50, 5928, 0, 0});
  EXPECT_ABOUT(spiral.shape(3), {500, 1000, 50, 5428, 0, 0});

  const Yard board({}, {{"maze", std::string("checkerboard")}});
  EXPECT_EQ(board.shapes(), 35);
  EXPECT_ABOUT(board.shape(0), {900, 1000, 1600, 1600, 0, 0});
  EXPECT_ABOUT(board.shape(1), {900, 3100, 1600, 1600, 0, 0});
  EXPECT_ABOUT(board.shape(34), {13500, 9400, 1600, 1600, 0, 0});
}

TEST(Mazes, PolarIceBreaksUp) {
  Yard yard({}, {{"maze", std::string("polar_ice")}});
  EXPECT_EQ(yard.shapes(), 9);
  EXPECT_ABOUT(yard.shape(8), {4000, 3000, 8000, 6000, 0, 0});
  EXPECT_EQ(yard.state.rules.shape_drift_rate, 20);
  yard.run(5);
  EXPECT_NE(yard.shape(0)[0], yard.shape(1)[0]);
  EXPECT_NE(yard.shape(0)[1], yard.shape(1)[1]);
}

// At 100 a cycle each, they are 400 past each other after 87 cycles, and open for as long again.
TEST(Mazes, ACompactorsJawsCloseOpenAndCloseAgainWithoutDrifting) {
  Yard yard({}, {{"maze", std::string("compactor")},
                 {"shape_drift_rate", 1000.0},
                 {"shape_drift_vertical", true}});
  EXPECT_ABOUT(yard.shape(0), {-999, -1200, 1000, 14400, 100, 0});
  EXPECT_ABOUT(yard.shape(1), {15999, -1200, 1000, 14400, -100, 0});
  yard.run(87 + 1);
  EXPECT_ABOUT(yard.shape(0), {7601, -1200, 1000, 14400, -100, 0});
  yard.run(87 + 1);
  EXPECT_ABOUT(yard.shape(0), {-900, -1200, 1000, 14400, 100, 0});
  EXPECT_ABOUT(yard.shape(1), {15900, -1200, 1000, 14400, -100, 0});
}

TEST(Mazes, RandomShapesLieInTheFieldAndFollowTheirOwnSeed) {
  const Yard yard({}, {{"random_shapes", 200.0}});
  EXPECT_EQ(yard.shapes(), 200);
  for (const Shape& shape : yard.state.shapes.all()) {
    const Box box = shape.box();
    EXPECT_TRUE(box.low.x >= 0 && box.low.y >= 0 && box.high.x < 16000.01 && box.high.y < 12000.01);
    EXPECT_TRUE(shape.size.x <= 3200 && shape.size.y <= 2400);
  }
  EXPECT_NE(Yard({}, {{"random_shapes", 1.0}, {"maze_seed", 2.0}}).shape(0), yard.shape(0));
  EXPECT_EQ(Random(yard.state.random).bits(), Yard().state.random.bits());
}

TEST(Shapes, AreGivenAsFractionsOfTheFieldAndDrawnAsFarAsTheyAreInIt) {
  const Points shapes = {{0.2129042, 0.1708156, 0.617, 0.108}, {-0.5, 0.5, 1, 1, 3, -4}};
  const Yard yard({}, {{"field_width", 9327.0}, {"field_height", 6928.0}, {"shapes", shapes}});
  EXPECT_ABOUT(yard.shape(0), {1985.76, 1183.41, 5754.76, 748.22, 0, 0}, 0.01);
  EXPECT_ABOUT(yard.shape(1), {-4663.5, 3464, 9327, 6928, 3, -4});
  const Scene::Area area = yard.world.scene().areas.back();
  EXPECT_ABOUT({area.x, area.y, area.width, area.height}, {0, 3464, 4663.5, 3464});
}

// Each line of these files has the name of a sample, a key, and the value that the sample gives it.
TEST(Shapes, OfTheOriginalsSampleFilesAreTakenAsTheyStand) {
  const std::string folder = PALESTRA_SOURCE_DIR "/../shared/darwinbots/samples/";
  std::istringstream lines(file_text(folder + "expected.tsv") +
                           file_text(folder + "sets-expected.tsv"));
  std::map<std::string, Settings> worlds;
  std::map<std::string, Points> shapes;
  for (std::string name, key, text; std::getline(lines, name, '\t') &&
                                    std::getline(lines, key, '\t') && std::getline(lines, text);) {
    if (!key.starts_with("world.shape") && !key.starts_with("world.field_")) continue;
    const Value value = parse_toml({name, "value = " + text}).children.at(0).value.value_or(false);
    if (key.starts_with("world.shapes[")) {
      shapes[name].push_back(std::get<Numbers>(value));
    } else {
      worlds[name].set(key.substr(key.find('.') + 1), value);
    }
  }
  if (worlds.empty()) GTEST_SKIP() << "no " << folder;
  EXPECT_GE(shapes.size(), 5);
  for (auto& [name, world] : worlds) {
    SCOPED_TRACE(name);
    world.set("shapes", shapes[name]);
    Yard yard({}, world);
    const double width = world.real("field_width"), height = world.real("field_height");
    ASSERT_EQ(yard.shapes(), shapes[name].size());
    for (int place = 0; place < yard.shapes(); ++place) {
      const Numbers& n = shapes[name][place];
      EXPECT_ABOUT(yard.shape(place),
                   {n[0] * width, n[1] * height, n[2] * width, n[3] * height, n[4], n[5]});
    }
  }
}

TEST(Shapes, ThatMakeNoSenseAreRefusedWithTheCause) {
  const std::pair<Settings, const char*> cases[] = {
      {{{"shapes", Points{{0.1, 0.1, 0.5}}}}, "neither 4 numbers nor 6"},
      {{{"shapes", Points{{0.1, 0.1, 0, 0.5}}}}, "no width or no height"},
      {{{"shapes", Points{{2000, 2000, 1000, 500}}}}, "far larger than the field"},
      {{{"shapes", Points(1001, {0, 0, 1, 1})}}, "1001 shapes"},
      {{{"maze", std::string("upright_walls")}, {"field_width", 3e6}}, "would have 109"},
      {{{"maze", std::string("spiral")}, {"field_width", 1000.0}}, "no room for this maze"},
      {{{"maze", std::string("compactor")}}, "shape_drift_rate, which is 0"},
  };
  for (const auto& refused : cases) {
    EXPECT_THAT([&] { Yard({}, refused.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(refused.second)));
  }
}

TEST(ShapeList, FindsWhatTestingEveryShapeFinds) {
  Random random(1);
  const auto pair = [&](double low, double high) {
    const auto x = static_cast<float>(std::floor(low + (high - low) * random.uniform()));
    return Vec{x, static_cast<float>(std::floor(low + (high - low) * random.uniform()))};
  };
  for (const int count : {0, 1, 64, 65, 300}) {
    std::vector<Shape> shapes(count);
    for (Shape& shape : shapes) shape = {pair(-60, 170), pair(1, random.coin() ? 4 : 90)};
    ShapeList tuned({128, 100}, false), plain({128, 100}, true);
    for (ShapeList* list : {&tuned, &plain}) list->edit([&](auto& all) { all = shapes; });
    for (int trial = 0; trial < 300; ++trial) {
      const Box box = Box::around(pair(-80, 200), static_cast<float>(random.below(12)));
      const auto any = [](const Shape&) { return true; };
      int place = -1;
      do {
        const int expected = plain.find(box, any, place + 1);
        place = tuned.find(box, any, place + 1);
        ASSERT_EQ(place, expected);
      } while (place >= 0);
    }
  }
}

}  // namespace
}  // namespace palestra::darwinbots
