#include "core/worlds/darwinbots/space/kernels.hpp"

#include <algorithm>
#include <bit>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/worlds/darwinbots/space/kernels.cpp"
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

HWY_INLINE unsigned bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes;
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  return bytes[0];
}

// Stores the lanes whose bits are set. Highway 1.0's CompressStore copies a table on each call.
HWY_INLINE void pack(Floats values, unsigned bits, float* to) {
  const auto kept = hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), kSetBits[bits].data());
  const auto indices = hn::IndicesFromVec(Tag(), hn::PromoteTo(hn::RebindToSigned<Tag>(), kept));
  store(hn::TableLookupLanes(values, indices), to);
}

// Calls found(number) for each disc that overlaps the probe and that `wanted` lets through. Two
// vectors hold nearly any span, so the inner loop is one that the CPU can predict.
template <class Wanted, class Found>
HWY_INLINE void search(const DiscIndex& index, const DiscIndex::Disc& probe, Wanted wanted,
                       Found found) {
  const float reach = probe.radius + index.largest() + kSearchSlack;
  const float *xs = index.x(), *ys = index.y(), *radii = index.radius(), *numbers = index.number();
  const Floats x = all(probe.centre.x), y = all(probe.centre.y), radius = all(probe.radius);
  const Floats own = all(static_cast<float>(probe.number));
  const auto overlaps = [&](int i) HWY_ATTR {
    const Floats dx = hn::Sub(x, load(xs + i)), dy = hn::Sub(y, load(ys + i));
    const Floats both = hn::Add(radius, load(radii + i));
    const Mask near = hn::Lt(sum_of_products(dx, dx, dy, dy), hn::Mul(both, both));
    return bits_of(hn::And(near, wanted(own, load(numbers + i))));
  };
  DiscIndex::Spans spans(index, box_around(probe.centre, Quad{reach, reach, reach, reach}));
  do {
    int i = spans.first;
    do {
      for (unsigned bits = overlaps(i) | overlaps(i + lanes()) << lanes(); bits != 0;
           bits &= bits - 1) {
        found(numbers[i + std::countr_zero(bits)]);
      }
      i += 2 * lanes();
    } while (i < spans.end);
  } while (spans.next());
}

int overlapping(DiscIndex& index, const DiscIndex::Disc& probe) {
  int count = 0;
  search(
      index, probe, [](Floats own, Floats other) HWY_ATTR { return hn::Lt(own, other); },
      [&](float number) { index.scratch(0)[count++] = number; });
  return count;
}

void contacts(const DiscIndex& index, std::span<const DiscIndex::Disc> probes, Contacts* found) {
  for (const DiscIndex::Disc& probe : probes) {
    int count = 0;
    search(
        index, probe, [](Floats own, Floats other) HWY_ATTR { return hn::Ne(own, other); },
        [&](float number) { found->numbers[std::min(count++, Contacts::kListed)] = number; });
    found++->count = count;
  }
}

// The discs that a gaze may see, one array to a quantity. The names are those of show_disc.
struct Candidates {
  float *x, *y;  // the offset, later stretched
  float* side;   // at first the radius
  float *number, *square, *gap;
  int count = 0;
};

// On each side the wedge reaches as far as one of its edges, or all the way if it spans that axis.
HWY_INLINE Quad bounds(const Gaze& gaze, float largest) {
  const float margin = largest + kSearchSlack;
  const Quad furthest = Quad{} + (gaze.reach + gaze.viewer.radius + margin);
  const Vec l = gaze.left_edge, r = gaze.right_edge;
  const Quad left = Quad{l.x, l.y, l.x, l.y} * Quad{-1, -1, 1, 1};
  const Quad right = Quad{r.x, r.y, r.x, r.y} * Quad{-1, -1, 1, 1};
  const Quad inside = lesser(Quad{left[3], left[0], left[1], left[2]},
                             Quad{right[1], right[2], right[3], right[0]});
  const Quad to_an_edge = greater(greater(left, right), Quad{}) * furthest + margin;
  return box_around(gaze.viewer.centre, inside >= 0 ? furthest : lesser(to_an_edge, furthest));
}

HWY_INLINE void gather(const DiscIndex& index, const Gaze& gaze, Candidates& to) {
  const float *xs = index.x(), *ys = index.y(), *radii = index.radius(), *numbers = index.number();
  const Floats x = all(gaze.viewer.centre.x), y = all(gaze.viewer.centre.y);
  const Floats reach = all(gaze.reach + gaze.viewer.radius + kSearchSlack);
  const Floats self = all(static_cast<float>(gaze.viewer.number));
  const Floats left_x = all(gaze.left_edge.y), left_y = all(-gaze.left_edge.x);
  const Floats right_x = all(-gaze.right_edge.y), right_y = all(gaze.right_edge.x);
  DiscIndex::Spans spans(index, bounds(gaze, index.largest()));
  do {
    for (int i = spans.first; i < spans.end; i += lanes()) {
      const Floats dx = hn::Sub(load(xs + i), x), dy = hn::Sub(load(ys + i), y);
      const Floats radius = load(radii + i), number = load(numbers + i);
      const Floats furthest = hn::Add(radius, reach);
      const Floats outside = hn::Max(sum_of_products(dx, left_x, dy, left_y),
                                     sum_of_products(dx, right_x, dy, right_y));
      const Mask near = hn::Le(sum_of_products(dx, dx, dy, dy), hn::Mul(furthest, furthest));
      const unsigned kept =
          bits_of(hn::And(hn::And(near, hn::Le(outside, radius)), hn::Ne(number, self)));
      pack(dx, kept, to.x + to.count);
      pack(dy, kept, to.y + to.count);
      pack(radius, kept, to.side + to.count);
      pack(number, kept, to.number + to.count);
      to.count += std::popcount(kept);
    }
  } while (spans.next());
}

// Returns how many are left.
HWY_NOINLINE int drop_hidden(const DiscIndex& index, const Gaze& gaze, Candidates in) {
  int kept = 0;
  for (int i = 0; i < in.count; ++i) {
    const Vec centre = index.disc(static_cast<int>(in.number[i])).centre;
    if (gaze.screen->hide(gaze.viewer.centre, centre)) continue;
    for (float* values : {in.x, in.y, in.side, in.number}) values[kept] = values[i];
    ++kept;
  }
  return kept;
}

HWY_INLINE void measure(const Gaze& gaze, const Candidates& in) {
  const Floats own_radius = all(gaze.viewer.radius);
  for (int i = 0; i < in.count; i += lanes()) {
    const Mask real = first(in.count - i);
    const Floats dx = hn::IfThenElseZero(real, load(in.x + i));
    const Floats dy = hn::IfThenElseZero(real, load(in.y + i));
    const Floats radius = hn::IfThenElseZero(real, load(in.side + i));
    const Floats true_square = sum_of_products(dx, dx, dy, dy), distance = hn::Sqrt(true_square);
    const Mask tiny = hn::Lt(hn::Max(hn::Abs(dx), hn::Abs(dy)), all(kTiny));
    const Floats stretch = hn::Sqrt(hn::Add(true_square, hn::Mul(radius, radius)));
    store(hn::IfThenZeroElse(tiny, hn::Mul(dx, stretch)), in.x + i);
    store(hn::IfThenElse(tiny, all(1), hn::Mul(dy, stretch)), in.y + i);
    store(hn::IfThenZeroElse(tiny, hn::Mul(distance, radius)), in.side + i);
    store(hn::IfThenElse(tiny, all(1), true_square), in.square + i);
    store(hn::IfThenElse(real, hn::Sub(hn::Sub(distance, own_radius), radius), all(kFar)),
          in.gap + i);
  }
}

// The gaps of the candidates from `i` on, or kFar for those that the eye does not face. Only an eye
// of over half a turn can see a disc all round it.
template <bool kWide>
HWY_INLINE Floats gaps_in_view(const Eye& eye, const Candidates& in, int i) {
  const Floats cos_half = all(eye.cos_half), sin_half = all(eye.sin_half);
  const Floats square = load(in.square + i), side = load(in.side + i);
  const Floats along =
      sum_of_products(all(eye.axis.x), load(in.x + i), all(eye.axis.y), load(in.y + i));
  Mask faced = hn::Ge(along, hn::Sub(hn::Mul(cos_half, square), hn::Mul(sin_half, side)));
  if (kWide)
    faced = hn::Or(faced, hn::Le(sum_of_products(sin_half, square, cos_half, side), all(0)));
  return hn::IfThenElse(faced, load(in.gap + i), all(kFar));
}

template <bool kWide>
HWY_INLINE float smallest_gap(const Eye& eye, const Candidates& in) {
  Floats smallest = gaps_in_view<kWide>(eye, in, 0);
  for (int i = lanes(); i < in.count; i += lanes())
    smallest = hn::Min(smallest, gaps_in_view<kWide>(eye, in, i));
  return least(smallest);
}

// What show_disc's rule comes to: the last disc whose raw value is over the eye's, or if there is
// none the first that rounds to it. Negating the former lets one minimum find either.
HWY_INLINE int focus_target(const Eye& eye, float value, const Candidates& in) {
  Floats best = all(kFar);
  for (int i = 0; i < in.count; i += lanes()) {
    const Floats gap = gaps_in_view<true>(eye, in, i), number = load(in.number + i);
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

void look(DiscIndex& index, const Gaze& gaze, Sighting& sighting) {
  Candidates candidates = {index.scratch(0), index.scratch(1), index.scratch(2),
                           index.scratch(3), index.scratch(4), index.scratch(5)};
  sighting = {{}, kNoTarget};
  gather(index, gaze, candidates);
  if (gaze.screen != nullptr) candidates.count = drop_hidden(index, gaze, candidates);
  if (candidates.count == 0) return;
  measure(gaze, candidates);
  for (int i = 0; i < gaze.count; ++i) {
    const Eye& eye = gaze.eyes[i];
    const float gap = eye.cos_half < 0 ? smallest_gap<true>(eye, candidates)
                                       : smallest_gap<false>(eye, candidates);
    const int value = nearest(raw_eye_value(eye.range, at_most(gap, kFull)));
    sighting.values[i] = static_cast<std::int16_t>(value * int{gap <= eye.reach});
  }
  if (!gaze.focused) return;
  const int last = gaze.count - 1;
  sighting.target = focus_target(gaze.eyes[last], sighting.values[last], candidates);
}

Kernels kernels() { return {&overlapping, &contacts, &look}; }

}  // namespace
}  // namespace palestra::darwinbots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::darwinbots {

HWY_EXPORT(kernels);

Kernels choose_kernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace palestra::darwinbots
#endif
