#pragma once

#include <array>
#include <cstdint>

#include "core/worlds/life/cells.hpp"
#include "core/worlds/life/rule.hpp"

namespace palestra::life {

// The eight cells around one, in reading order.
using Neighbours = std::array<Cell, 8>;

struct Offset {
  int right, down;
};
inline constexpr std::array<Offset, 8> kAround = {
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

// What turns one generation into the next. Time takes no part, so a board that has repeated once
// repeats for ever.
struct Laws {
  Rule rule;
  bool wrap = false;
  int colours = 1;
  std::uint64_t seed = 0;
  std::array<bool, kMostColours> removed{};

  // The colour that most of the parents have. Between level colours, a lot drawn from the seed and
  // the place picks a parent, so the colours' numbers never matter. With no parents (B0) it picks
  // any colour that has not been removed.
  Cell newborn(const Neighbours& neighbours, int column, int row) const;
};

}  // namespace palestra::life
