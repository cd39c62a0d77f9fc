#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/worlds/darwinbots/dna/run/compiler/graph.hpp"

// The compiler's four passes. DNA has no loops, so a run is a fixed list of effects, each under a
// condition; and the values on its stacks can be named without running it.
namespace palestra::darwinbots::dna {

// One effect of a run.
struct Step {
  enum class Action : std::uint8_t {
    kEnterBody,  // the steps up to kLeaveBody happen only if the guard holds
    kLeaveBody,
    kStore,
    kNumberGene,  // the store to .thisgene that each flow token makes
  };

  Action action = Action::kStore;
  NodeId nodes_before = 0;  // how many the graph had by then
  NodeId guard = Graph::kOne;
  NodeId value = Graph::kZero;
  int cell = 0;                   // 0 if only the run can tell
  NodeId address = Graph::kZero;  // in that case
  bool marks = false;
  Fee fee = 0;  // paid if the guard holds
};

struct Outline {
  Graph graph;
  std::vector<Step> steps;
  Fee fixed_fee = 0;
};

// Follows the tokens with stacks of nodes. Gives up on the rare DNA whose graph would be out of all
// proportion to its length.
std::optional<Outline> lift(std::span<const Token> code, const Tariff& tariff);

// When each thing is computed. A node is worked out where it is used, and so only if the guards on
// the way there hold, unless it is pinned: then it goes into a slot where its token stood.
struct Schedule {
  enum class Turn : std::uint8_t {
    kDropped,  // nothing can see its effect
    kAlone,
    kJoined,  // it shares the test of its guard with the step before
  };
  // The most nodes on a path from a step or a pinned node, through nodes that are not pinned.
  static constexpr int kDeepest = 40;

  std::vector<bool> pinned;  // by node
  std::vector<Turn> turns;   // by step
  CellSet reads, writes;
};

Schedule schedule(const Outline& outline);

// Nothing if it needs more than `room` instructions, or more slots than an Operand can name.
std::optional<Program> lower(const Outline& outline, const Schedule& schedule, std::size_t room);

// Genes tend to open with the same few tests. This sends each jump past those whose outcome follows
// from the tests that led to it.
void thread_jumps(Program& program);

}  // namespace palestra::darwinbots::dna
