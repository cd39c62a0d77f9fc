#include <sstream>

#include "core/worlds/darwinbots/dna/bot_files.hpp"
#include "core/worlds/darwinbots/dna/subject.hpp"
#include "core/worlds/darwinbots/dna/support.hpp"

namespace palestra::darwinbots::dna {
namespace {

constexpr Prices kF1Prices = {0, 0, 0, 0, 0, 0.004, 0, 0.04, 0};

// "50=1,51=-2", or "-" for none.
void assign(Cells& cells, const std::string& list) {
  std::istringstream in(list);
  char sign = 0;
  for (int cell = 0, value = 0; in >> cell >> sign >> value; in >> sign) cells.at(cell) = value;
}

class DnaLanguage : public testing::TestWithParam<Path> {
 protected:
  static double cost_of(const std::string& dna, const Prices& prices) {
    Subject subject(load(dna), GetParam(), prices);
    subject.run();
    return subject.cost;
  }

  static int value_at(float x, float y, const std::string& code, double field_width = 32000) {
    Subject subject(load("start " + code + " 50 store"), GetParam(), {}, field_width);
    subject.x = x;
    subject.y = y;
    subject.run();
    return subject.cells[50];
  }
};

TEST_P(DnaLanguage, MeetsEveryConformanceCase) {
  std::istringstream table(
      file_text(PALESTRA_SOURCE_DIR "/tests/core/worlds/darwinbots/dna/cases.tsv"));
  int count = 0;
  std::string id, dna, initial, expected;
  std::getline(table, id);
  while (std::getline(table, id, '\t') && std::getline(table, dna, '\t') &&
         std::getline(table, initial, '\t') && std::getline(table, expected)) {
    Subject subject(load(dna), GetParam());
    assign(subject.cells, initial);
    Cells wanted = subject.cells;
    assign(wanted, expected);
    subject.run();
    wanted[cell::kThisgene] = subject.cells[cell::kThisgene];
    EXPECT_TRUE(subject.cells == wanted) << id;
    ++count;
  }
  EXPECT_EQ(count, 175);
}

TEST_P(DnaLanguage, AngleIsAnticlockwiseOnScreenFromTheBot) {
  const std::pair<const char*, int> bearings[] = {
      {"2000 1000", 0},   {"2000 0", 157},    {"1000 0", 314},      {"0 1000", 628},
      {"1000 2000", 942}, {"1000 1000", 314}, {"32000 1001", 1257}, {"1300 1400", 1071}};
  for (const auto& [point, angle] : bearings) {
    EXPECT_EQ(value_at(1000, 1000, std::string(point) + " angle"), angle) << point;
  }
}

TEST_P(DnaLanguage, DistanceIsInWorldUnits) {
  EXPECT_EQ(value_at(1000, 1000, "1300 1400 dist"), 500);
  EXPECT_EQ(value_at(1000, 1000, "2000 0 dist"), 1414);
}

TEST_P(DnaLanguage, CoordinatesAreScaledOnAWideField) {
  EXPECT_EQ(value_at(1000, 500, "800 900 angle", 64000), 1071);
  EXPECT_EQ(value_at(1000, 500, "800 900 dist", 64000), 721);
}

TEST_P(DnaLanguage, RndstoreDrawsBetweenZeroAndTheContent) {
  Subject subject(load("start -9 50 store 50 rndstore"), GetParam());
  for (int run = 0; run < 50; ++run) {
    const double u = Random(subject.random).uniform();
    subject.run();
    EXPECT_EQ(subject.cells[50], -static_cast<int>(10 * u));
  }
}

TEST_P(DnaLanguage, OnlyTokensThatRunArePaidFor) {
  EXPECT_NEAR(cost_of("cond 1 1 = start 5 50 store 51 inc 3 52 addstore stop", kF1Prices), 0.056,
              1e-12);
  EXPECT_NEAR(cost_of("cond 1 2 > 1 1 = start 5 50 store 1 1 = stop", kF1Prices), 0.008, 1e-12);
  EXPECT_NEAR(cost_of("start 5 0 store 1 2 > 5 50 store stop", kF1Prices), 0.004, 1e-12);
  EXPECT_EQ(cost_of("1 cond 2 *50 store false start 3 4 add stop start 5 debugint stop end",
                    {1, 1, 1, 1, 1, 1, 1, 1, 1}),
            9);
}

TEST_P(DnaLanguage, EachKindHasItsOwnPrice) {
  EXPECT_EQ(
      cost_of("start 1 *2 add sin ~ 0 > true 50 store", {1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}),
      111'111'113);
}

TEST_P(DnaLanguage, EachStorePaysItsShare) {
  const std::pair<const char*, int> shares[] = {
      {"store", 280},    {"inc", 28},      {"dec", 28},       {"addstore", 56},   {"substore", 56},
      {"multstore", 56}, {"divstore", 56}, {"ceilstore", 56}, {"floorstore", 56}, {"rndstore", 40},
      {"sgnstore", 40},  {"absstore", 35}, {"sqrstore", 40},  {"negstore", 35}};
  for (const auto& [store, cost] : shares) {
    EXPECT_NEAR(cost_of(std::string("start 1 50 ") + store, {0, 0, 0, 0, 0, 0, 0, 280, 0}), cost,
                1e-9)
        << store;
  }
}

TEST_P(DnaLanguage, OnlyTwoOperandStoresMarkTies) {
  Subject subject(
      load("start 100 .tieang2 store 0 .tielen2 addstore .tieang3 inc .tieang4 negstore stop"),
      GetParam());
  subject.marks = 0b1000'0000;
  subject.run();
  EXPECT_EQ(subject.marks, 0b1010'0010);
}

TEST_P(DnaLanguage, ThisgeneIsLeftAtTheGeneCountUnlessThereIsNoFlow) {
  for (const auto& [dna, left] : {std::pair{"start stop cond *50 1 = start", 2}, {"1 2 3", 77}}) {
    Subject subject(load(dna), GetParam());
    subject.cells[cell::kThisgene] = 77;
    subject.run();
    EXPECT_EQ(subject.cells[cell::kThisgene], left) << dna;
  }
}

std::string name_of_path(const testing::TestParamInfo<Path>& info) {
  return Texts{"Plain", "Portable", "Native"}[info.index];
}

INSTANTIATE_TEST_SUITE_P(OnEachPath, DnaLanguage, testing::ValuesIn(kPaths), name_of_path);

TEST(DnaChance, RndScalesAUniformDrawAndRoundsDown) {
  EXPECT_EQ(scaled_draw(6, 0.5), 3);
  EXPECT_EQ(scaled_draw(-6, 0.5), -3);
  EXPECT_EQ(scaled_draw(-1, 0.5), 0);
  EXPECT_EQ(scaled_draw(9, 0.5), 5);
  EXPECT_EQ(scaled_draw(kLargestInt, 1 - 0x1p-53), kLargestInt);
}

}  // namespace
}  // namespace palestra::darwinbots::dna
