#pragma once

#include "core/base/bytes.hpp"
#include "core/worlds/grid/land.hpp"

namespace palestra::grid {

// Writes the creatures, the ledger and the random stream, from which the rest of a land follows.
void save_land(const Land& land, Encoder& snapshot);

// Fills an empty land with what save_land wrote. Throws BadBytes unless that is a consistent land.
void restore_land(Land& land, Decoder& snapshot);

}  // namespace palestra::grid
