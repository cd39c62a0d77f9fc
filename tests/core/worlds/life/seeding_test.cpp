#include <algorithm>
#include <set>

#include "core/worlds/life/layout.hpp"
#include "core/worlds/life/support.hpp"

namespace palestra::life {
namespace {

Cells seeded(RoundSpec spec, std::uint64_t seed = 1) {
  spec.seed = seed;
  return seed_cells(setup_of(spec));
}

std::int64_t cells_of(const Cells& cells, int colour) {
  return std::count(cells.all.begin(), cells.all.end(), cell_of(colour));
}

// A pattern of two cells, in opposite corners.
std::string spanning(int width, int height) {
  return "o" + std::to_string(height - 1) + "$" + std::to_string(width - 1) + "bo!";
}

TEST(LifeTiling, TilesCoverTheBoardOnceAndHoldTheSmallest) {
  for (int count = 1; count <= kMostColours; ++count) {
    const Size size{97, 61};
    const Tiling tiling(size, count);
    const std::vector<Box> tiles = tiling.cut({0, 0, size});
    ASSERT_EQ(std::ssize(tiles), count);
    std::int64_t area = 0;
    for (const Box& tile : tiles) {
      area += tile.size.area();
      EXPECT_TRUE(tile.size.holds(tiling.smallest()));
      EXPECT_TRUE(size.holds({tile.right(), tile.bottom()}));
      EXPECT_NEAR(tile.size.area(), 97.0 * 61 / count, tile.size.width + tile.size.height + 1);
      const auto meets = [&](const Box& other) { return other.meets(tile); };
      EXPECT_EQ(std::count_if(tiles.begin(), tiles.end(), meets), 1);
    }
    EXPECT_EQ(area, size.area());
  }
}

TEST(LifeSeeding, AtFixesTheTopLeftCellAndLeavesThePatternUnturned) {
  const RoundSpec spec = on_board(
      8, 4, {fixed("a", kGlider, 1, 1), loose("b", "2o!", {{"at", Points{{6, 3}, {0, 0}}}})});
  for (int seed = 0; seed < 4; ++seed) {
    EXPECT_EQ(seeded(spec, seed), drawn("BB....../..A...../...A..../.AAA..BB"));
  }
}

TEST(LifeSeeding, APatternComesInAllEightPosesAndInEitherHalf) {
  std::set<std::string> poses;
  int on_the_left = 0;
  for (int seed = 0; seed < 200; ++seed) {
    const Cells cells = seeded(on_board(40, 20, {loose("a", kGlider), loose("b", kBlock)}), seed);
    ASSERT_EQ(cells_of(cells, 0), 5);
    poses.insert(testing::PrintToString(shape_of(cells, cell_of(0))));
    const auto half = [&](int colour) {
      return (std::find(cells.all.begin(), cells.all.end(), cell_of(colour)) - cells.all.begin()) %
             40 / 20;
    };
    ASSERT_NE(half(0), half(1));
    on_the_left += half(0) == 0;
  }
  EXPECT_EQ(poses.size(), 8);
  EXPECT_NEAR(on_the_left, 100, 28);
}

TEST(LifeSeeding, APatternLeavesAQuarterOfTheSpareRoomOnEachSide) {
  std::set<std::ptrdiff_t> columns;
  for (int seed = 0; seed < 100; ++seed) {
    const Cells cells = seeded(on_board(9, 1, {loose("a", "o!")}), seed);
    columns.insert(std::find(cells.all.begin(), cells.all.end(), cell_of(0)) - cells.all.begin());
  }
  EXPECT_THAT(columns, testing::ElementsAre(2, 3, 4, 5, 6));
}

TEST(LifeSeeding, TheSeedSettlesACellThatTwoFixedPatternsClaim) {
  const RoundSpec spec = on_board(1, 1, {fixed("a", "o!", 0, 0), fixed("b", "o!", 0, 0)});
  std::int64_t first = 0;
  for (int seed = 0; seed < 200; ++seed) first += cells_of(seeded(spec, seed), 0);
  EXPECT_NEAR(first, 100, 28);
}

TEST(LifeSeeding, APatternIsTurnedOnlyInWaysThatFit) {
  for (int seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(seeded(on_board(1, 4, {loose("a", "4o!")}), seed), drawn("A/A/A/A"));
  }
}

TEST(LifeSeeding, NoCellIsLostAmongCopiesEntriesAndFixedPatterns) {
  const RoundSpec spec = on_board(
      60, 50,
      {loose("a", kGlider, {{"count", std::int64_t{5}}}), loose("a", kBlock),
       fixed("b", "9o$9o$9o$9o!", 10, 10), loose("c", kRPentomino), soup("d", {{"soup", 1.0}})});
  for (int seed = 0; seed < 100; ++seed) {
    const Cells cells = seeded(spec, seed);
    EXPECT_EQ(cells_of(cells, 0), 29);
    EXPECT_EQ(cells_of(cells, 1), 36);
    EXPECT_EQ(cells_of(cells, 2), 5);
    EXPECT_EQ(cells.at(8, 8), 0);
  }
}

TEST(LifeSeeding, ASoupFillsItsRegionToItsDensity) {
  // Four standard errors are 400, and 240 for the thin soup.
  EXPECT_NEAR(cells_of(seeded(on_board(200, 200, {soup("a")})), 0), 20000, 400);
  const Cells duel =
      seeded(on_board(400, 200, {soup("a", {{"soup", 0.1}}), soup("b", {{"soup", 1.0}})}));
  EXPECT_NEAR(cells_of(duel, 0), 4000, 240);
  EXPECT_EQ(cells_of(duel, 1), 40000);
  EXPECT_EQ(cells_of(seeded(on_board(15, 15, {soup("a", {{"soup", 1.0}})})), 0), 225);
}

TEST(LifeSeeding, ABoardLeftOpenSuitsThePatterns) {
  const auto size = [](const RoundSpec& spec) { return board_size(setup_of(spec)).text(); };
  const SpeciesEntry small = loose("a", kGlider), large = loose("b", spanning(400, 30));
  EXPECT_EQ(size(on_board(0, 0, {small, soup("b")})), "128 x 128");
  // Two regions of 400 * 1.5 + 16, rounded up to a multiple of 64.
  EXPECT_EQ(size(on_board(0, 0, {small, large})), "1280 x 1280");
  EXPECT_EQ(size(on_board(0, 0, {fixed("a", kGlider, 300, 5)})), "320 x 320");
  EXPECT_EQ(size(on_board(20, 0, {small, soup("b")})), "20 x 128");
  EXPECT_EQ(size(on_board(0, 40, {small, large})), "832 x 40");
  EXPECT_EQ(size(on_board(0, 0, {small, loose("b", spanning(4000, 4000))})), "8192 x 8192");
}

TEST(LifeChecks, RefusesWhatMakesNoSenseInLife) {
  const auto with = [](Settings world, Settings contest) {
    return RoundSpec{"", std::move(world), std::move(contest), {soup("a"), soup("b")}};
  };
  const auto alone = [](SpeciesEntry entry) { return on_board(20, 20, {std::move(entry)}); };
  RoundSpec crowd;
  for (int i = 0; i <= kMostColours; ++i) crowd.species.push_back(soup(std::to_string(i)));
  const std::pair<RoundSpec, const char*> cases[] = {
      {with({{"rule", std::string("B2-a/S12")}}, {}), "world.rule: error: the rule 'B2-a/S12'"},
      {with({{"rule", std::string("B3/S23:T9,9")}}, {}), "set width, height and wrap"},
      {with({{"width", std::int64_t{16385}}}, {}), "from 0 to 16384"},
      {with({}, {{"round_cap_decider", std::string("energy")}}), "give population or growth"},
      {crowd, "a round would have 21 species"},
      {alone(soup("a", {{"plant", true}})), "it has no plants"},
      {alone(soup("a", {{"soup", 0.0}})), "has no cells"},
      {alone(soup("a", {{"at", Points{{1, 1}}}})), "species.at: error: 'a' is a soup"},
      {alone(soup("a", {{"count", std::int64_t{2}}})), "species.count: error: 'a' is a soup"},
      {alone(loose("a", kBlock, {{"soup", 0.3}})), "both a pattern and a soup"},
      {alone(fixed("a", kBlock, 1.5, 2)), "not two whole numbers"},
      {alone(loose("a", kBlock, {{"at", Points{{1, 2, 0}}}})), "not two whole numbers"},
      {alone(loose("a", kBlock, {{"at", Points(1001, {1, 2})}})), "at most 1000"},
      {alone(loose("a", kBlock, {{"at", Points(101, {1, 2})}})), "more cells than the board"},
      {alone(fixed("a", kBlock, 19, 0)),
       "'a' is 2 x 2 and runs over the edge of a board of 20 x 20"},
      {alone(loose("a", kBlock, {{"count", std::int64_t{101}}})), "does not fit its share"},
      {on_board(1, 1, {soup("a"), soup("b")}), "'a' does not fit its share of a board of 1 x 1"},
      {on_board(2, 0, {loose("a", kGlider)}), "at most 2 x 8192; set world.width = 64, or more"},
      {on_board(0, 0, {loose("a", spanning(5000, 5000)), soup("b")}),
       "set world.width = 10048 and world.height = 10048"},
      {on_board(0, 0, {loose("a", spanning(9000, 9000)), soup("b")}), "fewer or smaller patterns"},
  };
  for (const auto& refused : cases) {
    EXPECT_THAT(refusal([&] { setup_of(refused.first); }), HasSubstr(refused.second));
  }
}

TEST(LifeChecks, WarnsOfAnotherRuleAnotherGridAndSharedCells) {
  const auto advice = [](const RoundSpec& spec) {
    const RoundSetup setup = setup_of(spec);
    Diagnostics warnings;
    world_type().advise(spec.species[0].source, setup.species[0].founders[0], setup, warnings);
    return warnings.empty() ? "" : describe(warnings[0], "warning");
  };
  const auto made_for = [](const std::string& rule) {
    return on_board(30, 20, {loose("a", "#C\nx = 3, y = 1, rule = " + rule + "\n3o!")});
  };
  EXPECT_THAT(advice(made_for("23/36")),
              HasSubstr("a.rle:2: warning: the pattern was made for B36/S23"));
  EXPECT_THAT(advice(made_for("B3/S23:T30,20")), HasSubstr("made for the grid 'T30,20'"));
  EXPECT_EQ(advice(made_for("23/3:P30,20")), "");
  const SpeciesEntry glider = fixed("a", kGlider, 5, 5);
  EXPECT_THAT(advice(on_board(30, 20, {glider, fixed("b", kBlock, 7, 7)})), HasSubstr("at [5, 5]"));
  EXPECT_EQ(advice(on_board(30, 20, {glider, fixed("b", kBlock, 4, 5)})), "");
}

}  // namespace
}  // namespace palestra::life
