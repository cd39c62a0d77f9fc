#pragma once

#include <vector>

#include "core/round/setup.hpp"
#include "core/worlds/life/cells.hpp"

// How a board is shared out: a region for each species, and in it a plot for each of its pieces.
namespace palestra::life {

// The longest side that a board gets when the job does not give it.
inline constexpr int kLongestFittedSide = 8192;

struct Box {
  int left = 0, top = 0;
  Size size;

  int right() const { return left + size.width; }  // one past the last column
  int bottom() const { return top + size.height; }
  bool meets(const Box& other) const {
    return left < other.right() && other.left < right() && top < other.bottom() &&
           other.top < bottom();
  }
};

// A rectangle cut into rows of tiles of equal area, as near to squares as may be.
class Tiling {
 public:
  Tiling(Size whole, int count);

  // A size that fits into every tile.
  Size smallest() const { return smallest_; }
  // The tiles of a box that is at least as large as the whole.
  std::vector<Box> cut(const Box& box) const;

 private:
  int count_, rows_ = 1;
  Size smallest_;
};

// The copies of a pattern that `at` fixes.
std::vector<Box> fixed_boxes(const Founders& founders);

// The entries of a species that have no `at`, each repeated `count` times. They are placed by lot
// in the species' region, and a species that has none needs no region.
std::vector<const Founders*> loose_pieces(const Species& species);
int count_regions(const RoundSetup& setup);

// An entry of the species that finds no room on a board of so many regions, or null if all fit.
const Founders* misfit(const Species& species, Size board, int regions);

// The world's width and height, with `otherwise` for each that is 0.
Size board_or(const Settings& world, int otherwise);

// The board of a round. A side that the job leaves at 0 is made to suit the round's species.
Size board_size(const RoundSetup& setup);

}  // namespace palestra::life
