#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>

namespace palestra {

// A bijection of 64-bit words in which every input bit affects every output bit (SplitMix64's).
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

// Hashes a sequence of values, never their bytes in memory, so that every machine agrees.
// Seeds, digests and round keys in users' files depend on it. It is not cryptographic.
class Hash {
 public:
  template <std::integral T>
  constexpr Hash& add(T value) {
    state_ = mix((state_ ^ static_cast<std::uint64_t>(value)) + 0x9E3779B97F4A7C15);
    return *this;
  }

  // The two zeros hash alike, as do all NaNs, whose bits differ between CPUs.
  constexpr Hash& add(double value) {
    return value == value ? add(std::bit_cast<std::uint64_t>(value + 0.0)) : add(-1);
  }

  constexpr Hash& add(std::string_view text) {
    add(text.size());
    for (std::size_t start = 0; start < text.size(); start += 8) {
      std::uint64_t word = 0;
      for (const unsigned char c : text.substr(start, 8)) word = word << 8 | c;
      add(word);
    }
    return *this;
  }

  constexpr std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0x70616C6573747261;
};

}  // namespace palestra
