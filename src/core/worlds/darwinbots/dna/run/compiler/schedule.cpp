#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "core/worlds/darwinbots/dna/run/compiler/passes.hpp"

namespace palestra::darwinbots::dna {
namespace {

CellSet cells_named_by(const Node& address) {
  CellSet cells;
  const auto [low, high] = address.range;
  if (address.size_if_set != 0) return cells.set(cell_at(address.size_if_set)).set(cell_at(0));
  if (high - low >= kCells) return cells.set();
  for (std::int64_t value = low; value <= high; ++value) cells.set(cell_at(value));
  return cells;
}

// Walks from the end of the run to its start, so that it meets all of a node's uses before the
// node. Time is counted in steps: what is computed for step t, or pinned just before it, is at t.
class Scheduler {
 public:
  explicit Scheduler(const Outline& outline)
      : graph_(outline.graph), steps_(outline.steps), uses_(graph_.size()) {
    result_.pinned.resize(graph_.size());
    result_.turns.resize(steps_.size(), Schedule::Turn::kAlone);
    next_store_to_.fill(kNever);
  }

  Schedule run() && {
    NodeId id = graph_.size() - 1;
    for (int time = static_cast<int>(steps_.size()); time > 0; --time) {
      for (; id >= steps_[time - 1].nodes_before; --id) place_node(id, time);
      place_step(time - 1);
    }
    return std::move(result_);
  }

 private:
  static constexpr int kNever = std::numeric_limits<int>::max();

  struct Uses {
    int count = 0;
    int latest = 0;
    int depth = 0;
  };

  void use(NodeId id, int time, int depth) {
    Uses& uses = uses_[id];
    uses = {uses.count + 1, std::max(uses.latest, time), depth};
  }

  void place_step(int time) {
    const Step& step = steps_[time];
    if (step.action == Step::Action::kNumberGene && !std::exchange(gene_number_seen_, false)) {
      result_.turns[time] = Schedule::Turn::kDropped;
      next_may_join_ = false;
      return;
    }
    const bool stores = step.action == Step::Action::kStore;
    if (stores && next_may_join_ && steps_[time + 1].guard == step.guard) {
      result_.turns[time + 1] = Schedule::Turn::kJoined;
      uses_[step.guard].latest = time;
    } else {
      use(step.guard, time, 0);
    }
    next_may_join_ = stores;
    if (!stores && step.action != Step::Action::kNumberGene) return;

    use(step.value, time, 0);
    use(step.address, time, 0);
    next_store_ = next_store_to_[step.cell] = time;
    if (step.cell != 0) {
      result_.writes.set(step.cell);
    } else {
      result_.writes |= cells_named_by(graph_[step.address]);
    }
  }

  void place_node(NodeId id, int time) {
    const Node& node = graph_[id];
    const Uses uses = uses_[id];
    if (node.code == Code::kConstant || (uses.count == 0 && node.code != Code::kDraw)) return;

    // A read may wait until its value is needed, unless a store could change that value first.
    bool pin = node.code == Code::kDraw || uses.count > 1 || uses.depth >= Schedule::kDeepest;
    if (node.code == Code::kLoad) {
      pin = std::min(next_store_to_[node.cell], next_store_to_[0]) < uses.latest;
      result_.reads.set(node.cell);
      gene_number_seen_ |= node.cell == cell::kThisgene;
    } else if (node.code == Code::kFetch) {
      pin |= next_store_ < uses.latest;
      const CellSet cells = cells_named_by(graph_[node.operands[0]]);
      result_.reads |= cells;
      gene_number_seen_ |= cells[cell::kThisgene];
    }
    result_.pinned[id] = pin;
    next_may_join_ &= !pin;
    for (const NodeId operand : node.operands) {
      use(operand, pin ? time : uses.latest, pin ? 0 : uses.depth + 1);
    }
  }

  const Graph& graph_;
  const std::vector<Step>& steps_;
  std::vector<Uses> uses_;
  std::array<int, kCells + 1>
      next_store_to_;  // by cell; at 0, to a cell that only the run can tell
  int next_store_ = kNever;
  bool gene_number_seen_ = true;  // by something later; the last is seen after the run
  bool next_may_join_ = false;    // the next step is a store, and nothing is pinned before it
  Schedule result_;
};

}  // namespace

Schedule schedule(const Outline& outline) { return Scheduler(outline).run(); }

}  // namespace palestra::darwinbots::dna
