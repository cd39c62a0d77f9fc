#include <set>

#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/senses/senses.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

constexpr Vec kViewer = {3000, 3000};

Ints eyes_of(const Bot& bot) { return {bot.cells + kEye1, bot.cells + kEye9 + 1}; }

struct View {
  float aim;
  std::vector<std::pair<int, int>> settings;
  std::vector<Reals> others;  // offsets, and perhaps a radius
  Ints eyes;
  int target;  // its place among the others, from 1
};

const View kViews[] = {
    {0, {}, {{550, 0}}, {0, 0, 0, 16, 16, 16, 0, 0, 0}, 1},
    {0, {}, {{1640, 0}}, {0, 0, 0, 0, 1, 0, 0, 0, 0}, 1},
    {0, {}, {{1641, 0}}, Ints(9), 0},
    {0, {}, {{200, 0}}, {0, 32000, 32000, 32000, 32000, 32000, 32000, 32000, 0}, 1},
    {0, {}, {{201, 0}}, {0, 17137, 17137, 17137, 17137, 17137, 17137, 17137, 0}, 1},
    {0, {}, {{800, -460}}, {4, 4, 4, 0, 0, 0, 0, 0, 0}, 0},
    {0, {{kFocuseye, -3}}, {{800, -460}}, {4, 4, 4, 0, 0, 0, 0, 0, 0}, 1},
    {1.57F, {}, {{0, -800}}, {0, 0, 0, 6, 6, 6, 0, 0, 0}, 1},
    {1.57F, {}, {{0, 800}}, Ints(9), 0},
    {0, {}, {{420, 0, 190}}, {0, 0, 106, 106, 106, 106, 106, 0, 0}, 1},
    {0, {}, {{550, 0}, {1000, 0, 400}}, {0, 0, 8, 16, 16, 16, 8, 0, 0}, 1},
    {0, {{kEye5width, 1221}}, {{-300, 0}}, {0, 0, 0, 0, 2, 0, 0, 0, 0}, 1},
    {0, {{kEye5width, 1221}}, {{-550, 0}}, Ints(9), 0},
    {0, {{kEye5width, -30}}, {{550, 0}}, {0, 0, 0, 16, 35, 16, 0, 0, 0}, 1},
    {0, {{kEye5width, -30}}, {{2000, 0}}, {0, 0, 0, 0, 1, 0, 0, 0, 0}, 1},
    {0, {{kEye5width, -30}, {kEye1width, 30}}, {{2000, 0}}, Ints(9), 0},
    {0, {{kEye5dir, -314}}, {{0, 550}}, {0, 0, 0, 0, 16, 0, 0, 0, 0}, 1},
    {0, {}, {{1400, 0}, {1600, 0}}, {0, 0, 0, 0, 1, 0, 0, 0, 0}, 2},
    {0, {}, {{1400, 0}, {1640, 0}}, {0, 0, 0, 0, 1, 0, 0, 0, 0}, 1},
    {0, {}, {{150, 0}, {120, 0}}, Ints(9, 32000), 1},
    {0, {}, {{0, 0}}, Ints(9), 0},
    {4.71F, {}, {{0, 0}}, {0, 0, 0, 0, 32000, 0, 0, 0, 0}, 1},
};

TEST(Sight, EyesGiveTheValuesAndTargetOfTheRule) {
  for (const View& view : kViews) {
    SCOPED_TRACE(&view - kViews);
    Lab lab;
    Bot& viewer = lab.put(kViewer);
    viewer.face(view.aim);
    store(viewer, view.settings);
    for (const Reals& other : view.others) {
      lab.put(kViewer + Vec{static_cast<float>(other[0]), static_cast<float>(other[1])}, Lab::kThem,
              other.size() > 2 ? other[2] : 100);
    }
    const Bot* seen = look(lab.state, viewer);
    EXPECT_EQ(eyes_of(viewer), view.eyes);
    EXPECT_EQ(viewer.cells[kEyef], view.eyes[4 + viewer.cells[kFocuseye]]);
    EXPECT_EQ(seen != nullptr ? seen->slot : 0, view.target);
  }
}

TEST(Sight, NarrowEyesSeeFurther) {
  for (const Reals& row : {Reals{0, 10, 1440},
                           {1256, 10, 1440},
                           {35, 20.03, 1190.47},
                           {300, 95.94, 626.84},
                           {1221, 359.79, 151.08},
                           {1222, 0.08, 150.79},
                           {-20, 4.27, 1745.03},
                           {-34, 0.26, 2719.93},
                           {-35, 359.97, 151.08},
                           {-400, 255.41, 274.68}}) {
    EyeSettings settings{};
    settings.widths[0] = static_cast<Cell>(row[0]);
    const Optics optics(settings, 0, 0);
    const Eye eye = Gaze{{}, {1, 0}, 1, optics}.eye(Optics::kFocus);
    EXPECT_ABOUT({std::atan2(eye.sin_half, eye.cos_half) * 360 / maths::kPi, eye.range},
                 {row[1], row[2]}, 0.006);
  }
}

TEST(Sight, IsShorterAtNightAndDeepInAPond) {
  const auto value = [](bool day, bool pond) {
    Lab lab({{"pond_mode", pond}, {"pond_gradient", 4.0}, {"field_height", 6828.0}});
    lab.state.sun.day = day;
    Bot& viewer = lab.put(kViewer);
    lab.put({3550, 3000});
    look(lab.state, viewer);
    return viewer.cells[kEye5];
  };
  EXPECT_EQ(value(false, false), 10);
  EXPECT_EQ(value(true, true), 6);  // a strength of 3 / 1.5^4
}

TEST(Sight, DoesNotCrossAJoinedEdge) {
  Lab lab;
  Bot& viewer = lab.put({9000, 3000});
  lab.put({200, 3000});
  look(lab.state, viewer);
  EXPECT_EQ(eyes_of(viewer), Ints(9));
}

TEST(Sight, TheFocusEyeWrapsAboveAndMirrorsBelow) {
  for (const auto& [focus, eye] : {std::pair{0, 5}, {-4, 1}, {4, 9}, {5, 1}, {-5, 2}, {-13, 1}}) {
    Lab lab;
    Bot& viewer = lab.put(kViewer);
    const Bot& other =
        lab.put(kViewer + direction((5 - eye) * kHalfTurn / 18) * 900, Lab::kThem, 10);
    store(viewer, {{kFocuseye, focus}});
    EXPECT_EQ(look(lab.state, viewer), &other) << focus;
  }
}

struct References : testing::Test {
  Lab lab;
  Bot &viewer = lab.put(kViewer), &other = lab.put({3550, 3000}, Lab::kThem);
};

TEST_F(References, VelocityIsRelativeToTheViewersOwnCells) {
  viewer.face(1.57F);
  store(viewer, {{kVelup, 10}});
  other.velocity = {30, -40};
  fill_references(lab.state, viewer, other);
  EXPECT_THAT(cells_of(viewer, {kRefvelup, kRefveldn, kRefveldx, kRefvelsx, kRefvelscalar}),
              ElementsAre(30, -30, 30, 0, 42));
}

TEST_F(References, OthersSeeTheSignatureWhateverItsCellsHold) {
  lab.teach(other,
            "cond *.eye5 0 > *.eyef 330 < *.eye5 *.eye1 != start 10 .up store .up inc -1 .shoot "
            "store 7 1 add store "
            "5 .setaim store 1 .tie store 9 .strvenom store stop end");
  EXPECT_THAT(Ints(other.cells + kMyup, other.cells + kMyvenom + 1),
              ElementsAre(2, 0, 0, 0, 0, 0, 1, 3, 2, 0, 1));
  store(other, {{kMyeye, 99}});
  fill_references(lab.state, viewer, other);
  EXPECT_THAT(cells_of(viewer, {kRefup, kRefdn, kRefshoot, kRefeye, kReftie}),
              ElementsAre(2, 0, 1, 3, 2));
}

TEST_F(References, AmountsAreRealButPlaceAimAndMessagesComeFromCells) {
  other.shell = 20.5F, other.kills = 3, other.fixed = other.multibot = true;
  store(other,
        {{kXpos, 1}, {kYpos, 2}, {kAim, 3}, {kPoison, 4}, {kVenom, 5}, {kOut10, 6}, {kNrg, 7}});
  fill_references(lab.state, viewer, other);
  EXPECT_THAT(cells_of(viewer, {kRefxpos, kRefypos, kRefaim, kRefpoison, kRefvenom, kIn10}),
              ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(
      cells_of(viewer, {kRefnrg, kRefbody, kRefshell, kRefage, kRefkills, kReffixed, kRefmulti}),
      ElementsAre(3000, 1000, 20, 5, 3, 1, 1));
  erase_senses(viewer);
  EXPECT_EQ(std::count(viewer.cells + kMemval, viewer.cells + 1001, 0), 1001 - kMemval);
}

TEST_F(References, MemlocMustBeAnAddress) {
  store(other, {{kNrg, 2500}, {1, 9}, {1000, 9}});
  for (const auto& [address, value] : {std::pair{0, 0}, {1001, 0}, {310, 2500}}) {
    store(viewer, {{kMemloc, address}});
    fill_references(lab.state, viewer, other);
    EXPECT_EQ(viewer.cells[kMemval], value);
  }
}

TEST(Fudging, BlursWhatIsReadFromRivalsInAContest) {
  using Sets = std::vector<std::set<int>>;
  const auto readings = [](double level, int lineage, double cycles) {
    Lab lab({{"fudge_level", level}}, {{"cycles", cycles}});
    Bot &viewer = lab.put(), &other = lab.put({1300, 1000}, lineage);
    lab.teach(other, "*.eye1 *.eye2 *.eye3");
    store(other, {{kOut1, 50}, {kTout1, 50}});
    Sets seen(4);
    for (int trial = 0; trial < 40; ++trial) {
      fill_references(lab.state, viewer, other);
      read_partner(lab.state, viewer, other);
      const Ints values =
          cells_of(viewer, {kRefeye, kReftie, kIn1, kIn2, kTrefeye, kTrefup, kTin1, kTin2});
      for (int i = 0; i < 8; ++i) seen[i % 4].insert(values[i]);
    }
    return seen;
  };
  const Sets exact = {{3}, {0}, {50}, {0}};
  EXPECT_EQ(readings(1, Lab::kThem, 0), (Sets{{2, 4}, {0}, {50}, {0}}));
  EXPECT_EQ(readings(2, Lab::kThem, 0), (Sets{{2, 4}, {1, 2}, {49, 51}, {0}}));
  EXPECT_EQ(readings(2, Lab::kUs, 0), exact);
  EXPECT_EQ(readings(2, Lab::kPlants, 0), exact);
  EXPECT_EQ(readings(2, Lab::kThem, 100), exact);
}

TEST(Touch, SetsTheCellOfTheSideTouched) {
  struct Row {
    float aim;
    Vec offset;
    int side;
  };
  for (const Row& row : {Row{0, {0, 200}, kHitdx},
                         {0, {0, -200}, kHitsx},
                         {0, {-200, 0}, kHitdn},
                         {0, {100, 100}, kHitdx},
                         {0, {100, -100}, kHitup},
                         {1.57F, {200, 0}, kHitdx}}) {
    Lab lab;
    Bot& bot = lab.put(kViewer);
    bot.face(row.aim);
    feel_touch(bot, lab.put(kViewer + row.offset));
    for (const int address : {kHit, kHitup, kHitdn, kHitdx, kHitsx})
      EXPECT_EQ(bot.cells[address], address == kHit || address == row.side);
  }
}

TEST(Touch, AShotIsTastedClockwiseFromTheHeading) {
  for (const Ints& row :
       {Ints{200, 20, kShup, 20}, {200, -20, kShup, 1236}, {0, -200, kShsx, 942}}) {
    Lab lab;
    Bot& bot = lab.put(kViewer);
    Shot shot;
    shot.type = kTakeEnergy;
    shot.previous = kViewer + Vec{1.0F * row[0], 1.0F * row[1]};
    taste(bot, shot);
    EXPECT_THAT(cells_of(bot, {row[2], kShang, kShflav}), ElementsAre(-1, row[3], -1));
  }
}

TEST(Senses, ChangesInEnergyRoundHalvesToEven) {
  Lab lab;
  Bot& bot = lab.put();
  bot.remembered_energy = 1000, bot.energy = 1012.5F;
  bot.face(1.4F);
  sense(lab.state, bot);
  EXPECT_THAT(cells_of(bot, {kPleas, kPain, kNrg, kSun}), ElementsAre(12, -12, 1012, 1));
}

TEST(Senses, CoordinatesAreRaisedToZeroAndScaledToFitACell) {
  for (const Reals& row :
       {Reals{9237, 1234.5, 1234, 1234.5}, {9237, -20, 0, 0}, {64000, 50001, 25000, 50001}}) {
    Lab lab(Settings{{"field_width", row[0]}});
    Bot& bot = lab.put({static_cast<float>(row[1]), 1000});
    sense(lab.state, bot);
    EXPECT_ABOUT({1.0 * bot.cells[kXpos], bot.position.x}, {row[2], row[3]});
  }
}

}  // namespace
}  // namespace palestra::darwinbots
