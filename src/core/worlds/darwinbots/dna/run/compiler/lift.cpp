#include <algorithm>
#include <utility>

#include "core/worlds/darwinbots/dna/run/compiler/passes.hpp"
#include "core/worlds/darwinbots/dna/run/compiler/symbolic_stack.hpp"

namespace palestra::darwinbots::dna {
namespace {

// A flow token and the tokens up to the next.
struct Section {
  enum class Mode : std::uint8_t { kIdle, kCondition, kTestedBody, kBody };

  int begin, end;  // the flow token is at begin - 1
  Mode mode;
  int gene;
};
using Mode = Section::Mode;

std::vector<Section> sections_of(std::span<const Token> code) {
  std::vector<Section> sections;
  Op last_flow = Op::kStop;
  int gene = 0;
  for (int i = 0; i < std::ssize(code); ++i) {
    const Op op = code[i].op;
    if (!is_flow(op)) continue;
    if (!sections.empty()) sections.back().end = i;
    gene += begins_gene(op, last_flow);
    Mode mode = op == Op::kCond ? Mode::kCondition : op == Op::kStart ? Mode::kBody : Mode::kIdle;
    if (last_flow == Op::kCond && (op == Op::kStart || op == Op::kElse)) mode = Mode::kTestedBody;
    sections.push_back({i + 1, static_cast<int>(code.size()), mode, gene});
    last_flow = op;
  }
  return sections;
}

// For each position, how many integers from the top of the stack can matter from there on. Skipped
// stores leave operands behind; this shows that, as a rule, nothing comes back for them.
std::vector<int> demands_of(std::span<const Token> code, const std::vector<Section>& sections) {
  std::vector<int> demands(code.size() + 1);
  for (auto section = sections.rbegin(); section != sections.rend(); ++section) {
    const int after = demands[section->end];
    int demand = after;
    for (int i = section->end - 1; i >= section->begin && section->mode != Mode::kIdle; --i) {
      const Op op = code[i].op;
      const bool acts = is_store(op) || is_comparison(op) || op == Op::kRnd;
      if (op == Op::kClear) {
        demand = 0;
      } else if ((acts || demand > 0) && !(is_store(op) && section->mode == Mode::kCondition)) {
        const auto [pops, pushes] = stack_use(op);
        demand = std::max(demand - pushes, 0) + pops;
      }
      demands[i] = demand;
    }
    demands[section->begin - 1] =
        section->mode == Mode::kTestedBody ? std::max(demand, after) : demand;
  }
  return demands;
}

class Lifter {
 public:
  Lifter(std::span<const Token> code, const Tariff& tariff)
      : code_(code), tariff_(tariff), graph_(2 * code.size() + 2) {}

  std::optional<Outline> run() && {
    const std::vector<Section> sections = sections_of(code_);
    steps_.reserve(code_.size() / 4);
    demands_ = demands_of(code_, sections);
    for (const Section& section : sections) follow(section);
    if (overgrown()) return std::nullopt;
    return Outline{std::move(graph_), std::move(steps_), fee_};
  }

 private:
  bool overgrown() const { return graph_.size() > 16 * std::ssize(code_) + 1000; }

  void add_step(Step step) {
    step.nodes_before = graph_.size();
    steps_.push_back(step);
  }

  void follow(const Section& section) {
    const Op flow = code_[section.begin - 1].op;
    fee_ += tariff_[flow];
    add_step({.action = Step::Action::kNumberGene,
              .value = graph_.constant(section.gene),
              .cell = cell::kThisgene});
    if (section.mode == Mode::kTestedBody) {
      const NodeId test = take_test();
      follow_if(flow == Op::kStart ? test : graph_.negation(test), section);
    } else if (section.mode != Mode::kIdle) {
      if (section.mode == Mode::kCondition) bools_.clear();
      follow_tokens(section);
    } else if (last_mode_ == Mode::kCondition) {
      bools_.clear();
    }
    last_mode_ = section.mode;
  }

  // The conditions are joined so that the first written is the first tried.
  NodeId take_test() {
    NodeId test = Graph::kOne;
    while (bools_.size() > 0) test = graph_.both(bools_.pop(), test);
    return test;
  }

  void follow_if(NodeId test, const Section& section) {
    if (test == Graph::kOne) follow_tokens(section);
    if (graph_.is_constant(test) || overgrown()) return;
    const SymbolicStack ints_if_skipped = ints_;
    const SymbolicStack bools_if_skipped = bools_;
    const std::size_t entry = steps_.size();
    add_step({.action = Step::Action::kEnterBody, .guard = test});
    const Fee fee_outside = std::exchange(fee_, 0);
    follow_tokens(section);
    steps_[entry].fee = std::exchange(fee_, fee_outside);
    add_step({.action = Step::Action::kLeaveBody});
    ints_.merge(test, ints_if_skipped, demands_[section.end]);
    bools_.merge(test, bools_if_skipped, kStackRoom);
  }

  void follow_tokens(const Section& section) {
    for (int i = section.begin; i < section.end && !overgrown(); ++i) {
      const Token token = code_[i];
      if (!is_store(token.op)) {
        follow(token);
        fee_ += tariff_[token.op];
      } else if (section.mode != Mode::kCondition) {
        follow_store(token.op, demands_[i + 1]);
      }
    }
  }

  void follow(Token token) {
    // clang-format off
    switch (token.op) {
      case Op::kNumber: return ints_.push(graph_.constant(token.value));
      case Op::kRead: return ints_.push(graph_.load(cell_at(token.value)));
      case Op::kFetch: return ints_.push(graph_.fetch(ints_.pop()));
      case Op::kRnd: return ints_.push(graph_.draw(ints_.pop(), Graph::kOne));
      case Op::kDup: ints_.push(ints_.pop()); return ints_.copy_up(0);
      case Op::kDrop: ints_.pop(); return;
      case Op::kClear: return ints_.clear();
      case Op::kSwap: return ints_.swap();
      case Op::kOver: return ints_.copy_up(1);
      case Op::kAnd: case Op::kOr: case Op::kXor: return follow_logic(token.op);
      case Op::kNot: return bools_.push(graph_.negation(bools_.pop()));
      case Op::kTrue: return bools_.push(Graph::kOne);
      case Op::kFalse: return bools_.push(Graph::kZero);
      case Op::kDropBool: bools_.pop(); return;
      case Op::kClearBool: return bools_.clear();
      case Op::kDupBool: return bools_.copy_up(0);
      case Op::kSwapBool: return bools_.swap();
      case Op::kOverBool: return bools_.copy_up(1);
      case Op::kDebugBool: return bools_.push(bools_.pop());
      default: return follow_arithmetic(token.op);
    }
    // clang-format on
  }

  void follow_logic(Op op) {
    const NodeId b = bools_.pop();
    const NodeId a = bools_.pop();
    if (op == Op::kXor) return bools_.push(graph_.apply(Op::kNotEqual, a, b));
    bools_.push(op == Op::kAnd ? graph_.both(a, b) : graph_.either(a, b));
  }

  void follow_arithmetic(Op op) {
    const int count = stack_use(op).pops;
    std::array<NodeId, 3> operands{};
    for (int i = count - 1; i >= 0; --i) operands[i] = ints_.pop();
    const auto [a, b, c] = operands;
    const NodeId result = count == 3 ? graph_.within(op, a, b, c) : graph_.apply(op, a, b);
    (is_comparison(op) ? bools_ : ints_).push(result);
  }

  void follow_store(Op op, int demand) {
    const bool takes_value = stack_use(op).pops == 2;
    const NodeId gate = bools_.value_at(0);
    const NodeId address = ints_.value_at(0);
    const NodeId operand = takes_value ? ints_.value_at(1) : Graph::kZero;
    const NodeId guard = graph_.both(gate, graph_.is_set(address));
    ints_.pop_if(gate, takes_value && demand > 0 ? demand + 1 : demand);
    if (takes_value) ints_.pop_if(keeps_value_at_zero(op) ? guard : gate, demand);
    if (guard == Graph::kZero) return;

    // An address that is switched on and off by factors of 0 and 1 still names only one cell.
    const Int size = graph_[address].size_if_set;
    Step step = {.guard = guard, .cell = size != 0 ? cell_at(size) : 0, .marks = takes_value};
    if (step.cell == 0) step.address = address;
    step.value = new_content(op, step, operand);
    (guard == Graph::kOne ? fee_ : step.fee) += tariff_[op];
    add_step(step);
  }

  NodeId new_content(Op op, const Step& step, NodeId operand) {
    if (op == Op::kStore) return graph_.apply(op, Graph::kZero, operand);
    const NodeId old = step.cell != 0 ? graph_.load(step.cell) : graph_.fetch(step.address);
    if (op != Op::kRndStore) return graph_.apply(op, old, operand);
    const NodeId drawn = graph_.draw(graph_.apply(Op::kAbs, old), step.guard);
    return graph_.apply(Op::kMult, graph_.apply(Op::kSgn, old), drawn);
  }

  std::span<const Token> code_;
  const Tariff& tariff_;
  std::vector<int> demands_;
  Graph graph_;
  std::vector<Step> steps_;
  SymbolicStack ints_{graph_, Graph::kZero};
  SymbolicStack bools_{graph_, Graph::kOne};
  Mode last_mode_ = Mode::kIdle;
  Fee fee_ = 0;  // of the body being followed if it is under a test, or else of the whole run
};

}  // namespace

std::optional<Outline> lift(std::span<const Token> code, const Tariff& tariff) {
  return Lifter(code, tariff).run();
}

}  // namespace palestra::darwinbots::dna
