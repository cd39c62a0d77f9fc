#pragma once

#include "core/base/bytes.hpp"
#include "core/worlds/life/cells.hpp"

namespace palestra::life {

// Coloured cells under fixed Laws. All kinds of board give the same answers.
class Board {
 public:
  virtual ~Board() = default;

  // Runs one generation.
  virtual void step() = 0;
  // Kills every cell of a colour, for good.
  virtual void remove(int colour) = 0;

  virtual Census census() const = 0;
  virtual Cells cells() const = 0;
  // Every kind of board writes the same bytes, which a SlicedBoard can be made from.
  virtual void save(Encoder& snapshot) const = 0;
};

}  // namespace palestra::life
