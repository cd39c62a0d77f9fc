#include "core/worlds/darwinbots/kernels.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/worlds/darwinbots/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace palestra::darwinbots::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kLanes>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;

// The places of the bits that are set in each byte.
constexpr auto kSetBits = [] {
  std::array<std::array<std::uint8_t, kLanes>, 1 << kLanes> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    int count = 0;
    for (std::uint8_t bit = 0; bit < kLanes; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][count++] = bit;
    }
  }
  return table;
}();

constexpr float kFar = 1e30F;
// Added to the bounds of a search, to cover rounding even at the far end of the largest field.
constexpr float kSearchSlack = 2;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(Tag())); }
HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, Tag(), to); }
HWY_INLINE Mask first(int count) { return hn::FirstN(Tag(), count); }
HWY_INLINE float least(Floats values) { return hn::GetLane(hn::MinOfLanes(Tag(), values)); }
HWY_INLINE Floats sum_of_products(Floats a, Floats b, Floats c, Floats d) {
  return hn::Add(hn::Mul(a, b), hn::Mul(c, d));
}

// Moves the lanes of a mask to the front. Highway 1.0's Compress copies a table on each call.
class Packer {
 public:
  HWY_INLINE explicit Packer(Mask keep) { hn::StoreMaskBits(Tag(), keep, bits_.data()); }

  HWY_INLINE void store(Floats values, float* to) const {
    const auto lanes = hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), kSetBits[bits_[0]].data());
    const auto indices = hn::IndicesFromVec(Tag(), hn::PromoteTo(hn::RebindToSigned<Tag>(), lanes));
    hn::StoreU(hn::TableLookupLanes(values, indices), Tag(), to);
  }
  HWY_INLINE int count() const { return static_cast<int>(hwy::PopCount(bits_[0])); }

 private:
  std::array<std::uint8_t, 8> bits_;
};

int overlapping(const DiscIndex& index, const DiscIndex::Disc& probe, int above, float* found) {
  const float reach = probe.radius + index.largest() + kSearchSlack;
  const Box box = {probe.centre - Vec{reach, reach}, probe.centre + Vec{reach, reach}};
  const float *xs = index.x(), *ys = index.y(), *radii = index.radius(), *numbers = index.number();
  const Floats x = all(probe.centre.x), y = all(probe.centre.y), radius = all(probe.radius);
  const Floats self = all(static_cast<float>(probe.number)), floor = all(static_cast<float>(above));
  int count = 0;
  for (DiscIndex::Spans spans(index, box); spans.next();) {
    for (int i = spans.first; i < spans.end; i += lanes()) {
      const Floats dx = hn::Sub(load(xs + i), x), dy = hn::Sub(load(ys + i), y);
      const Floats both = hn::Add(load(radii + i), radius), number = load(numbers + i);
      const Mask near = hn::Lt(sum_of_products(dx, dx, dy, dy), hn::Mul(both, both));
      const Mask wanted = hn::And(hn::Gt(number, floor), hn::Ne(number, self));
      const Packer packer(hn::And(hn::And(near, wanted), first(spans.end - i)));
      packer.store(number, found + count);
      count += packer.count();
    }
  }
  return count;
}

// The discs that a gaze may see, one array to a quantity. The names are those of show_disc.
struct Candidates {
  float *x, *y;  // the offset, later stretched
  float* side;   // at first the radius
  float *number, *square, *gap;
  float* seen_gap;  // of the latest eye; kFar where it looks elsewhere
  int count = 0;
};

// How far a gaze's wedge of length 1 extends along an axis, given its edges' parts along that
// axis and along the one a quarter turn to the left of it.
HWY_INLINE float extent(Vec left, Vec right) {
  const float to_an_edge = at_least(at_least(left.x, right.x), 0);
  return at_most(left.y, -right.y) >= 0 ? 1 : to_an_edge;
}

HWY_INLINE Box bounds(const Gaze& gaze, float largest) {
  const float margin = largest + kSearchSlack;
  const float furthest = gaze.reach + gaze.viewer.radius + margin;
  const auto along = [&](Vec left, Vec right) {
    return at_most(extent(left, right) * furthest + margin, furthest);
  };
  const Vec l = gaze.left_edge, r = gaze.right_edge;
  const Vec low = {along({-l.x, l.y}, {-r.x, r.y}), along({-l.y, -l.x}, {-r.y, -r.x})};
  const Vec high = {along({l.x, -l.y}, {r.x, -r.y}), along({l.y, l.x}, {r.y, r.x})};
  return {gaze.viewer.centre - low, gaze.viewer.centre + high};
}

HWY_INLINE void gather(const DiscIndex& index, const Gaze& gaze, Candidates& to) {
  const float *xs = index.x(), *ys = index.y(), *radii = index.radius(), *numbers = index.number();
  const Floats x = all(gaze.viewer.centre.x), y = all(gaze.viewer.centre.y);
  const Floats reach = all(gaze.reach + gaze.viewer.radius + kSearchSlack);
  const Floats self = all(static_cast<float>(gaze.viewer.number));
  const Floats left_x = all(gaze.left_edge.y), left_y = all(-gaze.left_edge.x);
  const Floats right_x = all(-gaze.right_edge.y), right_y = all(gaze.right_edge.x);
  int count = 0;
  for (DiscIndex::Spans spans(index, bounds(gaze, index.largest())); spans.next();) {
    for (int i = spans.first; i < spans.end; i += lanes()) {
      const Floats dx = hn::Sub(load(xs + i), x), dy = hn::Sub(load(ys + i), y);
      const Floats radius = load(radii + i), number = load(numbers + i);
      const Floats furthest = hn::Add(radius, reach);
      const Floats outside = hn::Max(sum_of_products(dx, left_x, dy, left_y),
                                     sum_of_products(dx, right_x, dy, right_y));
      const Mask near = hn::Le(sum_of_products(dx, dx, dy, dy), hn::Mul(furthest, furthest));
      const Mask wanted = hn::And(hn::Ne(number, self), first(spans.end - i));
      const Packer packer(hn::And(hn::And(near, hn::Le(outside, radius)), wanted));
      packer.store(dx, to.x + count);
      packer.store(dy, to.y + count);
      packer.store(radius, to.side + count);
      packer.store(number, to.number + count);
      count += packer.count();
    }
  }
  to.count = count;
}

HWY_INLINE void measure(const Gaze& gaze, const Candidates& in) {
  for (int i = 0; i < in.count; i += lanes()) {
    const Mask real = first(in.count - i);
    Floats dx = hn::IfThenElseZero(real, load(in.x + i));
    Floats dy = hn::IfThenElseZero(real, load(in.y + i));
    Floats bar = hn::IfThenElseZero(real, load(in.side + i));
    Floats square = sum_of_products(dx, dx, dy, dy);
    Floats distance = hn::Sqrt(square);
    const Floats gap = hn::Sub(hn::Sub(distance, all(gaze.viewer.radius)), bar);
    const Mask tiny = hn::Lt(hn::Max(hn::Abs(dx), hn::Abs(dy)), all(kTiny));
    dx = hn::IfThenZeroElse(tiny, dx);
    dy = hn::IfThenElse(tiny, all(1), dy);
    square = hn::IfThenElse(tiny, all(1), square);
    bar = hn::IfThenZeroElse(tiny, bar);
    const Floats stretch = hn::Sqrt(hn::Add(square, hn::Mul(bar, bar)));
    store(hn::Mul(dx, stretch), in.x + i);
    store(hn::Mul(dy, stretch), in.y + i);
    store(hn::Mul(distance, bar), in.side + i);
    store(square, in.square + i);
    store(hn::IfThenElse(real, gap, all(kFar)), in.gap + i);
  }
}

HWY_INLINE float smallest_gap(const Eye& eye, const Candidates& in) {
  const Floats axis_x = all(eye.axis.x), axis_y = all(eye.axis.y);
  const Floats cos_half = all(eye.cos_half), sin_half = all(eye.sin_half);
  Floats smallest = all(kFar);
  for (int i = 0; i < in.count; i += lanes()) {
    const Floats square = load(in.square + i), side = load(in.side + i);
    const Mask all_round = hn::Le(sum_of_products(sin_half, square, cos_half, side), all(0));
    const Mask in_view = hn::Ge(sum_of_products(axis_x, load(in.x + i), axis_y, load(in.y + i)),
                                hn::Sub(hn::Mul(cos_half, square), hn::Mul(sin_half, side)));
    const Floats gap = hn::IfThenElse(hn::Or(all_round, in_view), load(in.gap + i), all(kFar));
    store(gap, in.seen_gap + i);
    smallest = hn::Min(smallest, gap);
  }
  return least(smallest);
}

// What show_disc's rule comes to: the last disc whose raw value is over the eye's, or if there is
// none the first that rounds to it. Negating the former lets one minimum find either.
HWY_INLINE int focus_target(const Eye& eye, float value, const Candidates& in) {
  Floats best = all(kFar);
  for (int i = 0; i < in.count; i += lanes()) {
    const Floats gap = load(in.seen_gap + i), number = load(in.number + i);
    const Mask seen = hn::Le(gap, all(eye.reach));
    const Floats ratio =
        hn::Div(all(eye.range), hn::Add(hn::IfThenElseZero(seen, hn::Max(gap, all(0))), all(10)));
    const Floats raw =
        hn::IfThenElse(hn::Le(gap, all(0)), all(kFull), hn::Min(hn::Mul(ratio, ratio), all(kFull)));
    const Floats rank = hn::IfThenElse(hn::Gt(raw, all(value)), hn::Sub(all(-1), number), number);
    const Mask top = hn::And(hn::Eq(hn::Round(raw), all(value)), hn::Gt(raw, all(0)));
    best = hn::Min(best, hn::IfThenElse(hn::And(seen, top), rank, all(kFar)));
  }
  const float rank = least(best);
  return rank == kFar ? kNoTarget : static_cast<int>(at_least(rank, -1 - rank));
}

void look(const DiscIndex& index, const Gaze& gaze, float* scratch, Sighting& sighting) {
  const int room = index.size() + kLanes;
  Candidates candidates = {scratch,
                           scratch + room,
                           scratch + 2 * room,
                           scratch + 3 * room,
                           scratch + 4 * room,
                           scratch + 5 * room,
                           scratch + 6 * room};
  sighting = {{}, kNoTarget};
  gather(index, gaze, candidates);
  if (candidates.count == 0) return;
  measure(gaze, candidates);
  for (int i = 0; i < gaze.count; ++i) {
    const Eye& eye = gaze.eyes[i];
    const float gap = smallest_gap(eye, candidates);
    const int value = nearest(raw_eye_value(eye.range, at_most(gap, kFull)));
    sighting.values[i] = static_cast<std::int16_t>(value * int{gap <= eye.reach});
  }
  if (!gaze.focused) return;
  const int last = gaze.count - 1;
  sighting.target = focus_target(gaze.eyes[last], sighting.values[last], candidates);
}

Kernels kernels() { return {&overlapping, &look}; }

}  // namespace
}  // namespace palestra::darwinbots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::darwinbots {

HWY_EXPORT(kernels);

Kernels choose_kernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace palestra::darwinbots
#endif
