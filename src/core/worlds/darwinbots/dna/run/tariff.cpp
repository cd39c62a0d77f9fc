#include "core/worlds/darwinbots/dna/run/tariff.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/maths.hpp"

namespace palestra::darwinbots::dna {
namespace {

// Leaves room in a Fee for the longest DNA.
constexpr int kFeeBits = 44;

// The part of its kind's price that a token pays.
double share_of(Op op) {
  // clang-format off
  switch (op) {
    case Op::kDebugInt: case Op::kDebugBool: return 0;
    case Op::kStore: return 1;
    case Op::kInc: case Op::kDec: return 1.0 / 10;
    case Op::kRndStore: case Op::kSgnStore: case Op::kSqrStore: return 1.0 / 7;
    case Op::kAbsStore: case Op::kNegStore: return 1.0 / 8;
    default: return is_store(op) ? 1.0 / 5 : 1;
  }
  // clang-format on
}

}  // namespace

Tariff::Tariff(const Prices& prices) {
  double highest = 0;
  for (const double price : prices) highest = std::max(highest, std::fabs(price));
  int exponent = 0;
  std::frexp(highest, &exponent);
  unit_ = std::ldexp(1, exponent - kFeeBits);
  for (int i = 0; i < static_cast<int>(Op::kEnd); ++i) {
    const auto op = static_cast<Op>(i);
    const double price = prices[static_cast<int>(kind_of(op))] * share_of(op);
    fees_[i] = static_cast<Fee>(maths::round_even(std::ldexp(price, kFeeBits - exponent)));
  }
}

}  // namespace palestra::darwinbots::dna
