#pragma once

#include <vector>

#include "core/worlds/darwinbots/dna/run/compiler/graph.hpp"

namespace palestra::darwinbots::dna {

// A stack as the compiler sees it: a node for each entry. Where its depth depends on the run, it is
// padded below with entries that may be absent, whose value is then what an empty stack gives.
class SymbolicStack {
 public:
  SymbolicStack(Graph& graph, NodeId missing) : graph_(&graph), missing_(missing) {}

  int size() const { return static_cast<int>(entries_.size()); }
  NodeId value_at(int depth) const { return peek(depth).value; }

  void push(NodeId value) { push_entry({value, Graph::kOne}); }
  NodeId pop();
  void clear() { entries_.clear(); }
  void swap();
  // Copies the entry `depth` below the top, unless the stack is empty.
  void copy_up(int depth) { push_entry({peek(depth).value, peek(0).present}); }

  // In the next two, only the top `wanted` entries of the outcome will ever be looked at.
  void pop_if(NodeId condition, int wanted);
  // Becomes `other` in the runs in which `condition` fails.
  void merge(NodeId condition, const SymbolicStack& other, int wanted);

 private:
  struct Entry {
    NodeId value, present;
  };

  Entry peek(int depth) const;
  void push_entry(Entry entry);
  Entry choose(NodeId condition, Entry then, Entry otherwise);

  Graph* graph_;
  NodeId missing_;
  std::vector<Entry> entries_;  // the top is last
};

}  // namespace palestra::darwinbots::dna
