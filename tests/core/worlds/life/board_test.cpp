#include "core/worlds/life/plain_board.hpp"
#include "core/worlds/life/skipping_board.hpp"
#include "core/worlds/life/support.hpp"
#include "support/vector_targets.hpp"

namespace palestra::life {
namespace {

template <class Kind = SlicedBoard>
Cells after(int generations, const Cells& cells, const Laws& laws) {
  Kind board(cells, laws);
  for (int i = 0; i < generations; ++i) board.step();
  return board.cells();
}

void expect_step(const std::string& rule, bool wrap, const char* from, const char* to) {
  EXPECT_EQ(after(1, drawn(from), laws_of(rule, wrap, 5)).all, drawn(to).all) << from;
  EXPECT_EQ(after<PlainBoard>(1, drawn(from), laws_of(rule, wrap, 5)).all, drawn(to).all) << from;
}

TEST(LifeBoard, ASurvivorKeepsItsColourAndANewbornTakesItsParents) {
  expect_step("B3/S23", false, ".../ABA/...", ".A./.B./.A.");
  expect_step("B3/S23", false, "E./DD", "ED/DD");
}

TEST(LifeBoard, TheCommonestColourWinsWithoutHalfTheParents) {
  expect_step("B5/S", false, "DBE/C.C/...", ".../.C./...");
}

TEST(LifeBoard, NothingCrossesAClosedEdge) {
  expect_step("B3/S23", false, "...../....A/....A/....A/.....", "...../...../...AA/...../.....");
  expect_step("B3/S23", false, ".AAA./...../...../.....", "..A../..A../...../.....");
}

TEST(LifeBoard, ATorusJoinsEdgesAndCorners) {
  expect_step("B3/S23", true, "...../....A/....A/....A/.....", "...../...../A..AA/...../.....");
  expect_step("B3/S23", true, "B..B/..../..../B...", "B..B/..../..../B..B");
}

TEST(LifeBoard, ATieFavoursNoneOfTheLeadingColours) {
  constexpr int kSeeds = 3000;
  const auto wins = [](const char* rule, const char* picture) {
    Census won{};
    for (int seed = 0; seed < kSeeds; ++seed) {
      ++won.at(after(1, drawn(picture), laws_of(rule, false, 4, seed)).at(1, 1) - 1);
    }
    return won;
  };
  // Four standard errors are 103 and 110.
  const Census three_ways = wins("B3/S", "A.B/.../.D.");
  for (const int colour : {0, 1, 3}) EXPECT_NEAR(three_ways[colour], kSeeds / 3.0, 103);
  EXPECT_EQ(three_ways[2], 0);
  const Census two_ways = wins("B5/S", "AAB/C.C/...");
  EXPECT_NEAR(two_ways[0], kSeeds / 2.0, 110);
  EXPECT_EQ(two_ways[0] + two_ways[2], kSeeds);
}

TEST(LifeBoard, RenamingTheColoursRenamesTheResult) {
  for (const auto& [rule, colours] : {std::pair("B3/S23", 2), {"B3/S23", 7}, {"B36/S23", 2}}) {
    const auto renamed = [count = colours](Cells cells) {
      for (Cell& cell : cells.all) cell = cell == 0 ? 0 : cell % count + 1;
      return cells;
    };
    const Cells start = mixed_soup({70, 50}, colours, 3);
    const Laws laws = laws_of(rule, false, colours);
    EXPECT_EQ(after(80, renamed(start), laws), renamed(after(80, start, laws))) << rule;
  }
}

TEST(LifeBoard, BirthFromNothingNeverBringsBackARemovedColour) {
  SlicedBoard board(Cells({30, 30}), laws_of("B0/S", false, 3));
  board.remove(1);
  board.step();
  EXPECT_EQ(board.census()[1], 0);
  EXPECT_NEAR(board.census()[0], 450, 60);
  EXPECT_EQ(board.census()[0] + board.census()[2], 900);
}

void expect_twins_agree(Size size, const Laws& laws) {
  const Cells start = mixed_soup(size, laws.colours, laws.seed);
  PlainBoard plain(start, laws);
  SlicedBoard sliced(start, laws);
  for (int generation = 0; generation < 8; ++generation) {
    ASSERT_TRUE(sliced.cells() == plain.cells() && sliced.census() == plain.census())
        << size.text() << ", " << laws.rule.text() << ", " << laws.colours << " colours, wrap "
        << laws.wrap << ", generation " << generation;
    if (generation == 5) {
      plain.remove(laws.colours / 2);
      sliced.remove(laws.colours / 2);
    }
    plain.step();
    sliced.step();
  }
}

TEST(LifeBoard, SlicedAndPlainAgreeOnEveryInstructionSet) {
  constexpr Size kSizes[] = {{1, 1},   {1, 70},  {70, 1},   {2, 2},   {15, 15}, {8, 64},
                             {17, 63}, {33, 65}, {16, 128}, {7, 129}, {9, 191}, {3, 4100}};
  on_every_target([&] {
    Random random(7);
    for (const Size size : kSizes) {
      for (const int colours : {1, 2, 3, 8, kMostColours}) {
        for (const bool wrap : {false, true}) {
          expect_twins_agree(size, {Rule{}, wrap, colours, random.bits()});
          const auto birth = static_cast<unsigned>(random.below(512));
          const auto survival = static_cast<unsigned>(random.below(512));
          expect_twins_agree(size, {{birth, survival}, wrap, colours, random.bits()});
        }
      }
    }
  });
}

TEST(LifeSkipping, FindsThePeriodOfAGliderOnATorus) {
  SkippingBoard board({seed_cells(setup_of(on_board(15, 10, {fixed("a", kGlider, 0, 0)}))),
                       laws_of("B3/S23", true, 1)});
  for (int i = 0; i < 2000; ++i) board.step();
  // It is home after 30 diagonal steps of 4 generations.
  EXPECT_EQ(board.period(), 120);
}

TEST(LifeSkipping, GivesTheSameAnswersAsWorkingThrough) {
  int skipped = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const Laws laws = laws_of(seed % 4 < 2 ? "B3/S23" : "B36/S23", seed % 2 == 0, 3, seed);
    const Cells start = mixed_soup({22, 19}, 3, seed);
    SlicedBoard working(start, laws);
    SkippingBoard skipping({start, laws});
    for (int generation = 1; generation <= 1000; ++generation) {
      working.step();
      skipping.step();
      if (generation == 700 + seed) {
        skipped += skipping.period() > 1;
        working.remove(0);
        skipping.remove(0);
      }
      ASSERT_EQ(skipping.census(), working.census()) << seed << " at " << generation;
      if (generation % 37 != 0) continue;
      ASSERT_EQ(skipping.cells(), working.cells()) << seed << " at " << generation;
    }
  }
  EXPECT_GE(skipped, 10);
}

}  // namespace
}  // namespace palestra::life
