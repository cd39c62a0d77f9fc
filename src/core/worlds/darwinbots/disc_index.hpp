#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/worlds/darwinbots/geometry.hpp"

namespace palestra::darwinbots {

// The most floats that a vector routine reads or writes at once.
inline constexpr int kLanes = 8;

struct Box {
  Vec low, high;
};

// Numbered discs packed by place, for vector routines to run along. The plane is cut into rows,
// and a row's discs are sorted by column, so those in a box are one span of each row it crosses.
// Discs may be changed between filings: one that has gone far joins the strays, a last span that
// is in every box.
class DiscIndex {
 public:
  struct Disc {
    Vec centre;
    float radius;
    int number;
  };

  // Starts again with these discs, whose numbers are distinct and below `numbers`.
  void file(std::span<const Disc> discs, int numbers);

  void insert(const Disc& disc);
  void erase(int number);
  void move(int number, Vec centre);
  void resize(int number, float radius) {
    radius_[places_[number].entry] = radius;
    largest_ = at_least(largest_, radius);
  }

  // No disc has a larger radius.
  float largest() const { return largest_; }

  // Spans of entries that between them hold every disc whose centre is in a box, and none twice.
  class Spans {
   public:
    [[gnu::always_inline]] Spans(const DiscIndex& index, const Box& box)
        : index_(index),
          left_(index.column(box.low.x - index.drift_)),
          right_(index.column(box.high.x + index.drift_) + 1),
          row_(index.row(box.low.y - index.drift_)),
          last_row_(index.row(box.high.y + index.drift_)) {}

    // Moves on to the first span, or the next. False if there is none.
    [[gnu::always_inline]] bool next() {
      if (row_ <= last_row_) {
        const int* starts = index_.starts_.data() + row_++ * index_.columns_;
        first = starts[left_];
        end = starts[right_];
        return true;
      }
      if (end > index_.filed_) return false;
      first = index_.filed_;
      end = index_.size_;
      return end > first;
    }

    int first = 0, end = 0;

   private:
    const DiscIndex& index_;
    int left_, right_, row_, last_row_;
  };

  // By entry, and readable for kLanes past any span. Numbers are floats to suit vector code.
  const float* x() const { return x_.data(); }
  const float* y() const { return y_.data(); }
  const float* radius() const { return radius_.data(); }
  const float* number() const { return number_.data(); }
  int size() const { return size_; }

 private:
  struct Place {
    Vec filed_at;
    int entry;
  };

  int column(float x) const {
    return static_cast<int>(limit((x - origin_.x) * scale_.x, 0, last_cell_.x));
  }
  int row(float y) const {
    return static_cast<int>(limit((y - origin_.y) * scale_.y, 0, last_cell_.y));
  }
  void lay_out_cells(std::span<const Disc> discs);
  void make_room(int entries);
  void put(int entry, const Disc& disc);
  void refile();

  std::vector<float> x_, y_, radius_, number_;
  std::vector<Place> places_;  // by number
  std::vector<int> starts_;    // by cell, row after row
  std::vector<int> cells_;     // of each disc, while filing
  std::vector<Disc> refiled_;
  Vec origin_, scale_, last_cell_;
  int columns_ = 1;
  int filed_ = 0, size_ = 0;  // the strays lie between
  float largest_ = 0;
  float drift_ = 0;  // no filed disc is further from where it was filed, on either axis
};

}  // namespace palestra::darwinbots
