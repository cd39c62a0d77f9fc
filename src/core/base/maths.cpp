#include "core/base/maths.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

namespace palestra::maths {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Constants in parts short enough for their products with a whole number to be exact.
constexpr double kHalfPi1 = 0x1.921fb5p0;
constexpr double kHalfPi2 = 0x1.110b46p-26;
constexpr double kHalfPi3 = 0x1.1a62633145c07p-54;
constexpr double kLn2High = 0x1.62e42feep-1;
constexpr double kLn2Low = 0x1.a39ef35793c76p-33;

// sign^k / (first + step k)!
template <std::size_t N>
constexpr std::array<double, N> inverse_factorials(int first, int step, double sign) {
  std::array<double, N> terms{};
  double factorial = 1;
  int n = 1;
  for (std::size_t k = 0; k < N; ++k) {
    while (n < first + step * static_cast<int>(k)) factorial *= ++n;
    terms[k] = (k % 2 == 1 ? sign : 1) / factorial;
  }
  return terms;
}

// sign^k / (3 + 2k)
template <std::size_t N>
constexpr std::array<double, N> inverse_odds(double sign) {
  std::array<double, N> terms{};
  for (std::size_t k = 0; k < N; ++k) terms[k] = (k % 2 == 1 ? sign : 1) / (3.0 + 2.0 * k);
  return terms;
}

// Even and odd terms are summed apart, so that the CPU can overlap the two chains.
template <std::size_t N>
double polynomial(const std::array<double, N>& terms, double x) {
  static_assert(N % 2 == 0);
  const double square = x * x;
  double even = terms[N - 2], odd = terms[N - 1];
#pragma GCC unroll 8
  for (std::size_t k = N - 2; k > 0; k -= 2) {
    even = even * square + terms[k - 2];
    odd = odd * square + terms[k - 1];
  }
  return even + odd * x;
}

// atan(rise / run) for 0 <= rise <= run, as a small turn from the nearest of five known angles.
double atan_first_octant(double rise, double run) {
  static constexpr std::array kAtanOfQuarters = {
      0.0, 0.24497866312686415417, 0.46364760900080611621, 0.64350110879328438680, kPi / 4};
  static constexpr auto kTerms = inverse_odds<8>(-1);
  const double slope = rise / run;
  if (!(slope <= 1)) return slope;
  const int quarters = static_cast<int>(round_even(4 * slope));
  const double known = quarters * 0.25;
  const double t = (slope - known) / (1 + slope * known);
  return kAtanOfQuarters[quarters] + (t - t * t * t * polynomial(kTerms, t * t));
}

// Splits a positive x into 2^exponent * m with m near 1, and returns ln m.
double log_of_mantissa(double x, int& exponent) {
  static constexpr auto kTerms = inverse_odds<10>(1);
  double m = std::frexp(x, &exponent);
  if (m < 0.70710678118654752) {
    m *= 2;
    --exponent;
  }
  const double s = (m - 1) / (m + 1);
  return 2 * (s + s * s * s * polynomial(kTerms, s * s));
}

}  // namespace

SinCos sin_cos(double x) {
  static constexpr auto kSinTerms = inverse_factorials<8>(3, 2, -1);
  static constexpr auto kCosTerms = inverse_factorials<8>(2, 2, -1);
  if (!(std::fabs(x) < 1e15)) return {0, 1};
  const double quadrant = round_even(x * (2 / kPi));
  const double r = x - quadrant * kHalfPi1 - quadrant * kHalfPi2 - quadrant * kHalfPi3;
  const double s = r - r * r * r * polynomial(kSinTerms, r * r);
  const double c = 1 - r * r * polynomial(kCosTerms, r * r);
  const std::array turned = {s, c, -s, -c, s};
  const auto index = static_cast<std::size_t>(static_cast<std::int64_t>(quadrant) & 3);
  return {turned[index], turned[index + 1]};
}

double atan(double x) { return atan2(x, 1); }

double atan2(double y, double x) {
  const double rise = std::fabs(y), run = std::fabs(x);
  if (rise == 0 && run == 0) return 0;
  double angle =
      rise <= run ? atan_first_octant(rise, run) : kPi / 2 - atan_first_octant(run, rise);
  if (x < 0) angle = kPi - angle;
  return y < 0 ? -angle : angle;
}

double log(double x) {
  if (x == 0) return -kInfinity;
  if (!(x > 0)) return std::numeric_limits<double>::quiet_NaN();
  if (x == kInfinity) return x;
  int exponent = 0;
  const double rest = log_of_mantissa(x, exponent);
  return exponent * kLn2High + (rest + exponent * kLn2Low);
}

double log2(double x) {
  if (!(x > 0) || x == kInfinity) return log(x);
  int exponent = 0;
  const double rest = log_of_mantissa(x, exponent);
  return exponent + rest / kLn2;
}

double exp(double x) {
  static constexpr auto kTerms = inverse_factorials<14>(1, 1, 1);
  if (std::isnan(x)) return x;
  if (x > 710) return kInfinity;
  if (x < -746) return 0;
  const double doublings = round_even(x / kLn2);
  const double r = x - doublings * kLn2High - doublings * kLn2Low;
  return std::ldexp(1 + r * polynomial(kTerms, r), static_cast<int>(doublings));
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (exponent == 1) return base;
  return exp(exponent * log(base));
}

double cbrt(double x) {
  if (x == 0 || !std::isfinite(x)) return x;
  const double root = std::copysign(exp(log(std::fabs(x)) / 3), x);
  return root - (root - x / (root * root)) / 3;
}

}  // namespace palestra::maths
