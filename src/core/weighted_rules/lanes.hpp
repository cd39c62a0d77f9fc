#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace palestra::rules {

// Options rated at once, which spreads the cost of decoding an instruction over them.
inline constexpr int kLanes = 10;

// A bit for each of those options.
using LaneSet = unsigned;

// Two lanes, which every 64-bit CPU has instructions for. Comparing them gives a PairBits.
using Pair = double __attribute__((vector_size(16)));
using PairBits = std::int64_t __attribute__((vector_size(16)));

// A value for each of those options.
struct Register {
  std::array<Pair, kLanes / 2> pairs{};

  double operator[](int lane) const { return pairs[lane / 2][lane % 2]; }
  void set(int lane, double value) {
    std::memcpy(reinterpret_cast<char*>(&pairs) + lane * sizeof value, &value, sizeof value);
  }
  // An even lane and the next.
  Pair pair(int lane) const { return pairs[lane / 2]; }

  // Sets the lanes two at a time, to what `of_lane` gives for the first of each two.
  template <class OfLane>
  void set_pairs(OfLane of_lane) {
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; lane += 2) pairs[lane / 2] = of_lane(lane);
  }
  void fill(double value) {
    set_pairs([&](int) { return Pair{value, value}; });
  }

  // The lanes whose values pass a test, which takes a Pair.
  template <class Test>
  LaneSet lanes_where(Test test) const {
    PairBits bits = {};
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; lane += 2) {
      bits |= test(pair(lane)) & PairBits{1 << lane, 2 << lane};
    }
    return static_cast<LaneSet>(bits[0] | bits[1]);
  }
};

}  // namespace palestra::rules
