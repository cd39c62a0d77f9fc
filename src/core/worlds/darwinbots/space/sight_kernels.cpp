// What eyes see of the discs in an index.
#include <algorithm>
#include <bit>

#include "core/worlds/darwinbots/space/kernels.hpp"

// Highway compiles the rest of this file once for each instruction set whose vectors have a fixed
// length, as the members of a struct must.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/worlds/darwinbots/space/sight_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/worlds/darwinbots/space/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::darwinbots::HWY_NAMESPACE {
namespace {

using Wide = hn::Vec<WideTag>;

// pack() stores the chosen lanes next to each other.
#if HWY_TARGET > HWY_AVX3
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

// Here Highway 1.0's Compress would copy a table on each call.
HWY_INLINE void pack(Floats values, Mask chosen, float* to) {
  const auto kept = hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), kSetBits[bits_of(chosen)].data());
  const auto indices = hn::IndicesFromVec(Tag(), hn::PromoteTo(hn::RebindToSigned<Tag>(), kept));
  store(hn::TableLookupLanes(values, indices), to);
}
#else
HWY_INLINE void pack(Wide values, hn::Mask<WideTag> chosen, float* to) {
  hn::StoreU(hn::Compress(values, chosen), WideTag(), to);
}
#endif

// The discs that a gaze may see, one array to a quantity. The names are those of show_disc.
struct Candidates {
  float *x, *y;  // the offset, later stretched
  float* side;   // at first the radius
  float *number, *square, *gap;
  float* raw;  // its value in the focus eye before rounding, or 0
  int count = 0;
};

// The wedge that holds all that a gaze can see. Each member has the parts of a unit vector to the
// left, up, to the right and down.
struct Wedge {
  Quad left, right;  // its edges

  HWY_INLINE explicit Wedge(const Gaze& gaze) {
    const Quad ahead =
        box_around({}, Quad{gaze.facing.x, gaze.facing.y, gaze.facing.x, gaze.facing.y});
    left = ahead * gaze.optics.left_edge.x + clockwise(ahead) * gaze.optics.left_edge.y;
    right = ahead * gaze.optics.right_edge.x + clockwise(ahead) * gaze.optics.right_edge.y;
  }
  static HWY_INLINE Quad clockwise(Quad v) { return Quad{v[3], v[0], v[1], v[2]}; }

  // These point out of it, across its edges.
  HWY_INLINE Quad beyond_left() const { return Quad{left[1], left[2], left[3], left[0]}; }
  HWY_INLINE Quad beyond_right() const { return clockwise(right); }
  // How far it extends each way if its length is 1: all of that, if it holds that direction.
  HWY_INLINE Quad extents() const {
    return greater(beyond_left(), beyond_right()) <= 0 ? Quad{1, 1, 1, 1}
                                                       : greater(greater(left, right), Quad{});
  }
};

// Takes more discs than can be seen, so it does not matter that MulAdd rounds differently on some
// CPUs.
HWY_INLINE void gather(const DiscIndex& index, const Gaze& gaze, Candidates& to) {
  const WideTag wide;
  const float *xs = index.x(), *ys = index.y(), *radii = index.radius(), *numbers = index.number();
  const Wide x = all(gaze.viewer.centre.x, wide), y = all(gaze.viewer.centre.y, wide);
  const float from_centre = gaze.optics.furthest * gaze.strength + gaze.viewer.radius;
  const Wide reach = all(from_centre + kSearchSlack, wide);
  const Wide self = all(static_cast<float>(gaze.viewer.number), wide);
  const Wedge wedge(gaze);
  const Quad left = wedge.beyond_left(), right = wedge.beyond_right();
  const Wide left_x = all(left[2], wide), left_y = all(left[3], wide);
  const Wide right_x = all(right[2], wide), right_y = all(right[3], wide);
  // A disc that touches the wedge at its far end may lie a radius both beyond it and beside it.
  const Quad extents =
      wedge.extents() * (from_centre + index.largest()) + (index.largest() + kSearchSlack);
  DiscIndex::Spans spans(index, box_around(gaze.viewer.centre, extents));
  std::size_t count = 0;
  do {
    std::ptrdiff_t i = spans.first;
    do {
      const Wide dx = hn::Sub(load(xs + i, wide), x), dy = hn::Sub(load(ys + i, wide), y);
      const Wide radius = load(radii + i, wide), number = load(numbers + i, wide);
      const Wide furthest = hn::Add(radius, reach);
      const Wide outside = hn::Max(hn::MulAdd(dx, left_x, hn::Mul(dy, left_y)),
                                   hn::MulAdd(dx, right_x, hn::Mul(dy, right_y)));
      const auto near = hn::Le(hn::MulAdd(dx, dx, hn::Mul(dy, dy)), hn::Mul(furthest, furthest));
      const auto kept = hn::And(hn::And(near, hn::Le(outside, radius)), hn::Ne(number, self));
      pack(dx, kept, to.x + count);
      pack(dy, kept, to.y + count);
      pack(radius, kept, to.side + count);
      pack(number, kept, to.number + count);
      count += hn::CountTrue(wide, kept);
      i += static_cast<std::ptrdiff_t>(hn::Lanes(wide));
    } while (i < spans.end);
  } while (spans.next());
  to.count = static_cast<int>(count);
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

// An eye in every lane, or one to a lane.
struct Eyes {
  Floats axis_x, axis_y, cos_half, sin_half, range, reach;
};

// The gaps, or kFar for discs that the eyes do not face. Only an eye of over half a turn can see a
// disc all round it.
template <bool kWide>
HWY_INLINE Floats gaps_in_view(const Eyes& eyes, Floats x, Floats y, Floats side, Floats square,
                               Floats gap) {
  Mask faced = hn::Ge(sum_of_products(eyes.axis_x, x, eyes.axis_y, y),
                      hn::Sub(hn::Mul(eyes.cos_half, square), hn::Mul(eyes.sin_half, side)));
  if (kWide) {
    faced =
        hn::Or(faced, hn::Le(sum_of_products(eyes.sin_half, square, eyes.cos_half, side), all(0)));
  }
  return hn::IfThenElse(faced, gap, all(kFar));
}

// As raw_eye_value, but 0 beyond an eye's reach.
HWY_INLINE Floats raw_values(const Eyes& eyes, Floats gap) {
  const Mask seen = hn::Le(gap, eyes.reach);
  const Floats ratio =
      hn::Div(eyes.range, hn::Add(hn::Min(hn::Max(gap, all(0)), all(kFull)), all(10)));
  return hn::IfThenElseZero(seen, hn::IfThenElse(hn::Le(gap, all(0)), all(kFull),
                                                 hn::Min(hn::Mul(ratio, ratio), all(kFull))));
}

// Completes the candidates, a vector of them at a time. Returns the focus eye's greatest raw value
// in every lane, and marks the lanes in which it sees anything.
HWY_INLINE Floats measure(const Gaze& gaze, const Candidates& in, Mask& any) {
  const Eye eye = gaze.eye(Optics::kFocus);
  const Eyes focus = {all(eye.axis.x),   all(eye.axis.y), all(eye.cos_half),
                      all(eye.sin_half), all(eye.range),  all(eye.reach)};
  const Floats own_radius = all(gaze.viewer.radius);
  Floats greatest = all(0);
  for (int i = 0; i < in.count; i += lanes()) {
    const Mask real = first(in.count - i);
    const Floats dx = hn::IfThenElse(real, load(in.x + i), all(DiscIndex::kNowhere));
    const Floats dy = hn::IfThenElseZero(real, load(in.y + i));
    const Floats radius = hn::IfThenElseZero(real, load(in.side + i));
    Floats square = sum_of_products(dx, dx, dy, dy);
    const Floats distance = hn::Sqrt(square);
    const Floats stretch = hn::Sqrt(hn::Add(square, hn::Mul(radius, radius)));
    Floats x = hn::Mul(dx, stretch), y = hn::Mul(dy, stretch), side = hn::Mul(distance, radius);
    if (!hn::AllFalse(Tag(), hn::Lt(square, all(4 * kTiny * kTiny)))) [[unlikely]] {
      const Mask tiny = hn::Lt(hn::Max(hn::Abs(dx), hn::Abs(dy)), all(kTiny));
      x = hn::IfThenZeroElse(tiny, x);
      y = hn::IfThenElse(tiny, all(1), y);
      side = hn::IfThenZeroElse(tiny, side);
      square = hn::IfThenElse(tiny, all(1), square);
    }
    const Floats gap = hn::Sub(hn::Sub(distance, own_radius), radius);
    const Floats faced = gaps_in_view<true>(focus, x, y, side, square, gap);
    any = hn::Or(any, hn::Le(faced, focus.reach));
    const Floats raw = raw_values(focus, faced);
    greatest = hn::Max(greatest, raw);
    store(x, in.x + i);
    store(y, in.y + i);
    store(side, in.side + i);
    store(square, in.square + i);
    store(gap, in.gap + i);
    store(raw, in.raw + i);
  }
  return hn::MaxOfLanes(Tag(), greatest);
}

// What show_disc's rule comes to: the last disc whose raw value is over the eye's, or if there is
// none the first that rounds to it. Negating the former lets one minimum find either.
HWY_INLINE int focus_target(Floats value, const Candidates& in) {
  Floats best = all(kFar);
  for (int i = 0; i < in.count; i += lanes()) {
    const Floats raw = load(in.raw + i), number = load(in.number + i);
    const Floats rank = hn::IfThenElse(hn::Gt(raw, value), hn::Sub(all(-1), number), number);
    const Mask top = hn::And(hn::Eq(hn::Round(raw), value), hn::Gt(raw, all(0)));
    best = hn::Min(best, hn::IfThenElse(top, rank, all(kFar)));
  }
  const float rank = least(best);
  return rank == kFar ? kNoTarget : static_cast<int>(at_least(rank, -1 - rank));
}

// The eyes but the focus take a lane each, and are shown one candidate at a time.
template <bool kWide>
HWY_INLINE void look_with_others(const Gaze& gaze, const Candidates& in, Sighting& sighting) {
  const Optics& optics = gaze.optics;
  const Floats cos = all(gaze.facing.x), sin = all(gaze.facing.y), strength = all(gaze.strength);
  // The inner loop takes `step` candidates at once, and may run past the last. That is safe, since
  // `measure` has filled the rest of the last vector with discs that are far away.
  const int step = std::min(lanes(), 4);
  for (int place = 0; place < Optics::kFocus; place += lanes()) {
    const Floats x = load(&optics.axis_x[place]), y = load(&optics.axis_y[place]);
    const Eyes eyes = {hn::Sub(hn::Mul(cos, x), hn::Mul(sin, y)),
                       sum_of_products(cos, y, sin, x),
                       load(&optics.cos_half[place]),
                       load(&optics.sin_half[place]),
                       hn::Mul(load(&optics.range[place]), strength),
                       hn::Mul(load(&optics.reach[place]), strength)};
    Floats smallest = all(kFar);
    for (int start = 0; start < in.count; start += step) {
#pragma GCC unroll 4
      for (int k = 0; k < step; ++k) {
        const int i = start + k;
        smallest =
            hn::Min(smallest, gaps_in_view<kWide>(eyes, all(in.x[i]), all(in.y[i]), all(in.side[i]),
                                                  all(in.square[i]), all(in.gap[i])));
      }
    }
    const hn::Rebind<std::int16_t, Tag> cells;
    hn::StoreU(hn::DemoteTo(cells, hn::NearestInt(raw_values(eyes, smallest))), cells,
               &sighting.values[place]);
  }
}

void look(DiscIndex& index, const Gaze& gaze, Sighting& sighting) {
  Candidates candidates = {index.scratch(0), index.scratch(1), index.scratch(2), index.scratch(3),
                           index.scratch(4), index.scratch(5), index.scratch(6)};
  gather(index, gaze, candidates);
  if (gaze.screen != nullptr) candidates.count = drop_hidden(index, gaze, candidates);
  if (candidates.count == 0) return;
  Mask any = first(0);
  const Floats value = hn::Round(measure(gaze, candidates, any));
  if (gaze.optics.any_wide) {
    look_with_others<true>(gaze, candidates, sighting);
  } else if (gaze.optics.others > 0) {
    look_with_others<false>(gaze, candidates, sighting);
  }
  // This is known long before the value, so a wrong guess by the CPU costs less.
  if (!hn::AllFalse(Tag(), any)) {
    sighting.values[Optics::kFocus] = static_cast<std::int16_t>(hn::GetLane(value));
    sighting.target = focus_target(value, candidates);
  }
}

void offer(Kernels& kernels) { kernels.look = &look; }

}  // namespace
}  // namespace palestra::darwinbots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::darwinbots {

HWY_EXPORT(offer);

void choose_sight_kernels(Kernels& kernels) { HWY_DYNAMIC_DISPATCH(offer)(kernels); }

}  // namespace palestra::darwinbots
#endif
