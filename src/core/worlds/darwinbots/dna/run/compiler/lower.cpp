#include <limits>
#include <utility>

#include "core/worlds/darwinbots/dna/run/compiler/passes.hpp"

namespace palestra::darwinbots::dna {
namespace {

using Slot = std::uint16_t;

// The slots between these two hold the unfinished parts of one expression.
constexpr Slot kFirstTemporary = 1;
constexpr int kFirstPinned = kFirstTemporary + 2 * (Schedule::kDeepest + 2);

class Lowerer {
 public:
  Lowerer(const Outline& outline, const Schedule& schedule)
      : outline_(outline), graph_(outline.graph), schedule_(schedule), slots_(graph_.size()) {
    program_.fixed_fee = outline.fixed_fee;
    program_.slots = kFirstPinned;
    program_.instructions.reserve(graph_.size() / 2);
  }

  std::optional<Program> run(std::size_t room) && {
    for (std::size_t i = 0; i < outline_.steps.size(); ++i) {
      const Step& step = outline_.steps[i];
      if (schedule_.turns[i] != Schedule::Turn::kJoined) close(store_);
      pin_up_to(step.nodes_before);
      if (schedule_.turns[i] != Schedule::Turn::kDropped) lower(step, schedule_.turns[i]);
    }
    close(store_);
    pin_up_to(graph_.size());
    if (program_.instructions.size() > room) return std::nullopt;
    if (program_.slots > std::numeric_limits<Slot>::max()) return std::nullopt;
    program_.instructions.shrink_to_fit();
    return std::move(program_);
  }

 private:
  // A place not yet reached. The jumps to it are chained through their arguments.
  struct Label {
    std::int64_t last_jump = -1;
  };

  // Instructions that are skipped together.
  struct Block {
    Label end;
    Fee fee = 0;
  };

  void emit(const Instruction& instruction) { program_.instructions.push_back(instruction); }

  void emit_jump(Instruction jump, Label& label) {
    jump.argument = std::exchange(label.last_jump, std::ssize(program_.instructions));
    emit(jump);
  }

  void bind(Label& label) {
    while (label.last_jump >= 0) {
      Instruction& jump = program_.instructions[label.last_jump];
      label.last_jump = std::exchange(jump.argument, std::ssize(program_.instructions));
    }
  }

  void close(Block& block) {
    if (block.fee != 0) emit({.code = Code::kPay, .argument = std::exchange(block.fee, 0)});
    bind(block.end);
  }

  void lower(const Step& step, Schedule::Turn turn) {
    if (step.action == Step::Action::kLeaveBody) return close(body_);
    Block& block = step.action == Step::Action::kEnterBody ? body_ : store_;
    if (turn == Schedule::Turn::kAlone) jump_if(step.guard, false, block.end, kFirstTemporary);
    block.fee += step.fee;
    if (step.action == Step::Action::kEnterBody) return;

    const Operand value = operand(step.value, kFirstTemporary);
    if (step.cell == 0) {
      const Operand address = operand(step.address, kFirstTemporary + 1);
      return emit({.code = Code::kPutAt, .a = value, .b = address, .argument = step.marks});
    }
    emit({.code = Code::kPut, .a = value, .argument = step.cell});
    if (step.marks && mark_of(step.cell) != 0) {
      emit({.code = Code::kMark, .argument = mark_of(step.cell)});
    }
  }

  void pin_up_to(NodeId end) {
    for (; next_node_ < end; ++next_node_) {
      if (!schedule_.pinned[next_node_]) continue;
      const auto slot = static_cast<Slot>(program_.slots++);
      evaluate(next_node_, slot, kFirstTemporary);
      slots_[next_node_] = slot;
    }
  }

  bool is_ready(NodeId id) const {
    return schedule_.pinned[id] ? id < next_node_
                                : graph_.is_constant(id) || graph_[id].code == Code::kLoad;
  }

  // Here and below, the slots from `free` up to kFirstPinned may be overwritten.
  Operand operand(NodeId id, Slot free) {
    if (!is_ready(id)) {
      evaluate(id, free, free);
      return {.slot = free};
    }
    if (schedule_.pinned[id]) return {.slot = slots_[id]};
    if (graph_.is_constant(id)) return {.constant = static_cast<Int>(graph_[id].range.low)};
    return {.cell = graph_[id].cell};
  }

  // The node as one instruction, after whatever its operands need.
  Instruction instruction_for(const Node& node, Slot free) {
    std::array<Operand, 3> operands;
    for (int i = 0; i < 3; ++i) {
      operands[i] = operand(node.operands[i], free);
      if (operands[i].slot == free) ++free;
    }
    return {node.code, node.op, 0, operands[0], operands[1], operands[2]};
  }

  void evaluate(NodeId id, Slot result, Slot free) {
    const Node& node = graph_[id];
    const auto [a, b, c] = node.operands;
    if (is_ready(id)) return emit({.result = result, .a = operand(id, free)});
    switch (node.code) {
      case Code::kLoad:
        return emit({.result = result, .a = {.cell = node.cell}});
      case Code::kNot:
        return emit({Code::kDifference, {}, result, {.constant = 1}, operand(a, free)});
      case Code::kAnd:
        return choose(a, b, Graph::kZero, result, free);
      case Code::kOr:
        return choose(a, Graph::kOne, b, result, free);
      case Code::kSelect:
        return choose(a, b, c, result, free);
      case Code::kDraw: {
        Label skip;
        jump_if(b, false, skip, free);
        emit({Code::kDraw, {}, result, operand(a, free)});
        return bind(skip);
      }
      default: {
        Instruction instruction = instruction_for(node, free);
        instruction.result = result;
        return emit(instruction);
      }
    }
  }

  void choose(NodeId condition, NodeId then, NodeId otherwise, Slot result, Slot free) {
    Label other, end;
    jump_if(condition, false, other, free);
    evaluate(then, result, free);
    emit_jump({Code::kJump}, end);
    bind(other);
    evaluate(otherwise, result, free);
    bind(end);
  }

  // Jumps if the condition is as wanted, looking at no more of it than it must.
  void jump_if(NodeId id, bool wanted, Label& label, Slot free) {
    const Node& node = graph_[id];
    const auto [a, b, c] = node.operands;
    const Code code = is_ready(id) ? Code::kCopy : node.code;
    if (graph_.is_constant(id)) {
      if ((id == Graph::kOne) == wanted) emit_jump({Code::kJump}, label);
    } else if (code == Code::kNot) {
      jump_if(a, !wanted, label, free);
    } else if (code == Code::kAnd || code == Code::kOr) {
      const bool decisive = code == Code::kOr;
      Label past;
      jump_if(a, decisive, decisive == wanted ? label : past, free);
      jump_if(b, wanted, label, free);
      bind(past);
    } else if (code == Code::kBetween) {
      Instruction test = instruction_for(node, free);
      test.code = wanted ? Code::kJumpIfBetween : Code::kJumpUnlessBetween;
      emit_jump(test, label);
    } else {
      const Code if_zero = wanted ? Code::kJumpUnlessBetween : Code::kJumpIfBetween;
      emit_jump({.code = if_zero, .a = operand(id, free)}, label);
    }
  }

  const Outline& outline_;
  const Graph& graph_;
  const Schedule& schedule_;
  std::vector<Slot> slots_;  // of the pinned nodes before next_node_
  NodeId next_node_ = 0;
  Block body_, store_;
  Program program_;
};

}  // namespace

std::optional<Program> lower(const Outline& outline, const Schedule& schedule, std::size_t room) {
  return Lowerer(outline, schedule).run(room);
}

}  // namespace palestra::darwinbots::dna
