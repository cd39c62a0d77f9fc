#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/worlds/darwinbots/space/geometry.hpp"

namespace palestra::darwinbots {

// The most floats in a vector of the usual width.
inline constexpr int kLanes = 8;

// A box: the x and y of its low corner, and of its high corner.
using Quad = float __attribute__((vector_size(16)));

[[gnu::always_inline]] inline Quad lesser(Quad a, Quad b) { return a < b ? a : b; }
[[gnu::always_inline]] inline Quad greater(Quad a, Quad b) { return a > b ? a : b; }

// The box that extends so far to the left of a point, above, to the right and below.
[[gnu::always_inline]] inline Quad box_around(Vec centre, Quad extents) {
  return Quad{centre.x, centre.y, centre.x, centre.y} + extents * Quad{-1, -1, 1, 1};
}

// Numbered discs packed by place, for vector routines to run along. The plane is cut into rows,
// and a row's discs are sorted by column, so those in a box are one span of each row it crosses.
// Discs may be changed between rebuilds: one that has gone far joins the strays, a last span that
// is in every box.
class DiscIndex {
 public:
  struct Disc {
    Vec centre;
    float radius;
    int number;

    static void fields(auto& self, auto& code) { code(self.centre, self.radius, self.number); }
  };

  // The x of erased entries and blanks: out of all reach, yet with a square that is finite.
  static constexpr float kNowhere = 1e15F;

  // Starts again with these discs, whose numbers are distinct and below `numbers`.
  void rebuild(std::span<const Disc> discs, int numbers);

  // Adds a stray. Call limit_strays before the next search.
  void insert(const Disc& disc);
  void limit_strays();
  void erase(int number);
  void move(int number, Vec centre);
  void resize(int number, float radius) {
    radius_[places_[number].entry] = radius;
    largest_ = at_least(largest_, radius);
  }

  // Starts to fetch what changing this disc needs.
  [[gnu::always_inline]] void fetch(int number) const { __builtin_prefetch(&places_[number]); }
  // The disc of this number as the index has it.
  Disc disc(int number) const {
    const int entry = places_[number].entry;
    return {{x_[entry], y_[entry]}, radius_[entry], static_cast<int>(number_[entry])};
  }
  float radius_of(int number) const { return radius_[places_[number].entry]; }
  // No disc has a larger radius.
  float largest() const { return largest_; }

  // Spans of entries that between them hold every disc whose centre is in a box.
  class Spans {
   public:
    [[gnu::always_inline]] Spans(const DiscIndex& index, Quad box) : index_(index) {
      using Whole = int __attribute__((vector_size(16)));
      const Quad cells =
          lesser(greater((box - index.origin_) * index.scale_, Quad{}), index.last_cell_);
      const Whole whole = __builtin_convertvector(cells, Whole);
      left_ = index.starts_.data() + whole[1] * index.columns_ + whole[0];
      width_ = whole[2] - whole[0] + 1;
      more_rows_ = whole[3] - whole[1];
      first = left_[0];
      end = left_[width_];
    }

    // Moves on from the present span. False if it was the last.
    [[gnu::always_inline]] bool next() {
      if (--more_rows_ >= 0) {
        left_ += index_.columns_;
        first = left_[0];
        end = left_[width_];
        return true;
      }
      first = index_.filed_;
      end = index_.size_;
      return end > first && more_rows_ == -1;
    }

    int first, end;

   private:
    const DiscIndex& index_;
    const int* left_;
    int width_, more_rows_;
  };

  // By entry. Numbers are floats to suit vector code, which may run up to 2 * kLanes past a span:
  // it then meets other discs, perhaps for a second time, or blanks that are out of all reach.
  const float* x() const { return x_.data(); }
  const float* y() const { return y_.data(); }
  const float* radius() const { return radius_.data(); }
  const float* number() const { return number_.data(); }

  // The entries of a row run up to the start of the next. The strays follow the last row.
  int rows() const { return static_cast<int>(last_cell_[1]) + 1; }
  int row_start(int row) const { return starts_[row * columns_]; }
  int size() const { return size_; }

  // Room for a search to work in: kScratchArrays arrays, each long enough for all that it meets.
  static constexpr int kScratchArrays = 7;
  float* scratch(int array) { return scratch_.data() + array * scratch_length_; }

 private:
  struct Place {
    Vec filed_at;
    int entry;
  };

  void lay_out_cells(std::span<const Disc> discs);
  void allow_drift(float drift);
  void make_room(int entries);
  void put(int entry, const Disc& disc);
  void rebuild_from_entries();

  std::vector<float> x_, y_, radius_, number_;
  std::vector<Place> places_;  // by number
  std::vector<int> starts_;    // by cell, row after row
  std::vector<int> cells_;     // of each disc, while filing
  std::vector<Disc> kept_;
  std::vector<float> scratch_;
  int scratch_length_ = 0;
  Vec corner_;  // of the first cell
  Quad origin_{}, scale_{}, last_cell_{};
  int columns_ = 1;
  int filed_ = 0, size_ = 0;  // the strays lie between
  float largest_ = 0;
  float drift_ = 0;  // no filed disc is further from where it was filed, on either axis
};

}  // namespace palestra::darwinbots
