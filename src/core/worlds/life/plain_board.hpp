#pragma once

#include <utility>

#include "core/worlds/life/board.hpp"
#include "core/worlds/life/laws.hpp"

namespace palestra::life {

// The rules as they are stated, a cell at a time: the twin of SlicedBoard.
class PlainBoard final : public Board {
 public:
  PlainBoard(Cells cells, const Laws& laws) : cells_(std::move(cells)), laws_(laws) {}

  void step() override;
  void remove(int colour) override;
  Census census() const override;
  Cells cells() const override { return cells_; }
  void save(Encoder& snapshot) const override;

 private:
  Cell cell_or_beyond(int column, int row) const;
  Cell successor(int column, int row) const;

  Cells cells_;
  Laws laws_;
};

}  // namespace palestra::life
