#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/settings.hpp"

namespace palestra::rules {

inline constexpr std::size_t kLongestExpression = 2000;  // bytes
inline constexpr int kDeepestExpression = 64;            // brackets, signs and `not`s

// Grouped by their number of operands. Fingerprints hash the numbers, so they must not change.
enum class Operation : std::uint16_t {
  kNumber = 0,
  kFeature,

  kNegate = 64,
  kNot,
  kAbs,

  kAdd = 128,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kEqual,
  kUnequal,
  kAnd,
  kOr,
  kMin,
  kMax,

  kIf = 192,

  kAddProductIf = 256,  // a whole `add` rule, a + (b * c) if d; only a Program has it
};

constexpr int operand_count(Operation operation) { return static_cast<int>(operation) / 64; }

struct Term {
  Operation operation = Operation::kNumber;
  double number = 0;  // of a kNumber
  int feature = 0;    // of a kFeature: a position in the world's list of names
};

// Terms in postfix order. Every value is a number: 0 is false, anything else is true.
using Expression = std::vector<Term>;

inline Expression constant(double number) { return {{Operation::kNumber, number}}; }

// Throws InputError.
Expression parse_expression(std::string_view text, const Texts& features, const Location& where);

// The value for one option. This is the plain twin of Program.
double evaluate(const Expression& expression, std::span<const double> features);

// What `%` means: it has the sign of `a`, and is 0 where `b` is.
double remainder_of(double a, double b);

}  // namespace palestra::rules
