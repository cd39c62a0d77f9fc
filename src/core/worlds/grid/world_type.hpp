#pragma once

#include "core/round/world_type.hpp"

namespace palestra::grid {

// The grid has plants, grazers and hunters on a closed board, the animals led by weighted rules.
const WorldType& world_type();

}  // namespace palestra::grid
