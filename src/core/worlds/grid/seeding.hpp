#pragma once

#include <optional>

#include "core/worlds/grid/land.hpp"

namespace palestra::grid {

// How many creatures an entry starts with: its `count`, or else what its kind's density gives.
std::int64_t founder_count(const Founders& founders, const Kind& kind, const Board& board);

// The place that an item of `at` names, [cell] or [column, row], if it is on the board.
std::optional<Place> place_named(const Numbers& point, const Board& board);

// Puts every species' founders on a bare land.
void seed_founders(Land& land, const RoundSetup& setup);

}  // namespace palestra::grid
