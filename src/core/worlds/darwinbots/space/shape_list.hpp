#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "core/worlds/darwinbots/space/geometry.hpp"

namespace palestra::darwinbots {

// A rectangle with sides parallel to the field's. It includes its outline.
struct Box {
  Vec low, high;

  static Box between(Vec a, Vec b) {
    return {{at_most(a.x, b.x), at_most(a.y, b.y)}, {at_least(a.x, b.x), at_least(a.y, b.y)}};
  }
  static Box around(Vec centre, float reach) {
    return {centre - Vec{reach, reach}, centre + Vec{reach, reach}};
  }
  bool touches(const Box& other) const {
    return low.x <= other.high.x && high.x >= other.low.x && low.y <= other.high.y &&
           high.y >= other.low.y;
  }
  // The same, but meeting only along a side does not count.
  bool overlaps(const Box& other) const {
    return low.x < other.high.x && high.x > other.low.x && low.y < other.high.y &&
           high.y > other.low.y;
  }
};

// A solid obstacle. Nothing that bots or shots do moves it.
struct Shape {
  Vec corner, size;  // the corner is the top left one
  Vec velocity;

  Box box() const { return {corner, corner + size}; }
  static void fields(auto& self, auto& code) { code(self.corner, self.size, self.velocity); }
};

// The world's shapes, which every rule takes in the order of this list.
//
// Each axis of the field is cut into bands. A band has two sets of shapes, as bits: those that
// start before its end, and those that end after its start. The shapes near a box are the
// intersection of four such sets, and come out in order however large or thin they are.
class ShapeList {
 public:
  // The plain twin has no bands, and tests every shape.
  ShapeList(Vec field, bool plain);

  bool empty() const { return shapes_.empty(); }
  const std::vector<Shape>& all() const { return shapes_; }
  // Lets `change` alter the std::vector<Shape>.
  void edit(auto change) {
    change(shapes_);
    rebuild();
  }

  // Calls `wanted` with the shapes that touch the box, in order from place `first`, until it
  // returns true. Returns that shape's place, or -1.
  int find(const Box& box, auto wanted, int first = 0) const {
    const auto matches = [&](int place) {
      return shapes_[place].box().touches(box) && wanted(shapes_[place]);
    };
    if (plain_) {
      for (int place = first; place < std::ssize(shapes_); ++place) {
        if (matches(place)) return place;
      }
      return -1;
    }
    const Word *left = set(kStartX, box.high.x * scale_.x),
               *right = set(kEndX, box.low.x * scale_.x);
    const Word *top = set(kStartY, box.high.y * scale_.y),
               *bottom = set(kEndY, box.low.y * scale_.y);
    Word from_first = ~Word{0} << first % kWordBits;
    for (int word = first / kWordBits; word < words_; ++word, from_first = ~Word{0}) {
      for (Word bits = left[word] & right[word] & top[word] & bottom[word] & from_first; bits != 0;
           bits &= bits - 1) {
        const int place = word * kWordBits + std::countr_zero(bits);
        if (matches(place)) return place;
      }
    }
    return -1;
  }
  void for_each(const Box& box, auto step) const {
    find(box, [&](const Shape& shape) {
      step(shape);
      return false;
    });
  }
  bool any_touch(const Box& box) const {
    return find(box, [](const Shape&) { return true; }) >= 0;
  }

  // Whether some shape hides the bots at these two centres from each other.
  bool hide(Vec a, Vec b) const;

 private:
  using Word = std::uint64_t;
  enum Side { kStartX, kStartY, kEndX, kEndY, kSides };
  static constexpr int kWordBits = 64, kBands = 64;

  // `band` is a coordinate times scale_. The two outer bands go on for ever.
  int offset(Side side, float band) const {
    return (side * kBands + static_cast<int>(limit(band, 0, kBands - 1))) * words_;
  }
  const Word* set(Side side, float band) const { return sets_.data() + offset(side, band); }
  void rebuild();

  std::vector<Shape> shapes_;
  std::vector<Word> sets_;  // by side, then by band
  int words_ = 0;           // in each set
  Vec scale_;
  bool plain_;
};

}  // namespace palestra::darwinbots
