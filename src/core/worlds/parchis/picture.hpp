#pragma once

#include <array>

#include "core/round/scene.hpp"
#include "core/worlds/parchis/board.hpp"

namespace palestra::parchis {

// The cross-shaped board and its pieces. `species` gives each seat's player, or Scene::kNeutral.
Scene draw(const Board& board, const std::array<int, kSeats>& species);

}  // namespace palestra::parchis
