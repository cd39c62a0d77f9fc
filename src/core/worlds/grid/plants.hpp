#pragma once

#include "core/worlds/grid/land.hpp"

namespace palestra::grid {

// The plants' part of a cycle: they grow, the full-grown drop seeds, and buried seeds sprout.
void grow_plants(Land& land);

}  // namespace palestra::grid
