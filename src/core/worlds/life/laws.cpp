#include "core/worlds/life/laws.hpp"

#include <algorithm>

#include "core/base/hash.hpp"

namespace palestra::life {

Cell Laws::newborn(const Neighbours& neighbours, int column, int row) const {
  std::array<std::uint8_t, kMostColours + 1> votes{};
  std::uint8_t most = 0;
  for (const Cell cell : neighbours) {
    if (cell != 0) most = std::max(most, ++votes[cell]);
  }

  std::array<Cell, kMostColours> candidates{};
  std::size_t count = 0;
  if (most > 0) {
    for (const Cell cell : neighbours) {
      if (votes[cell] == most) candidates[count++] = cell;
    }
  } else {
    for (int colour = 0; colour < colours; ++colour) {
      if (!removed[colour]) candidates[count++] = cell_of(colour);
    }
  }
  if (count == 0) return 0;
  return candidates[Hash().add(seed).add(column).add(row).value() % count];
}

}  // namespace palestra::life
