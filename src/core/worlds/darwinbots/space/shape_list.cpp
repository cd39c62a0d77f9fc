#include "core/worlds/darwinbots/space/shape_list.hpp"

namespace palestra::darwinbots {
namespace {

// Whether the endless line through two points that differ touches a box.
bool line_touches(Vec a, Vec b, const Box& box) {
  const double run = double{b.x} - a.x, rise = double{b.y} - a.y;
  bool on_left = false, on_right = false;
  for (const double x : {box.low.x, box.high.x}) {
    for (const double y : {box.low.y, box.high.y}) {
      const double side = run * (y - a.y) - rise * (x - a.x);
      on_left |= side <= 0;
      on_right |= side >= 0;
    }
  }
  return on_left && on_right;
}

}  // namespace

ShapeList::ShapeList(Vec field, bool plain)
    : scale_{kBands / field.x, kBands / field.y}, plain_(plain) {}

void ShapeList::rebuild() {
  if (plain_) return;
  words_ = (static_cast<int>(shapes_.size()) + kWordBits - 1) / kWordBits;
  sets_.assign(kSides * kBands * words_, 0);
  for (int place = 0; place < std::ssize(shapes_); ++place) {
    const auto mark = [&](Side side, float band) {
      sets_[offset(side, band) + place / kWordBits] |= Word{1} << place % kWordBits;
    };
    const Box box = shapes_[place].box();
    mark(kStartX, box.low.x * scale_.x);
    mark(kStartY, box.low.y * scale_.y);
    mark(kEndX, box.high.x * scale_.x);
    mark(kEndY, box.high.y * scale_.y);
  }
  const int length = kBands * words_;
  for (const Side side : {kStartX, kStartY}) {
    Word* sets = sets_.data() + offset(side, 0);
    for (int i = words_; i < length; ++i) sets[i] |= sets[i - words_];
  }
  for (const Side side : {kEndX, kEndY}) {
    Word* sets = sets_.data() + offset(side, 0);
    for (int i = length - words_ - 1; i >= 0; --i) sets[i] |= sets[i + words_];
  }
}

// DarwinBots quirk: the test is against a twin of the shape with width and height exchanged, and is
// rough even for a square, where one expects the true shadow. Bots on opposite sides never see each
// other, but its top left corner hides too much and its bottom right corner too little.
[[gnu::noinline, gnu::flatten]] bool ShapeList::hide(Vec a, Vec b) const {
  if (a == b) return false;
  const Box span = Box::between(a, b);
  const auto hides = [&](const Shape& shape) {
    const Box twin = {shape.corner, shape.corner + Vec{shape.size.y, shape.size.x}};
    const auto parts_them = [&](float Vec::*axis) {
      const auto between = [&](float at) { return at >= span.low.*axis && at <= span.high.*axis; };
      return a.*axis != b.*axis && (between(twin.low.*axis) || between(twin.high.*axis));
    };
    return parts_them(&Vec::x) || parts_them(&Vec::y) || line_touches(a, b, twin);
  };
  return find(span, hides) >= 0;
}

}  // namespace palestra::darwinbots
