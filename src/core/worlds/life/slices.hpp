#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "core/worlds/life/cells.hpp"

namespace palestra::life {

using Word = std::uint64_t;
inline constexpr int kWordBits = 64;
// The words in a cache line, and in the widest vector used.
inline constexpr int kLineWords = 8;

template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{kLineWords * sizeof(Word)};

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), kAlignment)); }
  void deallocate(T* memory, std::size_t /*n*/) { ::operator delete(memory, kAlignment); }
  bool operator==(const LineAllocator&) const = default;
};
using Words = std::vector<Word, LineAllocator<Word>>;

// Where a board's cells lie in an array of words.
//
// Plane 0 has a bit for each live cell; the planes after it hold the binary digits of its colour.
// A plane is `bands` bands of `lines` cache lines. Row r of the board is bit r / bands of band
// r % bands, and column c is word c / lines of line c % lines. So the 512 cells of a line lie far
// apart, and their neighbours are the same bits of the eight lines around it: a generation needs
// no shifts and only aligned loads. A halo makes that true at the edges too: a band and a line more
// on each side, and on a torus the row and the column after the last.
struct Slicing {
  Size size;
  int colour_planes, bands, lines;
  int band_words;  // without the halo; a word's place is its index among them
  std::ptrdiff_t band_stride, plane_stride;
  Words columns;  // by place, all ones for a column of the board

  Slicing(Size extent, int colours)
      : size(extent),
        colour_planes(static_cast<int>(std::bit_width(static_cast<unsigned>(colours - 1)))),
        bands((size.height + kWordBits - 1) / kWordBits),
        lines((size.width + kLineWords - 1) / kLineWords),
        band_words(lines * kLineWords),
        band_stride(band_words + 2 * kLineWords),
        plane_stride((bands + 2) * band_stride),
        columns(band_words) {
    for (int column = 0; column < size.width; ++column) columns[place_of(column)] = ~Word{0};
  }

  std::size_t words() const { return (colour_planes + 1) * plane_stride; }
  // The index of a band's place 0 in plane 0.
  std::ptrdiff_t start(int band) const { return (band + 1) * band_stride + kLineWords; }
  int place_of(int column) const { return column % lines * kLineWords + column / lines; }
  int column_at(unsigned place) const { return place % kLineWords * lines + place / kLineWords; }
  // The bits of a band's words that are rows of the board.
  Word rows(int band) const {
    return ~Word{0} >> (kWordBits - 1 - (size.height - 1 - band) / bands);
  }
};

}  // namespace palestra::life
