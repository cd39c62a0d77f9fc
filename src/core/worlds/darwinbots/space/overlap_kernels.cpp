// The searches for discs that overlap.
#include <algorithm>
#include <bit>

#include "core/worlds/darwinbots/space/kernels.hpp"

// Highway compiles the rest of this file once for each instruction set whose vectors have a fixed
// length, as the members of a struct must.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/worlds/darwinbots/space/overlap_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/worlds/darwinbots/space/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::darwinbots::HWY_NAMESPACE {
namespace {

HWY_INLINE Mask overlap(Floats dx, Floats dy, Floats radii) {
  return hn::Lt(sum_of_products(dx, dx, dy, dy), hn::Mul(radii, radii));
}

// Calls found(number, 1) for each disc that overlaps the probe and that `wanted` lets through, and
// at times found(anything, 0), since no CPU could predict a branch between no disc and one. Two
// vectors hold nearly any span, so the loop over a span is one that it can predict.
template <class Wanted, class Found>
HWY_INLINE void search(const DiscIndex& index, const DiscIndex::Disc& probe, Wanted wanted,
                       Found found) {
  const float reach = probe.radius + index.largest() + kSearchSlack;
  const float *xs = index.x(), *ys = index.y(), *radii = index.radius(), *numbers = index.number();
  const Floats x = all(probe.centre.x), y = all(probe.centre.y), radius = all(probe.radius);
  const Floats own = all(static_cast<float>(probe.number));
  const auto overlaps = [&](int i) HWY_ATTR {
    const Mask near = overlap(hn::Sub(x, load(xs + i)), hn::Sub(y, load(ys + i)),
                              hn::Add(radius, load(radii + i)));
    return bits_of(hn::And(near, wanted(own, load(numbers + i))));
  };
  DiscIndex::Spans spans(index, box_around(probe.centre, Quad{reach, reach, reach, reach}));
  do {
    int i = spans.first;
    do {
      unsigned bits = overlaps(i) | overlaps(i + lanes()) << lanes();
      do {
        found(numbers[i + std::countr_zero(bits | 1U << (2 * lanes() - 1))], int{bits != 0});
        bits &= bits - 1;
      } while (bits != 0);
      i += 2 * lanes();
    } while (i < spans.end);
  } while (spans.next());
}

int overlapping(DiscIndex& index, const DiscIndex::Disc& probe) {
  int count = 0;
  search(
      index, probe, [](Floats own, Floats other) HWY_ATTR { return hn::Lt(own, other); },
      [&](float number, int real) {
        index.scratch(0)[count] = number;
        count += real;
      });
  return count;
}

void contacts(const DiscIndex& index, std::span<const DiscIndex::Disc> probes, Contacts* found) {
  for (const DiscIndex::Disc& probe : probes) {
    int count = 0;
    search(
        index, probe, [](Floats own, Floats other) HWY_ATTR { return hn::Ne(own, other); },
        [&](float number, int real) {
          found->numbers[std::min(count, Contacts::kListed)] = number;
          count += real;
        });
    found++->count = count;
  }
}

// Pairs of entries that have been found, on their way to the lists. Noting them takes no branch
// that is hard to predict.
class PairQueue {
 public:
  PairQueue(const DiscIndex& index, Contacts* by_number)
      : numbers_(index.number()), by_number_(by_number) {}

  // Pairs an entry with those of a block whose bits are set, if any.
  HWY_INLINE void note(int entry, int block, unsigned bits) {
    *next_ = {entry, block, bits};
    next_ += int{bits != 0};
    if (next_ == notes_.data() + notes_.size()) flush();
  }

  HWY_INLINE void flush() {
    for (auto [entry, block, bits] : std::span(notes_.data(), next_)) {
      for (; bits != 0; bits &= bits - 1)
        add_pair(by_number_, numbers_[entry], numbers_[block + std::countr_zero(bits)]);
    }
    next_ = notes_.data();
  }

 private:
  struct Note {
    int entry, block;
    unsigned bits;
  };

  const float* numbers_;
  Contacts* by_number_;
  std::array<Note, 128> notes_;
  Note* next_ = notes_.data();
};

// The box that holds all that is within reach of the real ones of these points.
HWY_INLINE Quad box_of(Mask real, Floats x, Floats y, Floats reach) {
  const auto lowest = [&](Floats values) HWY_ATTR {
    return least(hn::IfThenElse(real, hn::Sub(values, reach), all(kFar)));
  };
  return Quad{lowest(x), lowest(y), -lowest(hn::Neg(x)), -lowest(hn::Neg(y))};
}

// The entries of a block, one to a lane, lie close together in a row and so have the same
// neighbours. Each pair is found from its later entry.
HWY_INLINE void pair_block(const DiscIndex& index, int block, int count, float margin,
                           PairQueue& queue) {
  const float *xs = index.x(), *ys = index.y(), *radii = index.radius();
  const Floats x = load(xs + block), y = load(ys + block);
  const Floats radius = hn::Add(load(radii + block), all(margin));
  const Mask real = hn::And(first(count), hn::Ne(x, all(DiscIndex::kNowhere)));
  const unsigned real_bits = bits_of(real);
  if (real_bits == 0) return;
  const auto test = [&](int entry, unsigned wanted) HWY_ATTR __attribute__((always_inline)) {
    const Mask near = overlap(hn::Sub(x, all(xs[entry])), hn::Sub(y, all(ys[entry])),
                              hn::Add(radius, all(radii[entry])));
    queue.note(entry, block, bits_of(near) & wanted);
  };
  const Floats reach = hn::Add(radius, all(index.largest() + kSearchSlack));
  DiscIndex::Spans spans(index, box_of(real, x, y, reach));
  for (int lane = 1; lane < lanes(); ++lane) test(block + lane - 1, real_bits >> lane << lane);
  do {
    const int end = std::min(spans.end, block);
    for (int entry = spans.first; entry < end; ++entry) test(entry, real_bits);
  } while (spans.end < block && spans.next());
}

void pairs(const DiscIndex& index, float margin, Contacts* by_number) {
  PairQueue queue(index, by_number);
  for (int row = 0; row < index.rows(); ++row) {
    const int end = index.row_start(row + 1);
    for (int block = index.row_start(row); block < end; block += lanes())
      pair_block(index, block, end - block, margin, queue);
  }
  queue.flush();
}

void offer(Kernels& kernels) {
  kernels.overlapping = &overlapping;
  kernels.contacts = &contacts;
  kernels.pairs = &pairs;
}

}  // namespace
}  // namespace palestra::darwinbots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::darwinbots {

HWY_EXPORT(offer);

void choose_overlap_kernels(Kernels& kernels) { HWY_DYNAMIC_DISPATCH(offer)(kernels); }

}  // namespace palestra::darwinbots
#endif
