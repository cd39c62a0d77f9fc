#include "core/worlds/life/sliced_board.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "core/worlds/life/snapshot.hpp"

namespace palestra::life {
namespace {

// Bit n is the cell's bit in plane n.
Word planes_of(Cell cell) { return cell == 0 ? 0 : (cell - 1) << 1 | 1; }

}  // namespace

SlicedBoard::SlicedBoard(Size size, const Laws& laws)
    : laws_(laws),
      slicing_(size, std::max(1, laws.colours)),
      now_(slicing_.words()),
      next_(slicing_.words()) {}

SlicedBoard::SlicedBoard(const Cells& cells, const Laws& laws) : SlicedBoard(cells.size, laws) {
  for (int band = 0; band < slicing_.bands; ++band) {
    for (int row = band; row < cells.size.height; row += slicing_.bands) add_row(cells, row);
  }
  fill_halo(slicing_, laws_.wrap, now_.data());
}

SlicedBoard::SlicedBoard(Size size, const Laws& laws, Decoder& snapshot) : SlicedBoard(size, laws) {
  restore_words(slicing_, laws_.colours, now_.data(), snapshot);
  fill_halo(slicing_, laws_.wrap, now_.data());
  const Census counts = census();
  for (int colour = 0; colour < laws_.colours; ++colour) {
    if (!snapshot.read<bool>()) continue;
    Decoder::require(counts[colour] == 0);
    bar(colour);
  }
}

void SlicedBoard::save(Encoder& snapshot) const {
  save_words(slicing_, now_.data(), snapshot);
  for (int colour = 0; colour < laws_.colours; ++colour) snapshot(laws_.removed[colour]);
}

void SlicedBoard::add_row(const Cells& cells, int row) {
  const int width = cells.size.width;
  const Cell* from = &cells.at(0, row);
  if (std::all_of(from, from + width, [](Cell cell) { return cell == 0; })) return;
  for (int plane = 0; plane <= slicing_.colour_planes; ++plane) {
    std::array<Word, kMostColours + 1> bit_of{};
    for (int colour = 0; colour < laws_.colours; ++colour) {
      bit_of[cell_of(colour)] = (planes_of(cell_of(colour)) >> plane & 1) << row / slicing_.bands;
    }
    Word* band = &now_[slicing_.start(row % slicing_.bands) + plane * slicing_.plane_stride];
    for (int first = 0, lines = slicing_.lines; first < width; first += lines, ++band) {
      const int count = std::min(lines, width - first);
      for (int line = 0; line < count; ++line)
        band[line * kLineWords] |= bit_of[from[first + line]];
    }
  }
}

Cell SlicedBoard::cell_at(std::ptrdiff_t word, int bit) const {
  Word cell = now_[word] >> bit & 1;
  for (int digit = 0; digit < slicing_.colour_planes; ++digit) {
    cell += (now_[word + (digit + 1) * slicing_.plane_stride] >> bit & 1) << digit;
  }
  assert(cell <= static_cast<Word>(laws_.colours));
  assert(cell == 0 || ((now_[word] >> bit & 1) != 0 && !laws_.removed[cell - 1]));
  return static_cast<Cell>(cell);
}

void SlicedBoard::step() {
  disputes_.clear();
  next_generation(slicing_, laws_.rule, now_.data(), next_.data(), disputes_);
  for (const Dispute& dispute : disputes_) settle(dispute);
  now_.swap(next_);
  fill_halo(slicing_, laws_.wrap, now_.data());
}

void SlicedBoard::settle(const Dispute& dispute) {
  const std::ptrdiff_t word = slicing_.start(dispute.band) + dispute.place;
  const int column = slicing_.column_at(dispute.place);
  for (Word rest = dispute.cells; rest != 0; rest &= rest - 1) {
    const int bit = std::countr_zero(rest);
    Neighbours neighbours;
    for (std::size_t i = 0; i < kAround.size(); ++i) {
      neighbours[i] = cell_at(
          word + kAround[i].down * slicing_.band_stride + kAround[i].right * kLineWords, bit);
    }
    const Cell cell = laws_.newborn(neighbours, column, bit * slicing_.bands + dispute.band);
    Word planes = planes_of(cell);
    for (int plane = 0; plane <= slicing_.colour_planes; ++plane, planes >>= 1) {
      Word& target = next_[word + plane * slicing_.plane_stride];
      target = (target & ~(Word{1} << bit)) | (planes & 1) << bit;
    }
  }
}

// No cell of the colour is born from now on.
void SlicedBoard::bar(int colour) {
  laws_.removed[colour] = true;
  if (laws_.colours == 1) laws_.rule.birth = 0;  // a lone colour's births are never disputed
}

// The halo copies cells, so it is treated like them.
void SlicedBoard::remove(int colour) {
  bar(colour);
  const std::ptrdiff_t stride = slicing_.plane_stride;
  for (std::ptrdiff_t word = 0; word < stride; ++word) {
    Word others = 0;
    for (int digit = 0; digit < slicing_.colour_planes; ++digit) {
      const Word digits = now_[word + (digit + 1) * stride];
      others |= (colour >> digit & 1) != 0 ? ~digits : digits;
    }
    for (int plane = 0; plane <= slicing_.colour_planes; ++plane) {
      now_[word + plane * stride] &= others;
    }
  }
}

Census SlicedBoard::census() const { return count_colours(slicing_, laws_.colours, now_.data()); }

Cells SlicedBoard::cells() const {
  Cells cells(slicing_.size);
  for (int band = 0; band < slicing_.bands; ++band) {
    const Word rows = slicing_.rows(band);
    for (int column = 0; column < cells.size.width; ++column) {
      const std::ptrdiff_t word = slicing_.start(band) + slicing_.place_of(column);
      for (Word rest = now_[word] & rows; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        cells.at(column, bit * slicing_.bands + band) = cell_at(word, bit);
      }
    }
  }
  return cells;
}

}  // namespace palestra::life
