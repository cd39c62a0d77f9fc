#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

// What all our 95% intervals share.
namespace palestra {

// Whether the number of a match's rounds was settled beforehand, or depends on who won them.
enum class Stopping : std::uint8_t { kFixed, kEarly };

constexpr Stopping stopping_of(bool rule_is_fixed, std::int64_t win_cap) {
  return rule_is_fixed && win_cap == 0 ? Stopping::kFixed : Stopping::kEarly;
}

// The standard deviations that a 95% interval reaches to each side. A match that stops as soon as
// one side is well ahead has many chances to stop on a streak. By the reflection principle that
// about doubles the chance of passing any bound, which 2.24 would make up for; 2.4 also covers the
// scores' being whole numbers, by exact sums over all scores (bench/intervals).
constexpr double deviations(Stopping stopping) {
  return stopping == Stopping::kFixed ? 1.959963984540054 : 2.4;
}

inline constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

// A figure with its 95% interval. What the data do not tell is NaN.
struct Estimate {
  double value = kUnknown, low = kUnknown, high = kUnknown;

  bool is_known() const { return !std::isnan(value); }
  bool excludes_zero() const { return low > 0 || high < 0; }
};

// The deviations that a 95% interval reaches under Student's t.
double student_deviations(std::int64_t degrees_of_freedom);

// The mean of independent amounts, which cannot be negative. Amounts that are all equal tell
// nothing of how they vary, and give no interval.
Estimate mean_amount(std::span<const double> amounts);

}  // namespace palestra
