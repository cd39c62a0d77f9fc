#include "core/worlds/life/plain_board.hpp"

#include <algorithm>

#include "core/worlds/life/sliced_board.hpp"

namespace palestra::life {

Cell PlainBoard::cell_or_beyond(int column, int row) const {
  const auto [width, height] = cells_.size;
  if (column >= 0 && column < width && row >= 0 && row < height) return cells_.at(column, row);
  return laws_.wrap ? cells_.at((column + width) % width, (row + height) % height) : 0;
}

Cell PlainBoard::successor(int column, int row) const {
  Neighbours neighbours;
  int alive = 0;
  for (std::size_t i = 0; i < kAround.size(); ++i) {
    neighbours[i] = cell_or_beyond(column + kAround[i].right, row + kAround[i].down);
    alive += neighbours[i] != 0;
  }
  const Cell cell = cells_.at(column, row);
  if (!laws_.rule.lives(cell != 0, alive)) return 0;
  return cell != 0 ? cell : laws_.newborn(neighbours, column, row);
}

void PlainBoard::step() {
  Cells next(cells_.size);
  for (int row = 0; row < next.size.height; ++row) {
    for (int column = 0; column < next.size.width; ++column) {
      next.at(column, row) = successor(column, row);
    }
  }
  cells_ = std::move(next);
}

void PlainBoard::remove(int colour) {
  laws_.removed[colour] = true;
  std::replace(cells_.all.begin(), cells_.all.end(), cell_of(colour), Cell{0});
}

Census PlainBoard::census() const {
  Census census{};
  for (const Cell cell : cells_.all) {
    if (cell != 0) ++census[cell - 1];
  }
  return census;
}

void PlainBoard::save(Encoder& snapshot) const { SlicedBoard(cells_, laws_).save(snapshot); }

}  // namespace palestra::life
