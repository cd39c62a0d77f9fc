#pragma once

#include <vector>

#include "core/worlds/parchis/board.hpp"

namespace palestra::parchis {

// What a turn needs from outside the rules: a die and a mind.
class Player {
 public:
  virtual ~Player() = default;

  virtual int roll() = 0;
  // The position of its choice in `moves`, which is not empty.
  virtual int choose(const std::vector<Move>& moves, int roll) = 0;
};

// Plays a seat's whole turn: its rolls, and the moves that they earn. With `six_counts_seven`, a
// 6 moves 7 once the yard is empty.
void play_turn(Board& board, int seat, Player& player, bool six_counts_seven);

inline bool has_won(const Board& board, int seat) { return board.count(seat, kGoal) == kPieces; }

}  // namespace palestra::parchis
