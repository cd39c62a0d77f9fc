#pragma once

#include <array>
#include <optional>
#include <vector>

namespace palestra::parchis {

inline constexpr int kSeats = 4, kPieces = 4;
inline constexpr int kSquares = 68;  // shared by all, and numbered from 1
inline constexpr int kArm = kSquares / kSeats;
inline constexpr int kNoSquare = 0;

// A piece's place is its progress: the yard, 64 shared squares, the 7 of its lane, the goal.
inline constexpr int kYard = 0, kStart = 1, kLane = 65, kGoal = 72;

inline constexpr int kLeavingRoll = 5, kRepeatingRoll = 6;
inline constexpr int kNoRoll = 0;  // stands for the roll of a move that was earned as a bonus

// The shared square that a piece is on, or kNoSquare.
int square_of(int seat, int progress);
bool is_safe(int square);

struct Piece {
  int seat = 0, number = 0;

  bool operator==(const Piece&) const = default;
};

struct Move {
  Piece piece;
  int from = kYard, to = kYard;
  std::optional<Piece> victim;
};

// Where the pieces are, and what they may do. An empty seat is four pieces that stay in the yard.
struct Board {
  std::array<std::array<int, kPieces>, kSeats> progress{};

  int& operator[](Piece piece) { return progress[piece.seat][piece.number]; }
  int operator[](Piece piece) const { return progress[piece.seat][piece.number]; }

  // How many of a seat's own pieces have that progress.
  int count(int seat, int at) const;
  // The pieces, of any colour, on the square that a seat reaches with that progress. The yard
  // and the goal are no squares.
  std::vector<Piece> occupants(int seat, int at) const;
  bool has_barrier(int seat, int at) const;

  // The legal moves of so many steps, after the duties to leave the yard and to open a barrier.
  // Of pieces that stand together only one is listed.
  std::vector<Move> moves(int seat, int roll, int steps) const;
  void play(const Move& move);

  // Whether every piece is on its way from the yard to the goal, and no square holds more than two.
  bool is_possible() const;
};

}  // namespace palestra::parchis
