#pragma once

#include <vector>

#include "core/worlds/grid/land.hpp"

namespace palestra::grid {

// A square of the board, and the run of Land::animals that stood in it when the order was drawn.
struct District {
  Place corner;
  std::size_t begin = 0, end = 0;
};

// Drops the dead from Land::animals and puts the living in a random order. A large board is cut
// into districts, which go in a random order too: of two animals each is still as likely to go
// first, and those that go one after the other look at the same part of memory.
std::vector<District> draw_order(Land& land);

// Brings a district into the cache in one go, which is far quicker than a miss at a time.
void prefetch(const Land& land, const District& district);

}  // namespace palestra::grid
