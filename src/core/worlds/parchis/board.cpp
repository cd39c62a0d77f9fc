#include "core/worlds/parchis/board.hpp"

#include <algorithm>
#include <cassert>

namespace palestra::parchis {
namespace {

constexpr int kFirstStart = 5;
constexpr std::size_t kMostOnASquare = 2;

std::optional<Move> move_of(const Board& board, Piece piece, int roll, int steps) {
  const int from = board[piece];
  if (from == kYard && roll != kLeavingRoll) return std::nullopt;
  Move move{piece, from, from == kYard ? kStart : from + steps};
  if (move.to > kGoal) return std::nullopt;
  for (int passed = from + 1; passed < move.to; ++passed) {
    if (board.has_barrier(piece.seat, passed)) return std::nullopt;
  }
  const std::vector<Piece> there = board.occupants(piece.seat, move.to);
  if (there.size() == kMostOnASquare) return std::nullopt;
  if (!there.empty() && there[0].seat != piece.seat && !is_safe(square_of(piece.seat, move.to))) {
    move.victim = there[0];
  }
  return move;
}

// A duty binds only a player who can fulfil it.
template <class Duty>
void keep_dutiful(std::vector<Move>& moves, Duty duty) {
  if (std::none_of(moves.begin(), moves.end(), duty)) return;
  std::erase_if(moves, [&](const Move& move) { return !duty(move); });
}

}  // namespace

int square_of(int seat, int progress) {
  if (progress < kStart || progress >= kLane) return kNoSquare;
  return (kFirstStart - 1 + seat * kArm + progress - kStart) % kSquares + 1;
}

// Each arm has three: the start, the seventh square after it, and the mouth of the next lane.
bool is_safe(int square) {
  const int in_arm = square % kArm;
  return square != kNoSquare && (in_arm == kFirstStart || in_arm == 12 || in_arm == 0);
}

int Board::count(int seat, int at) const {
  return static_cast<int>(std::count(progress[seat].begin(), progress[seat].end(), at));
}

std::vector<Piece> Board::occupants(int seat, int at) const {
  std::vector<Piece> found;
  if (at == kYard || at == kGoal) return found;
  const int square = square_of(seat, at);
  for (int owner = 0; owner < kSeats; ++owner) {
    if (owner != seat && square == kNoSquare) continue;
    for (int number = 0; number < kPieces; ++number) {
      const int other = progress[owner][number];
      if (owner == seat ? other == at : square_of(owner, other) == square) {
        found.push_back({owner, number});
      }
    }
  }
  return found;
}

bool Board::has_barrier(int seat, int at) const {
  const std::vector<Piece> there = occupants(seat, at);
  return there.size() == kMostOnASquare && there[0].seat == there[1].seat;
}

std::vector<Move> Board::moves(int seat, int roll, int steps) const {
  std::vector<Move> legal;
  for (int number = 0; number < kPieces; ++number) {
    const auto alike = [&](const Move& listed) { return listed.from == progress[seat][number]; };
    if (std::any_of(legal.begin(), legal.end(), alike)) continue;
    if (const auto move = move_of(*this, {seat, number}, roll, steps)) legal.push_back(*move);
  }
  keep_dutiful(legal, [](const Move& move) { return move.from == kYard; });
  if (roll == kRepeatingRoll) {
    keep_dutiful(legal, [&](const Move& move) { return has_barrier(seat, move.from); });
  }
  return legal;
}

void Board::play(const Move& move) {
  assert((*this)[move.piece] == move.from && move.to <= kGoal);
  (*this)[move.piece] = move.to;
  if (move.victim) (*this)[*move.victim] = kYard;
}

bool Board::is_possible() const {
  for (int seat = 0; seat < kSeats; ++seat) {
    for (const int at : progress[seat]) {
      if (at < kYard || at > kGoal || occupants(seat, at).size() > kMostOnASquare) return false;
    }
  }
  return true;
}

}  // namespace palestra::parchis
