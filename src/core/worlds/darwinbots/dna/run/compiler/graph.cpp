#include "core/worlds/darwinbots/dna/run/compiler/graph.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace palestra::darwinbots::dna {
namespace {

constexpr Interval kCellRange = {-32768, 32767};

// For an operator whose extremes lie at the ends of its operands' ranges.
Interval range_at_corners(Op op, Interval a, Interval b) {
  const auto [low, high] = std::minmax({compute(op, a.low, b.low), compute(op, a.low, b.high),
                                        compute(op, a.high, b.low), compute(op, a.high, b.high)});
  return {low, high};
}

Interval range_of(Op op, Interval a, Interval b) {
  switch (op) {
    case Op::kMult:
    case Op::kSgn:
    case Op::kCeil:
    case Op::kFloor:
    case Op::kSqr:
    case Op::kDebugInt:
    case Op::kShiftRight:
      return range_at_corners(op, a, b);
    case Op::kDiv:
      return b.low > 0 || b.high < 0 ? range_at_corners(op, a, b) : Interval{-a.reach(), a.reach()};
    case Op::kMod: {
      const std::int64_t most = std::max<std::int64_t>(b.reach() - 1, 0);
      return {std::clamp<std::int64_t>(a.low, -most, 0), std::clamp<std::int64_t>(a.high, 0, most)};
    }
    case Op::kAbs:
      return {0, a.reach()};
    case Op::kPyth:
      return {0, compute(op, a.reach(), b.reach())};
    case Op::kAngleCmp:
      return {-628, 628};
    case Op::kSin:
    case Op::kCos:
      return {-kLargestStored, kLargestStored};
    case Op::kBitAnd:
    case Op::kBitOr:
    case Op::kBitXor: {
      const auto most = static_cast<std::uint64_t>(std::max(a.reach(), b.reach()));
      const auto ones = static_cast<std::int64_t>(std::bit_ceil(most + 1) - 1);
      return {a.low < 0 || b.low < 0 ? std::max<std::int64_t>(~ones, -kLargestInt) : 0, ones};
    }
    default:
      return is_comparison(op) ? Interval{0, 1} : Interval{};
  }
}

}  // namespace

Graph::Graph(std::size_t expected_size) {
  nodes_.reserve(expected_size);
  nodes_.push_back({.range = {0, 0}, .weight = 0});
  append(Code::kConstant, 1, 1);
}

NodeId Graph::constant(std::int64_t value) {
  if (value == 0 || value == 1) return value == 0 ? kZero : kOne;
  append(Code::kConstant, value, value).size_if_set = static_cast<Int>(std::abs(value));
  return size() - 1;
}

NodeId Graph::load(int cell) {
  append(Code::kLoad, kCellRange.low, kCellRange.high).cell = static_cast<std::uint16_t>(cell);
  return size() - 1;
}

NodeId Graph::fetch(NodeId address) {
  if (is_constant(address)) return load(cell_at(range(address).low));
  return make(Code::kFetch, kCellRange, address);
}

NodeId Graph::draw(NodeId n, NodeId guard) {
  const auto [low, high] = range(n);
  // The range is kept wider than one value, or the draw would be folded away.
  return make(Code::kDraw, {std::min<std::int64_t>(low + 1, 0), std::max<std::int64_t>(high, 1)}, n,
              guard);
}

NodeId Graph::within(Op op, NodeId a, NodeId b, NodeId percent) {
  return make(Code::kWithin, {0, 1}, a, b, percent, op);
}

NodeId Graph::apply(Op op, NodeId a, NodeId b) {
  if (op == Op::kAngle) return make(Code::kAngle, {0, 1257}, a, b);
  if (op == Op::kDist) return make(Code::kDistance, {0, kSaturation}, a, b);
  if (op == Op::kStore) return wrap(b);
  if (is_constant(a) && is_constant(b)) return constant(compute(op, range(a).low, range(b).low));
  if (is_comparison(op)) return compare(op, a, b);
  if (op == Op::kMult) return product(a, b);
  if (op == Op::kAbs) return magnitude(a);
  if (op == Op::kNegate) return difference(kZero, a);
  if (op == Op::kDiv && a == b) return is_set(a);
  if (op == Op::kSgn && range(a).reach() <= 1) return a;
  if (op == Op::kSgn && range(a).low >= 0) return is_set(a);
  if (op == Op::kFloor && b == kZero && range(a).high == 1) return between(a, {.low = 1});
  if (!fits(a, b, kExactInFloat)) return general(op, a, b);
  // Small numbers are not rounded and do not overflow, so these are plain arithmetic.
  // clang-format off
  switch (op) {
    case Op::kAdd: return sum(a, b);
    case Op::kSub: return difference(a, b);
    case Op::kPlusOne: return sum(a, kOne);
    case Op::kMinusOne: return difference(a, kOne);
    case Op::kShiftLeft: return product(a, constant(2));
    case Op::kBitNot: return difference(constant(-1), a);
    case Op::kDebugInt: return a;
    case Op::kInc: return wrap(sum(a, kOne));
    case Op::kDec: return wrap(difference(a, kOne));
    case Op::kAddStore: return wrap(sum(a, b));
    case Op::kSubStore: return wrap(difference(a, b));
    default: return general(op, a, b);
  }
  // clang-format on
}

Node& Graph::append(Code code, Int low, Int high) {
  Node& node = nodes_.emplace_back();
  node.code = code;
  node.range = {low, high};
  node.size_if_set = low >= -1 && high <= 1 ? 1 : 0;
  return node;
}

NodeId Graph::make(Code code, Interval range, NodeId a, NodeId b, NodeId c, Op op) {
  if (range.low == range.high) return constant(range.low);
  const int weight = 1 + nodes_[a].weight + nodes_[b].weight + nodes_[c].weight;
  Node& node = append(code, range.low, range.high);
  node.op = op;
  node.operands = {a, b, c};
  node.weight = std::min(weight, kHeaviest + 1);
  return size() - 1;
}

NodeId Graph::with_size_if_set(NodeId id, std::int64_t size) {
  if (size != 0 && !is_constant(id)) nodes_[id].size_if_set = static_cast<Int>(size);
  return id;
}

bool Graph::fits(NodeId a, NodeId b, std::int64_t reach) const {
  return range(a).reach() <= reach && range(b).reach() <= reach;
}

// Bots spell `not` as `1 sub -` and the like, which leaves chains of constants to be merged.
std::optional<Graph::Offset> Graph::as_offset(NodeId id) const {
  const auto [x, y, unused] = nodes_[id].operands;
  const Code code = nodes_[id].code;
  if (!fits(x, y, kExactInFloat)) return std::nullopt;  // or a merged constant could overflow
  if (code == Code::kSum && is_constant(y)) return Offset{x, false, range(y).low};
  if (code == Code::kDifference && is_constant(x)) return Offset{y, true, range(x).low};
  if (code == Code::kNot) return Offset{x, true, 1};
  return std::nullopt;
}

NodeId Graph::offset(Offset of) {
  const NodeId amount = constant(of.constant);
  return of.negated ? difference(amount, of.term) : sum(of.term, amount);
}

// A constant term comes second.
NodeId Graph::sum(NodeId a, NodeId b) {
  if (is_constant(a)) std::swap(a, b);
  if (b == kZero) return a;
  if (const auto inner = is_constant(b) && fits(a, b, kExactInFloat) ? as_offset(a) : std::nullopt)
    return offset({inner->term, inner->negated, inner->constant + range(b).low});
  return make(Code::kSum, {range(a).low + range(b).low, range(a).high + range(b).high}, a, b);
}

NodeId Graph::difference(NodeId a, NodeId b) {
  if (is_constant(b)) return sum(a, constant(-range(b).low));
  if (const auto inner = is_constant(a) && fits(a, b, kExactInFloat) ? as_offset(b) : std::nullopt)
    return offset({inner->term, !inner->negated, range(a).low - inner->constant});
  const Interval result = {range(a).low - range(b).high, range(a).high - range(b).low};
  const NodeId id = make(Code::kDifference, result, a, b);
  return with_size_if_set(id, a == kZero ? nodes_[b].size_if_set : 0);
}

NodeId Graph::product(NodeId a, NodeId b) {
  if (is_constant(a)) std::swap(a, b);
  if (range(a).reach() * range(b).reach() > kSaturation) return general(Op::kMult, a, b);
  if (b == kOne) return a;
  if (is_constant(b) && range(b).low == -1) return difference(kZero, a);
  const NodeId id = make(Code::kProduct, range_of(Op::kMult, range(a), range(b)), a, b);
  return with_size_if_set(id, std::int64_t{nodes_[a].size_if_set} * nodes_[b].size_if_set);
}

NodeId Graph::magnitude(NodeId a) {
  if (range(a).low >= 0) return a;
  if (range(a).high <= 0) return difference(kZero, a);
  if (range(a).reach() == 1) return is_set(a);
  const NodeId id = general(Op::kAbs, a, kZero);
  return with_size_if_set(id, nodes_[a].size_if_set);
}

NodeId Graph::wrap(NodeId a) {
  if (range(a).reach() <= kLargestStored) return a;
  if (is_constant(a)) return constant(wrapped(range(a).low));
  return make(Code::kWrap, {-kLargestStored, kLargestStored}, a);
}

NodeId Graph::general(Op op, NodeId a, NodeId b) {
  return make(Code::kCompute, range_of(op, range(a), range(b)), a, b, kZero, op);
}

}  // namespace palestra::darwinbots::dna
