#include "core/worlds/life/kernels.hpp"

#include <cstring>

// Vectors of no fixed size cannot be members of structs. Arm machines use NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/worlds/life/kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace palestra::life::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<Word, kLineWords>;
using Bits = hn::Vec<Tag>;  // one bit for each of many cells
constexpr Tag kTag;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kTag));

HWY_INLINE Bits load(const Word* words) { return hn::Load(kTag, words); }
HWY_INLINE void store(Bits bits, Word* words) { hn::Store(bits, kTag, words); }
HWY_INLINE Bits everywhere(unsigned bit) { return hn::Set(kTag, Word{0} - (bit & 1)); }
HWY_INLINE Bits choose(Bits which, Bits yes, Bits no) { return no ^ (which & (yes ^ no)); }

// One plane of the eight neighbours.
struct Ring {
  Bits nw, n, ne, w, e, sw, s, se;
};

HWY_INLINE Ring ring_around(const Word* centre, std::ptrdiff_t stride) {
  const Word *above = centre - stride, *below = centre + stride;
  return {load(above - kLineWords),
          load(above),
          load(above + kLineWords),
          load(centre - kLineWords),
          load(centre + kLineWords),
          load(below - kLineWords),
          load(below),
          load(below + kLineWords)};
}

// Keeps the neighbours whose bit in a colour plane is `digit`.
HWY_INLINE void keep_alike(Ring& kept, const Ring& plane, Bits digit) {
  kept = {hn::AndNot(plane.nw ^ digit, kept.nw), hn::AndNot(plane.n ^ digit, kept.n),
          hn::AndNot(plane.ne ^ digit, kept.ne), hn::AndNot(plane.w ^ digit, kept.w),
          hn::AndNot(plane.e ^ digit, kept.e),   hn::AndNot(plane.sw ^ digit, kept.sw),
          hn::AndNot(plane.s ^ digit, kept.s),   hn::AndNot(plane.se ^ digit, kept.se)};
}

struct Sum {
  Bits digit, carry;
};

HWY_INLINE Sum add(Bits a, Bits b) { return {a ^ b, a & b}; }
HWY_INLINE Sum add(Bits a, Bits b, Bits c) {
  const Bits odd = a ^ b;
  return {odd ^ c, hn::OrAnd(a & b, odd, c)};
}

// A count from 0 to 8 for each cell, as its binary digits.
struct Count {
  Bits ones, twos, fours, eights;
};

HWY_INLINE Count count(const Ring& ring) {
  const Sum above = add(ring.nw, ring.n, ring.ne), beside = add(ring.w, ring.e);
  const Sum below = add(ring.sw, ring.s, ring.se);
  const Sum ones = add(above.digit, beside.digit, below.digit);
  const Sum pairs = add(above.carry, beside.carry, below.carry);
  const Sum twos = add(pairs.digit, ones.carry);
  const Sum fours = add(pairs.carry, twos.carry);
  return {ones.digit, twos.digit, fours.digit, fours.carry};
}

// Each rule has `lives`, and `most`: whether over half of a newborn's parents are among `some`.
struct ConwayRule {
  HWY_INLINE explicit ConwayRule(Rule /*rule*/) {}

  static HWY_INLINE Bits lives(Bits alive, const Count& around) {
    return hn::AndNot(around.fours, around.twos) & (around.ones | alive);
  }
  // A newborn has three parents, so most means two.
  static HWY_INLINE Bits most(const Ring& some, const Count& /*parents*/) {
    const Sum above = add(some.nw, some.n, some.ne), below = add(some.sw, some.s, some.se);
    const Sum beside = add(some.w, some.e);
    return hn::Or3(above.carry, below.carry, beside.carry) |
           add(above.digit, below.digit, beside.digit).carry;
  }
};

class AnyRule {
 public:
  HWY_INLINE explicit AnyRule(Rule rule) {
    for (int n = 0; n <= 8; ++n) {
      born_[n] = everywhere(rule.birth >> n);
      differs_[n] = everywhere((rule.birth ^ rule.survival) >> n);
    }
  }

  HWY_INLINE Bits lives(Bits alive, const Count& around) const {
    const Bits under_eight =
        choose(around.fours, of_four(4, alive, around), of_four(0, alive, around));
    return choose(around.eights, with(8, alive), under_eight);
  }
  // Compares with half the parents, rounded down, from the lowest digit up.
  static HWY_INLINE Bits most(const Ring& some, const Count& parents) {
    const Count part = count(some);
    Bits more = hn::AndNot(parents.twos, part.ones);
    more = choose(part.twos ^ parents.fours, part.twos, more);
    more = choose(part.fours ^ parents.eights, part.fours, more);
    return more | part.eights;
  }

 private:
  HWY_INLINE Bits with(int n, Bits alive) const { return born_[n] ^ (alive & differs_[n]); }
  HWY_INLINE Bits of_four(int n, Bits alive, const Count& around) const {
    return choose(around.twos, choose(around.ones, with(n + 3, alive), with(n + 2, alive)),
                  choose(around.ones, with(n + 1, alive), with(n, alive)));
  }

  Bits born_[9], differs_[9];
};

HWY_NOINLINE void report(const Word* lanes, int band, int place, std::vector<Dispute>& disputes) {
  for (int lane = 0; lane < kLanes; ++lane) {
    if (lanes[lane] != 0) disputes.push_back({band, place + lane, lanes[lane]});
  }
}

// A colour that over half the parents have wins the vote on each of its digits. So the digits are
// voted on one by one, and the outcome is a dispute unless over half the parents have it whole.
// `kClearCut` is for two colours and three parents, where they always do.
template <class SlicedRule, bool kClearCut>
void sweep(const Slicing& slicing, Rule given, const Word* HWY_RESTRICT now,
           Word* HWY_RESTRICT next, std::vector<Dispute>& disputes) {
  const SlicedRule rule(given);
  const int planes = kClearCut ? 1 : slicing.colour_planes, places = slicing.band_words;
  const std::ptrdiff_t stride = slicing.band_stride, plane_stride = slicing.plane_stride;
  const Word* columns = slicing.columns.data();
  for (int band = 0; band < slicing.bands; ++band) {
    const Bits rows = hn::Set(kTag, slicing.rows(band));
    std::ptrdiff_t at = slicing.start(band);
    for (int place = 0; place < places; place += kLanes, at += kLanes) {
      Ring parents = ring_around(now + at, stride);
      const Count around = count(parents);
      const Bits alive = load(now + at);
      const Bits lives = rule.lives(alive, around) & rows & load(columns + place);
      store(lives, next + at);

      const Bits born = hn::AndNot(alive, lives);
      for (int plane = 1; plane <= planes; ++plane) {
        const std::ptrdiff_t digits = at + plane * plane_stride;
        const Ring ring = ring_around(now + digits, stride);
        const Bits vote = rule.most(ring, around);
        store(hn::OrAnd(born & vote, lives, load(now + digits)), next + digits);
        if (!kClearCut) keep_alike(parents, ring, vote);
      }
      if (kClearCut || planes == 0) continue;
      const Bits disputed = hn::AndNot(rule.most(parents, around), born);
      if (hn::AllTrue(kTag, hn::Eq(disputed, hn::Zero(kTag)))) continue;
      HWY_ALIGN Word lanes[kLanes];
      store(disputed, lanes);
      report(lanes, band, place, disputes);
    }
  }
}

void next_generation(const Slicing& slicing, Rule rule, const Word* now, Word* next,
                     std::vector<Dispute>& disputes) {
  if (rule != Rule{}) return sweep<AnyRule, false>(slicing, rule, now, next, disputes);
  if (slicing.colour_planes == 1)
    return sweep<ConwayRule, true>(slicing, rule, now, next, disputes);
  sweep<ConwayRule, false>(slicing, rule, now, next, disputes);
}

void fill_above_and_below(const Slicing& slicing, bool wrap, Word* plane) {
  const int places = slicing.band_words, bands = slicing.bands;
  Word *before = plane + slicing.start(-1), *after = plane + slicing.start(bands);
  const Word *first = plane + slicing.start(0), *last = plane + slicing.start(bands - 1);
  for (int place = 0; place < places; place += kLanes) {
    store(hn::ShiftLeft<1>(load(last + place)), before + place);
    store(hn::ShiftRight<1>(load(first + place)), after + place);
  }
  if (!wrap) return;

  const int last_row = slicing.size.height - 1, last_bit = last_row / bands;
  const Word* bottom = plane + slicing.start(last_row % bands);
  Word* beyond = plane + slicing.start(last_row % bands + 1);
  const Bits lowest = hn::Set(kTag, 1);
  for (int place = 0; place < places; place += kLanes) {
    const Bits top_row = load(first + place) & lowest;
    const Bits bottom_row = hn::ShiftRightSame(load(bottom + place), last_bit) & lowest;
    store(load(before + place) | bottom_row, before + place);
    store(load(beyond + place) | hn::ShiftLeftSame(top_row, last_bit), beyond + place);
  }
}

void fill_left_and_right(const Slicing& slicing, bool wrap, Word* plane) {
  constexpr int kMoved = kLineWords - 1;
  const int places = slicing.band_words, last_column = slicing.place_of(slicing.size.width - 1);
  for (int band = -1; band <= slicing.bands; ++band) {
    Word* words = plane + slicing.start(band);
    std::memcpy(words - kMoved, words + places - kLineWords, kMoved * sizeof(Word));
    std::memcpy(words + places, words + 1, kMoved * sizeof(Word));
    if (!wrap) continue;
    words[-kLineWords] = words[last_column];
    words[last_column + kLineWords] = words[0];
  }
}

void fill_halo(const Slicing& slicing, bool wrap, Word* words) {
  for (int plane = 0; plane <= slicing.colour_planes; ++plane, words += slicing.plane_stride) {
    fill_above_and_below(slicing, wrap, words);
    fill_left_and_right(slicing, wrap, words);
  }
}

HWY_INLINE Bits ones_in_each_word(Bits bits) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(kTag, hwy::PopCount(hn::GetLane(bits)));
#else
  return hn::SumsOf8(hn::PopulationCount(hn::BitCast(hn::Repartition<std::uint8_t, Tag>(), bits)));
#endif
}

// The live cells whose colour has at least the binary digits of `digits`.
std::int64_t count_with_digits(const Slicing& slicing, unsigned digits, const Word* words) {
  // A dead cell has no digits, so plane 0 is needed only when no other is.
  std::ptrdiff_t planes[kWordBits] = {0};
  int used = 0;
  for (int digit = 0; digit < slicing.colour_planes; ++digit) {
    if ((digits >> digit & 1) != 0) planes[used++] = (digit + 1) * slicing.plane_stride;
  }
  const Word* columns = slicing.columns.data();
  Bits total = hn::Zero(kTag);
  for (int band = 0; band < slicing.bands; ++band) {
    const Bits rows = hn::Set(kTag, slicing.rows(band));
    const Word* row = words + slicing.start(band);
    for (int place = 0; place < slicing.band_words; place += kLanes) {
      Bits cells = rows & load(columns + place) & load(row + planes[0] + place);
      for (int i = 1; i < used; ++i) cells = cells & load(row + planes[i] + place);
      total = hn::Add(total, ones_in_each_word(cells));
    }
  }
  return static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(kTag, total)));
}

// From the highest colour down, takes away the colours that have the same digits and more.
void count_colours(const Slicing& slicing, int colours, const Word* words, Census& census) {
  for (int colour = colours - 1; colour >= 0; --colour) {
    census[colour] = count_with_digits(slicing, colour, words);
    for (int higher = colour + 1; higher < colours; ++higher) {
      if ((higher & colour) == colour) census[colour] -= census[higher];
    }
  }
}

}  // namespace
}  // namespace palestra::life::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::life {

HWY_EXPORT(next_generation);
HWY_EXPORT(fill_halo);
HWY_EXPORT(count_colours);

void next_generation(const Slicing& slicing, Rule rule, const Word* now, Word* next,
                     std::vector<Dispute>& disputes) {
  HWY_DYNAMIC_DISPATCH(next_generation)(slicing, rule, now, next, disputes);
}

void fill_halo(const Slicing& slicing, bool wrap, Word* words) {
  HWY_DYNAMIC_DISPATCH(fill_halo)(slicing, wrap, words);
}

Census count_colours(const Slicing& slicing, int colours, const Word* words) {
  Census census{};
  HWY_DYNAMIC_DISPATCH(count_colours)(slicing, colours, words, census);
  return census;
}

}  // namespace palestra::life
#endif
