#include "core/worlds/life/snapshot.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace palestra::life {
namespace {

constexpr int kMostPlanes = 1 + std::bit_width(unsigned{kMostColours - 1});

// Room for every plane of a run of words.
using Packed = std::array<Word, kWordBits * kMostPlanes>;

// The cells of one word whose colour is above `highest`. `digits` start with the lowest.
Word colours_above(int highest, std::span<const Word> digits) {
  Word above = 0;
  for (const Word digit : digits) {
    above = (highest & 1) != 0 ? above & digit : above | digit;
    highest >>= 1;
  }
  return above;
}

}  // namespace

void save_words(const Slicing& slicing, const Word* words, Encoder& snapshot) {
  Packed packed;
  for (int band = 0; band < slicing.bands; ++band) {
    const Word *start = words + slicing.start(band), rows = slicing.rows(band);
    for (int first = 0; first < slicing.band_words; first += kWordBits) {
      Word present = 0, *end = packed.data();
      for (int place = first; place < std::min(first + kWordBits, slicing.band_words); ++place) {
        const Word alive = start[place] & rows & slicing.columns[place];
        if (alive == 0) continue;
        present |= Word{1} << (place - first);
        for (int plane = 0; plane <= slicing.colour_planes; ++plane) {
          *end++ = start[place + plane * slicing.plane_stride] & alive;
        }
      }
      snapshot(present);
      snapshot.raw(std::span(packed.data(), end));
    }
  }
}

void restore_words(const Slicing& slicing, int colours, Word* words, Decoder& snapshot) {
  const std::size_t planes = slicing.colour_planes + 1;
  Packed packed;
  for (int band = 0; band < slicing.bands; ++band) {
    Word* start = words + slicing.start(band);
    const Word rows = slicing.rows(band);
    for (int first = 0; first < slicing.band_words; first += kWordBits) {
      Word present = snapshot.read<Word>();
      snapshot.raw(std::span(packed.data(), std::popcount(present) * planes));
      for (const Word* next = packed.data(); present != 0; present &= present - 1) {
        const int place = first + std::countr_zero(present);
        Decoder::require(place < slicing.band_words);
        const Word alive = next[0] & rows & slicing.columns[place];
        Word strays = colours_above(colours - 1, {next + 1, planes - 1});
        for (int plane = 0; plane <= slicing.colour_planes; ++plane, ++next) {
          strays |= *next & ~alive;
          start[place + plane * slicing.plane_stride] = *next;
        }
        Decoder::require(strays == 0);
      }
    }
  }
}

}  // namespace palestra::life
