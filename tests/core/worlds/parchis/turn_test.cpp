#include "core/worlds/parchis/turn.hpp"

#include <gmock/gmock.h>

namespace palestra::parchis {
namespace {

using testing::ElementsAre;
using Pieces = std::array<int, kPieces>;

// Rolls what it is told to, and always takes the first move on offer.
class ScriptedPlayer : public Player {
 public:
  explicit ScriptedPlayer(std::vector<int> rolls) : rolls_(std::move(rolls)) {}

  int roll() override { return rolls_.at(used_++); }
  int choose(const std::vector<Move>& /*moves*/, int /*roll*/) override { return 0; }
  bool used_all() const { return used_ == rolls_.size(); }

 private:
  std::vector<int> rolls_;
  std::size_t used_ = 0;
};

TEST(ParchisBoard, HasTheStartsAndSafeSquaresOfTheRealOne) {
  std::vector<int> starts, last, safe;
  for (int seat = 0; seat < kSeats; ++seat) {
    starts.push_back(square_of(seat, kStart));
    last.push_back(square_of(seat, kLane - 1));
  }
  for (int square = 0; square <= 68; ++square) {
    if (is_safe(square)) safe.push_back(square);
  }
  EXPECT_THAT(starts, ElementsAre(5, 22, 39, 56));
  EXPECT_THAT(last, ElementsAre(68, 17, 34, 51));
  EXPECT_THAT(safe, ElementsAre(5, 12, 17, 22, 29, 34, 39, 46, 51, 56, 63, 68));
  EXPECT_EQ(square_of(3, 13), 68);
  EXPECT_EQ(square_of(3, 14), 1);
  EXPECT_EQ(kGoal - kLane, 7);
}

// The first seat plays. Its progress p is square p + 4, where the second seat has p - 17, or
// p + 51 if that is not positive.
struct TurnCase {
  const char* rule;
  Pieces own, rival;
  std::vector<int> rolls;
  Pieces own_after, rival_after;
  bool six_counts_seven = false;
};

TEST(ParchisTurn, FollowsTheRules) {
  const TurnCase cases[] = {
      {"only a 5 leaves the yard", {}, {}, {4}, {}, {}},
      {"a 5 must leave the yard", {10}, {}, {5}, {10, 1}, {}},
      {"unless the start is full", {1, 1}, {}, {5}, {6, 1}, {}},
      {"or a rival's barrier is on it", {10}, {52, 52}, {5}, {15}, {52, 52}},
      {"the start is safe", {}, {52}, {5}, {1}, {52}},
      {"nobody passes a rival's barrier", {20, 30}, {5, 5}, {3}, {20, 33}, {5, 5}},
      {"nor lands on it", {20}, {5, 5}, {2}, {20}, {5, 5}},
      {"nor passes their own", {20, 22, 22}, {}, {3}, {20, 25, 22}, {}},
      {"not even in the lane", {64, 66, 66}, {}, {3}, {64, 69, 66}, {}},
      {"a lone piece is passed", {20}, {5}, {3}, {23}, {5}},
      {"two colours together are no barrier", {24, 25}, {8}, {2}, {26, 25}, {8}},
      {"but fill the square", {24, 25}, {8}, {1}, {24, 26}, {8}},
      {"a 6 must open a barrier", {10, 30, 30}, {}, {6, 1}, {11, 36, 30}, {}},
      {"if it can", {10, 30, 30}, {15, 15}, {6, 1}, {17, 30, 30}, {15, 15}},
      {"a 6 rolls again even with no move", {}, {}, {6, 5}, {1}, {}},
      {"the third 6 sends the last piece back", {10, 50}, {}, {6, 6, 6}, {0, 50}, {}},
      {"and not the first", {10, 30, 30}, {}, {6, 6, 6}, {0, 36, 30}, {}},
      {"unless it is in its lane", {53}, {}, {6, 6, 6}, {65}, {}},
      {"but not one square short of it", {52}, {}, {6, 6, 6}, {}, {}},
      {"or nothing has moved", {20}, {5, 5}, {6, 6, 6}, {20}, {5, 5}},
      {"a capture earns 20", {20}, {5}, {2}, {42}, {}},
      {"which may capture again", {21}, {6, 26}, {2}, {63}, {}},
      {"need not open a barrier", {30, 30, 10, 10}, {19}, {6, 1}, {57, 30, 10, 10}, {}},
      {"and is lost if nobody can take it", {58}, {43}, {2}, {60}, {}},
      {"nobody is captured on a safe square", {23}, {8}, {2}, {25}, {8}},
      {"the goal takes an exact count", {70}, {}, {3}, {70}, {}},
      {"the goal earns 10", {70, 3}, {}, {2}, {72, 13}, {}},
      {"lanes are private", {64}, {66}, {2}, {66}, {66}},
      {"the goal holds all four and ends the turn",
       {66, 72, 72, 72},
       {},
       {6},
       {72, 72, 72, 72},
       {}},
      {"a 6 is 6", {2, 20, 30, 40}, {}, {6, 1}, {9, 20, 30, 40}, {}},
      {"or 7, by choice", {2, 20, 30, 40}, {}, {6, 1}, {10, 20, 30, 40}, {}, true},
      {"once the yard is empty", {2}, {}, {6, 1}, {9}, {}, true},
  };
  for (const TurnCase& one : cases) {
    Board board{{one.own, one.rival}};
    ScriptedPlayer player(one.rolls);
    play_turn(board, 0, player, one.six_counts_seven);
    EXPECT_EQ(board.progress[0], one.own_after) << one.rule;
    EXPECT_EQ(board.progress[1], one.rival_after) << one.rule;
    EXPECT_TRUE(player.used_all()) << one.rule;
  }
}

}  // namespace
}  // namespace palestra::parchis
