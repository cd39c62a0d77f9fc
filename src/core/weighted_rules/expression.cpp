#include "core/weighted_rules/expression.hpp"

#include <array>
#include <cmath>

namespace palestra::rules {
namespace {

double value_of(const Term& term, std::span<const double> features, double a, double b, double c) {
  switch (term.operation) {
    // clang-format off
    case Operation::kNumber:         return term.number;
    case Operation::kFeature:        return features[term.feature];
    case Operation::kNegate:         return -a;
    case Operation::kNot:            return a == 0;
    case Operation::kAbs:            return a < 0 ? -a : a;
    case Operation::kAdd:            return a + b;
    case Operation::kSubtract:       return a - b;
    case Operation::kMultiply:       return a * b;
    case Operation::kDivide:         return b != 0 ? a / b : 0;
    case Operation::kRemainder:      return remainder_of(a, b);
    case Operation::kLess:           return a < b;
    case Operation::kLessOrEqual:    return a <= b;
    case Operation::kGreater:        return a > b;
    case Operation::kGreaterOrEqual: return a >= b;
    case Operation::kEqual:          return a == b;
    case Operation::kUnequal:        return a != b;
    case Operation::kAnd:            return a != 0 && b != 0;
    case Operation::kOr:             return a != 0 || b != 0;
    case Operation::kMin:            return a < b ? a : b;
    case Operation::kMax:            return a > b ? a : b;
    case Operation::kIf:             return a != 0 ? b : c;
    default:                         return 0;
      // clang-format on
  }
}

}  // namespace

double remainder_of(double a, double b) { return b != 0 ? std::fmod(a, b) : 0; }

double evaluate(const Expression& expression, std::span<const double> features) {
  std::array<double, kLongestExpression> stack;  // every term takes a character at least
  std::size_t size = 0;
  for (const Term& term : expression) {
    std::array<double, 3> operands{};
    for (int i = operand_count(term.operation); i-- > 0;) operands[i] = stack[--size];
    stack[size++] = value_of(term, features, operands[0], operands[1], operands[2]);
  }
  return stack[0];
}

}  // namespace palestra::rules
