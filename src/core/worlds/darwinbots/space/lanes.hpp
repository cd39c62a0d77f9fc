// What the vector kernels share. Highway compiles it once for each instruction set, and so it has
// this guard and not the usual one.
#if defined(PALESTRA_DARWINBOTS_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef PALESTRA_DARWINBOTS_LANES
#undef PALESTRA_DARWINBOTS_LANES
#else
#define PALESTRA_DARWINBOTS_LANES
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "core/worlds/darwinbots/space/disc_index.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::darwinbots::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kLanes>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
// Twice as many lanes with AVX-512. They pay only in a long run along the index.
using WideTag = hn::CappedTag<float, HWY_TARGET <= HWY_AVX3 ? 2 * kLanes : kLanes>;

inline constexpr float kFar = 1e30F;
// Added to the bounds of a search, to cover rounding even at the far end of the largest field.
inline constexpr float kSearchSlack = 2;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(Tag())); }
template <class D = Tag>
HWY_INLINE hn::Vec<D> all(float value, D tag = {}) {
  return hn::Set(tag, value);
}
template <class D = Tag>
HWY_INLINE hn::Vec<D> load(const float* from, D tag = {}) {
  return hn::LoadU(tag, from);
}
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

}  // namespace palestra::darwinbots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
