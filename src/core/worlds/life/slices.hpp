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
// A plane is `bands` rows of words, one word a column. Row r of the board is bit r / bands of band
// r % bands. So the 64 cells of a word lie far apart, and their neighbours are the same bits of the
// eight words around it: a generation needs no shifts. A halo (bands -1 and `bands`, columns -1
// and `width`, and on a torus the row after the last) makes that true at the edges too.
struct Slicing {
  Size size;
  int colour_planes, bands;
  std::ptrdiff_t band_stride, plane_stride;
  Words columns;  // all ones for each column of the board, then zeros to the end of the line

  Slicing(Size extent, int colours)
      : size(extent),
        colour_planes(static_cast<int>(std::bit_width(static_cast<unsigned>(colours - 1)))),
        bands((size.height + kWordBits - 1) / kWordBits),
        band_stride((size.width + 2 * kLineWords - 1) / kLineWords * kLineWords),
        plane_stride((bands + 2) * band_stride),
        columns(size.width, ~Word{0}) {
    columns.resize(band_stride);
  }

  std::size_t words() const { return kLineWords + (colour_planes + 1) * plane_stride; }
  // The index of a band's column 0 in plane 0.
  std::ptrdiff_t start(int band) const { return kLineWords + (band + 1) * band_stride; }
  // The bits of a band's words that are rows of the board.
  Word rows(int band) const {
    return ~Word{0} >> (kWordBits - 1 - (size.height - 1 - band) / bands);
  }
};

}  // namespace palestra::life
