#pragma once

// Elementary functions built from + - * / and sqrt alone, which IEEE 754 fixes to the last bit;
// libm's differ between C libraries. Of <cmath>, only the exact functions may touch a result:
// sqrt, fabs, floor, ceil, trunc, nearbyint, fmod, frexp, ldexp and copysign.
namespace palestra::maths {

inline constexpr double kPi = 3.14159265358979323846;
inline constexpr double kLn2 = 0.69314718055994530942;

// To the nearest integer, halves to even. Needs |x| < 2^51.
constexpr double round_even(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

struct SinCos {
  double sin, cos;
};

// Good to about 1e-16 for |x| < 1e8.
SinCos sin_cos(double x);
inline double sin(double x) { return sin_cos(x).sin; }
inline double cos(double x) { return sin_cos(x).cos; }

double atan(double x);
// In [-pi, pi]; 0 at the origin. The sign of a zero is ignored.
double atan2(double y, double x);

double log(double x);
// Exact for powers of two.
double log2(double x);
double exp(double x);
// For base >= 0. Not exact even where the true result is an integer.
double pow(double base, double exponent);
double cbrt(double x);

}  // namespace palestra::maths
