#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <string>
#include <vector>

namespace palestra::life {

inline constexpr int kMostColours = 20;
// No side of a board, and so of a pattern, is longer than this.
inline constexpr int kLongestSide = 16384;

struct Size {
  int width = 0, height = 0;

  std::int64_t area() const { return std::int64_t{width} * height; }
  Size turned() const { return {height, width}; }
  bool holds(Size other) const { return other.width <= width && other.height <= height; }
  std::string text() const { return std::to_string(width) + " x " + std::to_string(height); }
  bool operator==(const Size&) const = default;
};

// 0 is dead; a live cell holds its colour + 1. Colours are the round's species numbers.
using Cell = std::uint8_t;

constexpr Cell cell_of(int colour) { return static_cast<Cell>(colour + 1); }

// A board at one moment, row by row from the top left.
struct Cells {
  Size size;
  std::vector<Cell> all;

  explicit Cells(Size extent) : size(extent), all(extent.area()) {}

  std::int64_t index(int column, int row) const {
    assert(column >= 0 && column < size.width && row >= 0 && row < size.height);
    return std::int64_t{row} * size.width + column;
  }
  Cell& at(int column, int row) { return all[index(column, row)]; }
  const Cell& at(int column, int row) const { return all[index(column, row)]; }
  bool operator==(const Cells&) const = default;
};

// Live cells by colour.
using Census = std::array<std::int64_t, kMostColours>;

}  // namespace palestra::life
