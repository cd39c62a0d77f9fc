#include "core/worlds/parchis/features.hpp"

#include <gmock/gmock.h>

#include "core/weighted_rules/support.hpp"
#include "core/worlds/parchis/species.hpp"
#include "core/worlds/parchis/world_type.hpp"

namespace palestra::parchis {
namespace {

std::vector<double> features_of(const Board& board, const Move& move, int roll) {
  std::vector<double> values(questions()[0].features.size());
  for (int feature = 0; feature < std::ssize(values); ++feature) {
    values[feature] = measure(feature, board, move, roll);
  }
  return values;
}

double classic_score(const Board& board, const Move& move, int roll) {
  Diagnostics warnings;
  const auto parsed =
      world_type().load(rules_support::example("parchis", "classic").source, warnings);
  const rules::Policy& policy = static_cast<const ParchisSpecies&>(*parsed).strategies[0].policy;
  return rules::rate(policy, features_of(board, move, roll)).score;
}

TEST(ClassicStrategy, PrefersACaptureToSafetyToAPlainMove) {
  const Board board{{{{10, 30, 50, 0}, {66}, {}, {32}}}};  // the rival is on square 19
  const Move capture{{0, 0}, 10, 15, Piece{3, 0}}, safe{{0, 1}, 30, 35}, plain{{0, 2}, 50, 55};
  EXPECT_EQ(classic_score(board, capture, 5), 60);
  EXPECT_EQ(classic_score(board, safe, 5), 55);
  EXPECT_EQ(classic_score(board, plain, 5), 50);
  // The start is a safe square, and the rules go on after a `set`.
  EXPECT_EQ(classic_score(board, {{0, 3}, kYard, kStart}, 5), 1025);
  EXPECT_EQ(classic_score(board, {{0, 3}, kYard, kYard}, 4), 0);
}

TEST(ClassicStrategy, OpensABarrierOnASixAndMakesForTheGoal) {
  const Board board{{{{20, 20, 70, 0}}}};
  EXPECT_EQ(classic_score(board, {{0, 0}, 20, 26}, 6), 1000);
  EXPECT_EQ(classic_score(board, {{0, 0}, 20, 22}, 2), 20);
  EXPECT_EQ(classic_score(board, {{0, 2}, 70, 72}, 2), 170);
}

// Those that are not 0, for the first legal move of the first seat.
std::map<std::string, double> first_move(const Board& board, int roll) {
  const std::vector<double> values = features_of(board, board.moves(0, roll, roll).at(0), roll);
  std::map<std::string, double> named;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] != 0) named[questions()[0].features[i]] = values[i];
  }
  return named;
}

TEST(ParchisFeatures, DescribeTheMove) {
  using Named = std::map<std::string, double>;
  // From square 24 to 28. The rivals are on 23, 26, 28 and 31.
  EXPECT_EQ(first_move({{{{20, 72, 0, 0}, {2, 5, 7, 10}}}}, 4), (Named{{"progress", 20},
                                                                       {"roll", 4},
                                                                       {"steps", 4},
                                                                       {"captures", 1},
                                                                       {"victim_progress", 7},
                                                                       {"threats_before", 1},
                                                                       {"threats_after", 2},
                                                                       {"targets_after", 1},
                                                                       {"pieces_in_yard", 2},
                                                                       {"pieces_home", 1}}));
  EXPECT_EQ(first_move({{{{64, 64, 66, 9}}}}, 2), (Named{{"progress", 64},
                                                         {"roll", 2},
                                                         {"steps", 2},
                                                         {"in_barrier", 1},
                                                         {"starts_safe", 1},
                                                         {"enters_lane", 1},
                                                         {"makes_barrier", 1}}));
  EXPECT_EQ(
      first_move({{{{71, 9, 9, 30}}}}, 1),
      (Named{{"progress", 71}, {"roll", 1}, {"steps", 1}, {"in_lane", 1}, {"reaches_goal", 1}}));
}

TEST(ParchisFeatures, AThreatIsAtMostSixSquaresBehindAPieceThatCanBeCaptured) {
  // The rival is on square 23.
  const auto threatened = [](int progress, int other = kYard) {
    return first_move({{{{progress, other}, {2}}}}, 1).contains("threats_before");
  };
  EXPECT_TRUE(threatened(24));
  EXPECT_FALSE(threatened(24, 24));
  EXPECT_FALSE(threatened(25));  // 29 is safe
  // And here on 24, six behind square 30 and seven behind 31.
  EXPECT_TRUE(first_move({{{{26}, {3}}}}, 1).contains("threats_before"));
  EXPECT_FALSE(first_move({{{{26}, {3}}}}, 1).contains("threats_after"));
}

TEST(ParchisFeatures, ARivalAboutToTurnIntoItsLaneIsNoThreat) {
  // The rival is on square 16 and leaves the track after 17; the piece is on 19.
  EXPECT_FALSE(first_move({{{{15}, {63}}}}, 1).contains("threats_before"));
}

}  // namespace
}  // namespace palestra::parchis
