#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "core/base/hash.hpp"
#include "core/base/maths.hpp"

namespace palestra {

// The SFC64 generator with our own distributions: those of <random> differ between libraries.
// Never draw twice in one expression: compilers order operands and arguments differently.
class Random {
 public:
  explicit Random(std::uint64_t seed) : a_(mix(seed + 1)), b_(mix(a_ + 2)), c_(mix(b_ + 3)) {}

  std::uint64_t bits() {
    const std::uint64_t result = a_ + b_ + counter_++;
    a_ = b_ ^ (b_ >> 11);
    b_ = c_ + (c_ << 3);
    c_ = std::rotl(c_, 24) + result;
    return result;
  }

  // Uniform in [0, 1).
  double uniform() {
    return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53;
  }

  // Uniform in [0, count), to within count / 2^64.
  std::uint64_t below(std::uint64_t count) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(bits()) * count >> 64);
  }

  // Uniform in [low, high].
  int between(int low, int high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(below(count)));
  }

  bool coin() { return bits() >> 63 != 0; }
  bool chance(double probability) { return uniform() < probability; }

  // Standard normal, by the polar method.
  double normal() {
    for (;;) {
      const double x = 2 * uniform() - 1;
      const double y = 2 * uniform() - 1;
      const double s = x * x + y * y;
      if (s > 0 && s < 1) return x * std::sqrt(-2 * maths::log(s) / s);
    }
  }

  template <class Sequence>
  void shuffle(Sequence& items) {
    for (std::size_t n = items.size(); n > 1; --n) std::swap(items[n - 1], items[below(n)]);
  }

  static void fields(auto& self, auto& code) { code(self.a_, self.b_, self.c_, self.counter_); }

 private:
  std::uint64_t a_, b_, c_, counter_ = 1;
};

}  // namespace palestra
