#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "core/worlds/grid/board.hpp"
#include "core/worlds/grid/kind.hpp"

namespace palestra::grid {

// One bit for each cell, laid out so that the square that an animal sees is a run of adjacent
// words: the board is cut into upright strips 64 cells wide, each overlapping the next by half.
// A blank margin lies all round it.
class Plane {
 public:
  static constexpr unsigned kHalf = 32;  // of a strip's width

  // The rows of a square, from the top. Bit 0 of a row is its leftmost cell.
  struct Window {
    const std::uint64_t* words;
    int shift;
    std::uint32_t mask;

    std::uint32_t row(int number) const { return words[number] >> shift & mask; }
    // The same rows from a column on, and at most so wide.
    Window part(int left, int width) const {
      return {words, shift + left, mask >> left & ((std::uint32_t{1} << width) - 1)};
    }
  };

  explicit Plane(const Board& board)
      : rows_(board.height + 2 * kFarthestSight), words_((board.width / kHalf + 2) * rows_) {}

  void flip(Place place) {
    std::uint64_t* word = &words_[place.x / kHalf * rows_ + place.y + kFarthestSight];
    const std::uint64_t bit = std::uint64_t{1} << place.x % kHalf;
    word[0] ^= bit << kHalf;
    word[rows_] ^= bit;
  }

  Window window(Place middle, int radius) const {
    assert(radius >= 0 && radius <= kFarthestSight);
    const unsigned left = middle.x + kHalf - radius;
    return {&words_[left / kHalf * rows_ + middle.y + kFarthestSight - radius],
            static_cast<int>(left % kHalf), (std::uint32_t{2} << 2 * radius) - 1};
  }

  bool operator==(const Plane&) const = default;

 private:
  static_assert(2 * kFarthestSight + 1 < kHalf);

  std::size_t rows_;
  std::vector<std::uint64_t> words_;
};

}  // namespace palestra::grid
