#include "core/worlds/darwinbots/dna/run/arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "core/base/maths.hpp"

namespace palestra::darwinbots::dna {
namespace {

constexpr double kUnitsPerRadian = 200;
constexpr int kFullTurn = 1256;

double single(double x) { return static_cast<float>(x); }

Int rounded(double x) { return static_cast<Int>(maths::round_even(x)); }

double saturated(double x) { return std::clamp<double>(x, -kSaturation, kSaturation); }

Int through_single(Int a) {
  return static_cast<Int>(std::clamp<double>(single(a), -kLargestInt, kLargestInt));
}

// DarwinBots quirk: large operands lose their low bits and a saturated one counts as 0, where one
// expects an exact sum.
Int lossy_sum(Int a, Int b) {
  const auto operand = [](Int x) { return static_cast<std::int64_t>(single(x)) % kSaturation; };
  const std::int64_t sum = operand(a) + operand(b);
  if (std::abs(sum) <= kSaturation) return static_cast<Int>(sum);
  return static_cast<Int>(sum < 0 ? sum + kSaturation : sum - kSaturation);
}

Int quotient(Int a, Int b) { return b == 0 ? 0 : rounded(static_cast<double>(a) / b); }

Int square_root(Int a) { return a > 0 ? rounded(single(std::sqrt(single(a)))) : 0; }

Int hypotenuse(double x, double y) { return rounded(saturated(single(std::sqrt(x * x + y * y)))); }

Int power(Int base, Int exponent) {
  constexpr Int kLargestExponent = 10;
  if (base == 0 || (exponent < 0 && std::abs(base) != 1)) return 0;
  double result = 1;
  for (Int n = std::min(std::abs(exponent), kLargestExponent); n > 0; --n) result *= base;
  return static_cast<Int>(saturated(result));
}

Int root(Int a, Int b) {
  if (a == 0 || b == 0) return 0;
  if (std::abs(b) == 1) return std::abs(a);
  return rounded(maths::pow(std::abs(a), 1.0 / std::abs(b)));
}

Int logarithm(Int a, Int base) {
  if (a == 0 || std::abs(base) < 2) return 0;
  return rounded(maths::log2(std::abs(a)) / maths::log2(std::abs(base)));
}

// DarwinBots quirk: a difference beyond half a turn moves by 1257, where one expects 1256.
Int angle_difference(Int a, Int b) {
  const auto reduced = [](Int x) { return (x % kFullTurn + kFullTurn) % kFullTurn; };
  const Int difference = reduced(a) - reduced(b);
  if (std::abs(difference) <= kFullTurn / 2) return difference;
  return difference > 0 ? difference - (kFullTurn + 1) : difference + (kFullTurn + 1);
}

Int wave(double (*function)(double), Int a) {
  return rounded(single(kLargestStored * function(single(a) / kUnitsPerRadian)));
}

Int from_bits(std::uint32_t bits) { return bits == 0x8000'0000 ? 0 : static_cast<Int>(bits); }

bool lies_within(double a, double b, double tolerance) {
  return a - tolerance <= b && b <= a + tolerance;
}

bool is_near(Int a, Int b) { return lies_within(single(a), single(b), single(single(a) / 10)); }

}  // namespace

Int compute(Op op, Int a, Int b) {
  const auto bits = static_cast<std::uint32_t>(a);
  const std::int64_t wide = a;
  // clang-format off
  switch (op) {
    case Op::kAdd: return lossy_sum(a, b);
    case Op::kSub: return lossy_sum(a, -b);
    case Op::kMult: return std::clamp<std::int64_t>(wide * b, -kSaturation, kSaturation);
    case Op::kDiv: case Op::kDivStore: return quotient(a, b);
    case Op::kMod: return b == 0 ? 0 : a % b;
    case Op::kSgn: case Op::kSgnStore: return (a > 0) - (a < 0);
    case Op::kAbs: case Op::kAbsStore: return std::abs(a);
    case Op::kCeil: return through_single(std::min(a, b));
    case Op::kFloor: return std::max(a, b);
    case Op::kSqr: case Op::kSqrStore: return square_root(a);
    case Op::kPow: return power(a, b);
    case Op::kPyth: return hypotenuse(single(a), single(b));
    case Op::kAngleCmp: return angle_difference(a, b);
    case Op::kRoot: return root(a, b);
    case Op::kLogx: return logarithm(a, b);
    case Op::kSin: return wave(maths::sin, a);
    case Op::kCos: return wave(maths::cos, a);
    case Op::kDebugInt: return through_single(a);
    case Op::kBitNot: return from_bits(~bits);
    case Op::kBitAnd: return from_bits(a & b);
    case Op::kBitOr: return from_bits(a | b);
    case Op::kBitXor: return from_bits(a ^ b);
    case Op::kPlusOne: return from_bits(bits + 1);
    case Op::kMinusOne: return from_bits(bits - 1);
    case Op::kNegate: case Op::kNegStore: return -a;
    case Op::kShiftLeft: return from_bits(bits << 1);
    case Op::kShiftRight: return a >> 1;
    case Op::kLess: return a < b;
    case Op::kGreater: return a > b;
    case Op::kEqual: return a == b;
    case Op::kNotEqual: return a != b;
    case Op::kNear: return is_near(a, b);
    case Op::kNotNear: return !is_near(a, b);
    case Op::kAtLeast: return a >= b;
    case Op::kAtMost: return a <= b;
    case Op::kStore: return wrapped(b);
    case Op::kInc: return wrapped(wide + 1);
    case Op::kDec: return wrapped(wide - 1);
    case Op::kAddStore: return wrapped(wide + b);
    case Op::kSubStore: return wrapped(wide - b);
    case Op::kMultStore: return wrapped(wide * wrapped(b));
    case Op::kCeilStore: return wrapped(std::min(a, b));
    case Op::kFloorStore: return wrapped(std::max(a, b));
    default: throw std::logic_error("not a function of its operands: " + spelling({op}));
  }
  // clang-format on
}

bool compare_within(Op op, Int a, Int b, Int percent) {
  const double tolerance = single(a / 100.0 * percent);
  return op == Op::kWithin ? lies_within(a, b, tolerance)
                           : !lies_within(a, b, saturated(tolerance));
}

Int units_of_offset(float dx, float dy) {
  const double angle = dx != 0 ? maths::atan2(dy, dx) : dy >= 0 ? maths::kPi / 2 : -maths::kPi / 2;
  return rounded(single(kUnitsPerRadian * single(angle < 0 ? angle + 2 * maths::kPi : angle)));
}

// A rough angle, found without a branch, rounds as the exact one does unless it is near a half. The
// polynomial is 4.4.47 of Abramowitz and Stegun, which is good to 0.0024 units.
Int angle_to(const Host& host, Int x, Int y) {
  constexpr float kUnits = kUnitsPerRadian, kQuarter = kUnitsPerRadian * maths::kPi / 2;
  constexpr float kSurelyNearest = 0.495F;
  const bool unscaled = host.scale_x == 1 && host.scale_y == 1;
  const float dx = static_cast<float>(x) - (unscaled ? host.x : host.x / host.scale_x);
  const float dy = (unscaled ? host.y : host.y / host.scale_y) - static_cast<float>(y);
  const float run = std::fabs(dx), rise = std::fabs(dy);
  const float t = std::min(run, rise) / std::max(run, rise), t2 = t * t, t4 = t2 * t2;
  float units =
      kUnits * t *
      ((0.9998660F - 0.3302995F * t2) + ((0.1801410F - 0.0851330F * t2) + 0.0208351F * t4) * t4);
  // Each step unfolds a reflection: about the diagonal, the y axis and the x axis.
  units = kQuarter / 2 - std::copysign(kQuarter / 2 - units, run - rise);
  units = kQuarter - std::copysign(kQuarter - units, dx);
  units = 2 * kQuarter - std::copysign(2 * kQuarter - units, dy + 0.0F);
  const float whole = (units + 0x1.8p23F) - 0x1.8p23F;  // rounds it
  return std::fabs(units - whole) < kSurelyNearest ? static_cast<Int>(whole)
                                                   : units_of_offset(dx, dy);
}

Int distance_to(const Host& host, Int x, Int y) {
  return hypotenuse(static_cast<double>(x) * host.scale_x - host.x,
                    static_cast<double>(y) * host.scale_y - host.y);
}

Int random_up_to(const Host& host, Int n) { return scaled_draw(n, host.random->uniform()); }

Int scaled_draw(Int n, double u) {
  const double scaled = (n + 1.0) * u;
  const auto whole = static_cast<Int>(scaled);
  return n >= 0 ? whole : whole - (whole > scaled);
}

}  // namespace palestra::darwinbots::dna
