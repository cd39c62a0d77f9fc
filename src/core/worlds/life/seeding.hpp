#pragma once

#include "core/round/setup.hpp"
#include "core/worlds/life/cells.hpp"

namespace palestra::life {

// Generation 0 of a round. Regions are dealt by lot, so no place in the job is better than another.
Cells seed_cells(const RoundSetup& setup);

}  // namespace palestra::life
