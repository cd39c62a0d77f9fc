#include "core/worlds/parchis/features.hpp"

namespace palestra::parchis {
namespace {

constexpr int kReach = 6;  // of one roll

struct Option {
  const Board& board;
  const Move& move;
  int seat, roll;

  bool safe(int at) const { return is_safe(square_of(seat, at)); }
};

// Rival pieces that one roll would bring to the piece at `at`; none where it cannot be captured.
int threats(const Board& board, int seat, int at) {
  const int square = square_of(seat, at);
  if (square == kNoSquare || is_safe(square) || board.has_barrier(seat, at)) return 0;
  int count = 0;
  for (int rival = 0; rival < kSeats; ++rival) {
    for (const int from : board.progress[rival]) {
      if (rival == seat || from == kYard) continue;
      for (int steps = 1; steps <= kReach; ++steps)
        count += square_of(rival, from + steps) == square;
    }
  }
  return count;
}

// Lone rivals off safe squares that are one roll ahead of the piece at `at`.
int targets(const Board& board, int seat, int at) {
  int count = 0;
  for (int ahead = at + 1; ahead <= at + kReach && ahead < kLane; ++ahead) {
    const std::vector<Piece> there = board.occupants(seat, ahead);
    count += there.size() == 1 && there[0].seat != seat && !is_safe(square_of(seat, ahead));
  }
  return count;
}

Board after(const Option& option) {
  Board board = option.board;
  board.play(option.move);
  return board;
}

struct Feature {
  const char* name;
  int (*value)(const Option&);
};

using O = const Option&;
constexpr Feature kFeatures[] = {
    {"progress", [](O o) { return o.move.from; }},
    {"roll", [](O o) { return o.roll; }},
    {"steps", [](O o) { return o.move.to - o.move.from; }},
    {"in_yard", [](O o) -> int { return o.move.from == kYard; }},
    {"in_lane", [](O o) -> int { return o.move.from >= kLane; }},
    {"in_barrier", [](O o) -> int { return o.board.has_barrier(o.seat, o.move.from); }},
    {"starts_safe", [](O o) -> int { return o.safe(o.move.from); }},
    {"ends_safe", [](O o) -> int { return o.safe(o.move.to); }},
    {"enters_lane", [](O o) -> int { return o.move.from < kLane && o.move.to >= kLane; }},
    {"reaches_goal", [](O o) -> int { return o.move.to == kGoal; }},
    {"makes_barrier", [](O o) -> int { return after(o).has_barrier(o.seat, o.move.to); }},
    {"captures", [](O o) -> int { return o.move.victim.has_value(); }},
    {"victim_progress", [](O o) { return o.move.victim ? o.board[*o.move.victim] : 0; }},
    {"threats_before", [](O o) { return threats(o.board, o.seat, o.move.from); }},
    {"threats_after", [](O o) { return threats(after(o), o.seat, o.move.to); }},
    {"targets_after", [](O o) { return targets(o.board, o.seat, o.move.to); }},
    {"pieces_in_yard", [](O o) { return o.board.count(o.seat, kYard); }},
    {"pieces_home", [](O o) { return o.board.count(o.seat, kGoal); }},
};

}  // namespace

std::span<const rules::Question> questions() {
  static const rules::Question move = [] {
    rules::Question question{.name = "move", .compulsory = true};
    for (const Feature& feature : kFeatures) question.features.emplace_back(feature.name);
    return question;
  }();
  return {&move, 1};
}

double measure(int feature, const Board& board, const Move& move, int roll) {
  return kFeatures[feature].value({board, move, move.piece.seat, roll});
}

}  // namespace palestra::parchis
