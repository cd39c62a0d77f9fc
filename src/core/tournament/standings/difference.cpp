#include "core/tournament/standings/difference.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace palestra {
namespace {

constexpr double kSmallestGainSought = 0.05;
constexpr double kDeviationsForFourInFive = 0.8416;

// The point between `inside` and `outside` where `holds` stops being true.
template <class Holds>
double boundary(double inside, double outside, Holds holds) {
  for (int halving = 0; halving < 24; ++halving) {
    const double middle = (inside + outside) / 2;
    (holds(middle) ? inside : outside) = middle;
  }
  return (inside + outside) / 2;
}

// One opponent.
struct Stratum {
  double won_before, before, won_after, after;  // rounds won and decided

  double weight() const { return before * after / (before + after); }
  double gain() const { return won_after / after - won_before / before; }

  // Of gain(), at the likeliest two chances that differ by `true_gain`.
  double variance(double true_gain) const {
    const double p =
        boundary(std::max(0.0, -true_gain), std::min(1.0, 1 - true_gain), [&](double x) {
          const double y = x + true_gain;
          return (won_before - before * x) * y * (1 - y) + (won_after - after * y) * x * (1 - x) >
                 0;
        });
    const double q = p + true_gain, rounds = before + after;
    return (p * (1 - p) / before + q * (1 - q) / after) * rounds / (rounds - 1);
  }
};

}  // namespace

Estimate gain_in_share(std::span<const BeforeAndAfter> scores, Stopping stopping) {
  const auto real = [](std::int64_t count) { return static_cast<double>(count); };
  std::vector<Stratum> strata;
  double weight = 0, weighted_gain = 0;
  for (const auto& [before, after] : scores) {
    if (before.decided() == 0 || after.decided() == 0) continue;
    strata.push_back(
        {real(before.won), real(before.decided()), real(after.won), real(after.decided())});
    weight += strata.back().weight();
    weighted_gain += strata.back().weight() * strata.back().gain();
  }
  if (strata.empty()) return {};
  const auto is_credible = [&](double true_gain) {
    double variance = 0;
    for (const Stratum& one : strata) {
      variance += one.weight() * one.weight() * one.variance(true_gain);
    }
    return std::fabs(weighted_gain - weight * true_gain) - 0.5 <=
           deviations(stopping) * std::sqrt(variance);
  };
  const double gain = weighted_gain / weight;
  return {gain, boundary(gain, -1, is_credible), boundary(gain, 1, is_credible)};
}

double growth_needed(const Estimate& gain, Stopping stopping) {
  const double deviation = (gain.high - gain.low) / 2 / deviations(stopping);
  const double ratio = deviation * (deviations(stopping) + kDeviationsForFourInFive) /
                       std::max(std::fabs(gain.value), kSmallestGainSought);
  return ratio * ratio;
}

}  // namespace palestra
