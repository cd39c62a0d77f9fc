#pragma once

#include <span>

#include "core/weighted_rules/strategy.hpp"
#include "core/worlds/parchis/board.hpp"

namespace palestra::parchis {

// The one decision of the game: which piece to move.
std::span<const rules::Question> questions();

// The value of one of that question's features, for a move that has not been played yet.
double measure(int feature, const Board& board, const Move& move, int roll);

}  // namespace palestra::parchis
