#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "core/base/maths.hpp"

// Single-precision arithmetic as the rules use it. y grows downwards, and angles grow
// anticlockwise on screen from +x.
namespace palestra::darwinbots {

// The bound of memory cells and of nearly every amount.
inline constexpr float kFull = 32000;

inline constexpr float kHalfTurn = static_cast<float>(maths::kPi);
inline constexpr float kWholeTurn = 2 * kHalfTurn;
// DNA measures angles in units of 1/200 radian, and counts a turn as a little under 2 pi.
inline constexpr float kUnitsPerRadian = 200;
inline constexpr int kUnitsPerTurn = 1256;

// GCC turns a comparison with a constant into a branch, and with a variable into one instruction.
[[gnu::always_inline]] inline float as_variable(float x) {
#if defined(__x86_64__) && !defined(__clang__)
  if (__builtin_constant_p(x)) asm("" : "+x"(x));
#endif
  return x;
}

// These take the bound if x is not a number.
[[gnu::always_inline]] inline float at_most(float x, float high) {
  high = as_variable(high);
  return x < high ? x : high;
}
[[gnu::always_inline]] inline float at_least(float x, float low) {
  low = as_variable(low);
  return x > low ? x : low;
}
[[gnu::always_inline]] inline float limit(float x, float low, float high) {
  return at_most(at_least(x, low), high);
}

constexpr float sign(float x) { return static_cast<float>(int{x > 0} - int{x < 0}); }

// To the nearest integer, halves to even. The result must fit.
inline int nearest(float x) { return static_cast<int>(std::lrint(x)); }
inline float rounded(float x) { return static_cast<float>(maths::round_even(x)); }

// An amount as a memory cell shows it.
inline std::int16_t cell_value(float x) {
  return static_cast<std::int16_t>(nearest(limit(x, -kFull, kFull)));
}

// The same, rounding down.
inline std::int16_t cell_floor(float x) {
  const float bounded = limit(x, -kFull, kFull);
  const int whole = static_cast<int>(bounded);
  return static_cast<std::int16_t>(whole - int{static_cast<float>(whole) > bounded});
}

struct Vec {
  float x = 0, y = 0;

  static void fields(auto& self, auto& code) { code(self.x, self.y); }
  bool operator==(const Vec&) const = default;
};

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec operator*(Vec a, float k) { return {a.x * k, a.y * k}; }
constexpr Vec& operator+=(Vec& a, Vec b) { return a = a + b; }
constexpr Vec& operator-=(Vec& a, Vec b) { return a = a - b; }
constexpr float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline Vec limit(Vec a, float most) { return {limit(a.x, -most, most), limit(a.y, -most, most)}; }

// A vector with both components below this has no length and no direction.
inline constexpr float kTiny = 1e-5F;
inline float longer_side(Vec a) { return at_least(std::fabs(a.x), std::fabs(a.y)); }
inline bool is_tiny(Vec a) { return longer_side(a) < kTiny; }
inline float length(Vec a) { return is_tiny(a) ? 0 : std::sqrt(dot(a, a)); }

constexpr Vec right_of(Vec forward) { return {-forward.y, forward.x}; }
// The direction whose angle is the sum of those of two unit vectors.
constexpr Vec turned(Vec a, Vec b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

// The same angle in [-pi, pi], and in [0, 2 pi].
inline float signed_angle(float angle) {
  constexpr double kTurn = 2 * maths::kPi;
  return static_cast<float>(angle - kTurn * maths::round_even(angle * (1 / kTurn)));
}
inline float positive_angle(float angle) {
  const float around_zero = signed_angle(angle);
  return around_zero + (around_zero < 0 ? kWholeTurn : 0);
}

// The unit vector of each whole number of DNA units from 0 to 1255.
extern const std::array<Vec, kUnitsPerTurn> kUnitDirections;

// The same from -1255 to 1255.
inline Vec unit_direction(int units) {
  const Vec found = kUnitDirections[units < 0 ? -units : units];
  return {found.x, found.y * (units < 0 ? -1.0F : 1.0F)};
}

// The unit vector of any angle.
Vec direction(float angle);

// The angle of an offset, in [-pi, pi] and good to 3e-7; straight up if there is none.
float bearing(Vec offset);

}  // namespace palestra::darwinbots
