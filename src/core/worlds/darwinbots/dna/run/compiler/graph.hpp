#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/worlds/darwinbots/dna/run/compiler/program.hpp"

namespace palestra::darwinbots::dna {

using NodeId = std::int32_t;

// Both ends are included. They are wide, so that bounds can be combined without overflow.
struct Interval {
  std::int64_t low = -kLargestInt, high = kLargestInt;

  std::int64_t reach() const { return -low > high ? -low : high; }
};

// A value that a run may compute.
struct Node {
  Code code = Code::kConstant;
  Op op = Op::kNumber;
  std::uint16_t cell = 0;            // of a kLoad
  std::array<NodeId, 3> operands{};  // earlier nodes; the constant 0 where there is none
  Interval range;
  Int size_if_set = 0;  // if not 0, the value is 0 or has this magnitude
  int weight = 1;       // how many nodes it would take as a tree, up to a limit
};

// The values of a run, in the order in which the tokens make them. Each maker returns the simplest
// node that it knows to be equal to the one asked for. Conditions are values that are 0 or 1.
class Graph {
 public:
  static constexpr NodeId kZero = 0, kOne = 1;

  explicit Graph(std::size_t expected_size);

  const Node& operator[](NodeId id) const { return nodes_[id]; }
  NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  bool is_constant(NodeId id) const { return nodes_[id].code == Code::kConstant; }

  NodeId constant(std::int64_t value);
  NodeId load(int cell);
  NodeId fetch(NodeId address);
  // `n rnd`, which draws only if `guard` holds.
  NodeId draw(NodeId n, NodeId guard);
  // Any operator that compute() knows, or `angle` or `dist`.
  NodeId apply(Op op, NodeId a, NodeId b = kZero);
  NodeId within(Op op, NodeId a, NodeId b, NodeId percent);

  // In conditions.cpp.
  NodeId is_set(NodeId a) { return negation(between(a, {0, 0})); }
  NodeId negation(NodeId a);
  NodeId both(NodeId a, NodeId b);
  NodeId either(NodeId a, NodeId b);
  NodeId select(NodeId condition, NodeId then, NodeId otherwise);

 private:
  // Rewriting stops at trees heavier than this, which bounds its time and its recursion.
  static constexpr int kHeaviest = 256;

  // A constant plus a term, or minus it.
  struct Offset {
    NodeId term;
    bool negated;
    std::int64_t constant;
  };

  Node& append(Code code, Int low, Int high);
  NodeId make(Code code, Interval range, NodeId a, NodeId b = kZero, NodeId c = kZero, Op op = {});
  NodeId with_size_if_set(NodeId id, std::int64_t size);
  Interval range(NodeId id) const { return nodes_[id].range; }
  bool fits(NodeId a, NodeId b, std::int64_t reach) const;

  std::optional<Offset> as_offset(NodeId id) const;
  NodeId offset(Offset of);
  NodeId sum(NodeId a, NodeId b);
  NodeId difference(NodeId a, NodeId b);
  NodeId product(NodeId a, NodeId b);
  NodeId magnitude(NodeId a);
  NodeId wrap(NodeId a);
  NodeId general(Op op, NodeId a, NodeId b);

  // In conditions.cpp.
  NodeId compare(Op op, NodeId a, NodeId b);
  NodeId between(NodeId a, Interval wanted);
  NodeId between_operands(NodeId a, Interval wanted);

  std::vector<Node> nodes_;
};

}  // namespace palestra::darwinbots::dna
