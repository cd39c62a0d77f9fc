#include "core/worlds/darwinbots/dna/run/compiler/symbolic_stack.hpp"

#include <algorithm>
#include <utility>

namespace palestra::darwinbots::dna {

NodeId SymbolicStack::pop() {
  const NodeId value = value_at(0);
  if (!entries_.empty()) entries_.pop_back();
  return value;
}

void SymbolicStack::swap() {
  if (size() < 2) return;
  const Entry first = peek(0);
  const Entry second = peek(1);
  entries_[size() - 1].value = graph_->select(second.present, second.value, first.value);
  entries_[size() - 2].value = graph_->select(second.present, first.value, missing_);
}

void SymbolicStack::pop_if(NodeId condition, int wanted) {
  if (condition == Graph::kOne) pop();
  if (graph_->is_constant(condition)) return;
  const int kept = std::min(wanted, size());
  for (int depth = 0; depth < kept; ++depth) {
    entries_[size() - 1 - depth] = choose(condition, peek(depth + 1), peek(depth));
  }
  entries_.erase(entries_.begin(), entries_.end() - kept);
}

void SymbolicStack::merge(NodeId condition, const SymbolicStack& other, int wanted) {
  std::vector<Entry> merged;
  for (int depth = std::min(wanted, std::max(size(), other.size())) - 1; depth >= 0; --depth) {
    merged.push_back(choose(condition, peek(depth), other.peek(depth)));
  }
  entries_ = std::move(merged);
}

SymbolicStack::Entry SymbolicStack::peek(int depth) const {
  return depth < size() ? entries_[size() - 1 - depth] : Entry{missing_, Graph::kZero};
}

void SymbolicStack::push_entry(Entry entry) {
  if (size() == kStackRoom) entries_.erase(entries_.begin());
  entries_.push_back(entry);
}

SymbolicStack::Entry SymbolicStack::choose(NodeId condition, Entry then, Entry otherwise) {
  const NodeId value = graph_->select(condition, then.value, otherwise.value);
  return {value, graph_->select(condition, then.present, otherwise.present)};
}

}  // namespace palestra::darwinbots::dna
