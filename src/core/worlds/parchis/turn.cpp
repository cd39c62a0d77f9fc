#include "core/worlds/parchis/turn.hpp"

namespace palestra::parchis {
namespace {

constexpr int kCaptureBonus = 20, kGoalBonus = 10;
constexpr int kUnluckySix = 3;

// Plays a roll and each bonus that follows from it; one that no piece can take is lost.
void play_roll(Board& board, int seat, Player& player, int roll, int steps,
               std::optional<Piece>& last_moved) {
  while (steps > 0) {
    const std::vector<Move> moves = board.moves(seat, roll, steps);
    if (moves.empty()) return;
    const Move& move = moves[player.choose(moves, roll)];
    board.play(move);
    last_moved = move.piece;
    roll = kNoRoll;
    steps = move.victim ? kCaptureBonus : move.to == kGoal ? kGoalBonus : 0;
  }
}

}  // namespace

void play_turn(Board& board, int seat, Player& player, bool six_counts_seven) {
  std::optional<Piece> last_moved;
  for (int rolls = 1; !has_won(board, seat); ++rolls) {
    const int roll = player.roll();
    const bool six = roll == kRepeatingRoll;
    if (six && rolls == kUnluckySix) {
      if (last_moved && board[*last_moved] < kLane) board[*last_moved] = kYard;
      return;
    }
    const bool seven = six && six_counts_seven && board.count(seat, kYard) == 0;
    play_roll(board, seat, player, roll, seven ? 7 : roll, last_moved);
    if (!six) return;
  }
}

}  // namespace palestra::parchis
