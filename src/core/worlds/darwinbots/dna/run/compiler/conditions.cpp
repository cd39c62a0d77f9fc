#include <algorithm>

#include "core/worlds/darwinbots/dna/run/compiler/graph.hpp"

// Every condition becomes tests of whether a value lies in an interval. Bots older than inline
// conditions spell them in arithmetic, as in `.shoot *.eye5 50 sub sgn 0 floor mult store`; pushing
// the test down through that arithmetic finds the `*.eye5 50 >` again.
namespace palestra::darwinbots::dna {

NodeId Graph::negation(NodeId a) {
  if (is_constant(a)) return a == kZero ? kOne : kZero;
  if (nodes_[a].code == Code::kNot) return nodes_[a].operands[0];
  return make(Code::kNot, {0, 1}, a);
}

NodeId Graph::both(NodeId a, NodeId b) {
  if (a == kZero || b == kOne || a == b) return a;
  if (is_constant(a) || is_constant(b)) return b;
  return make(Code::kAnd, {0, 1}, a, b);
}

NodeId Graph::either(NodeId a, NodeId b) {
  if (a == kOne || b == kZero || a == b) return a;
  if (is_constant(a) || is_constant(b)) return b;
  return make(Code::kOr, {0, 1}, a, b);
}

NodeId Graph::select(NodeId condition, NodeId then, NodeId otherwise) {
  if (condition == kOne || then == otherwise) return then;
  if (condition == kZero) return otherwise;
  const Interval result = {std::min(range(then).low, range(otherwise).low),
                           std::max(range(then).high, range(otherwise).high)};
  return make(Code::kSelect, result, condition, then, otherwise);
}

NodeId Graph::compare(Op op, NodeId a, NodeId b) {
  constexpr Int kExactTenths = 1 << 20;
  const bool near = op == Op::kNear || op == Op::kNotNear;
  if (near && !fits(a, b, kExactTenths)) return general(op, a, b);
  if (range(a).reach() + range(b).reach() > kLargestInt) return general(op, a, b);
  const NodeId gap = difference(a, b);
  if (near) {
    const NodeId size = magnitude(gap);
    const NodeId is_near = between(difference(product(size, constant(10)), a), {.high = 0});
    return op == Op::kNear ? is_near : negation(is_near);
  }
  // clang-format off
  switch (op) {
    case Op::kLess: return between(gap, {.high = -1});
    case Op::kAtMost: return between(gap, {.high = 0});
    case Op::kGreater: return between(gap, {.low = 1});
    case Op::kAtLeast: return between(gap, {.low = 0});
    case Op::kEqual: return between(gap, {0, 0});
    default: return is_set(gap);
  }
  // clang-format on
}

NodeId Graph::between(NodeId a, Interval wanted) {
  const auto [least, most] = range(a);
  const std::int64_t low = std::max(wanted.low, least);
  const std::int64_t high = std::min(wanted.high, most);
  if (low > high) return kZero;
  if (low == least && high == most) return kOne;
  if (nodes_[a].weight <= kHeaviest) {
    const NodeId simpler = between_operands(a, {low, high});
    if (simpler != a) return simpler;
  }
  if (least == 0 && most == 1) return low == 1 ? a : negation(a);
  const NodeId from = constant(low == least ? -kLargestInt : low);
  const NodeId to = constant(high == most ? kLargestInt : high);
  return make(Code::kBetween, {0, 1}, a, from, to);
}

// The same test, put to the node's operands; or the node itself if that cannot be done. The
// interval is a part of its range.
NodeId Graph::between_operands(NodeId a, Interval wanted) {
  const Node node = nodes_[a];
  const auto [x, y, unused] = node.operands;
  const auto [low, high] = wanted;
  const auto is = [&](Op op) { return node.code == Code::kCompute && node.op == op; };
  const bool zero = low == 0 && high == 0;

  if (node.code == Code::kSum && is_constant(y)) {
    return between(x, {low - range(y).low, high - range(y).low});
  }
  if (node.code == Code::kDifference && is_constant(x)) {
    return between(y, {range(x).low - high, range(x).low - low});
  }
  if (is(Op::kSgn))
    return between(x, {low < 0 ? -kLargestInt : low, high > 0 ? kLargestInt : high});
  if (is(Op::kAbs) && low == 0) return between(x, {-high, high});
  if (is(Op::kFloor) && is_constant(y)) {
    return between(x, {low <= range(y).low ? -kLargestInt : low, high});
  }
  if (is(Op::kSqr) && zero) return between(x, {.high = 0});

  const bool multiplies = node.code == Code::kProduct || is(Op::kMult);
  const bool adds_flags = node.code == Code::kSum && range(x).low >= 0 && range(y).low >= 0;
  if (!multiplies && !adds_flags) return a;
  if (node.range.low == 0 && low == 1 && high == node.range.high) return is_set(a);
  if (!zero) return a;
  const NodeId x_is_zero = between(x, {0, 0});
  const NodeId y_is_zero = between(y, {0, 0});
  return multiplies ? either(x_is_zero, y_is_zero) : both(x_is_zero, y_is_zero);
}

}  // namespace palestra::darwinbots::dna
