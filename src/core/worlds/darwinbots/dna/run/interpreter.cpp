#include "core/worlds/darwinbots/dna/run/interpreter.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace palestra::darwinbots::dna {
namespace {

// A stack that forgets its oldest entry when full, and gives kMissing when empty.
template <class T, T kMissing>
class RingStack {
 public:
  bool empty() const { return size_ == 0; }
  T top() const { return empty() ? kMissing : items_[top_]; }
  void clear() { size_ = 0; }

  void push(T value) {
    items_[++top_] = value;
    size_ = std::min(size_ + 1, kStackRoom);
  }

  T pop() {
    if (empty()) return kMissing;
    --size_;
    return items_[top_--];
  }

  void swap() {
    if (size_ >= 2) std::swap(items_[top_], second());
  }

  void over() {
    if (!empty()) push(size_ >= 2 ? second() : kMissing);
  }

 private:
  T& second() { return items_[static_cast<std::uint8_t>(top_ - 1)]; }

  std::array<T, 256> items_;  // a ring, as top_ wraps
  std::uint8_t top_ = 0;
  int size_ = 0;
};

class Interpreter {
 public:
  Interpreter(const Tariff& tariff, Host& host, std::vector<int>* entered)
      : tariff_(tariff), host_(host), entered_(entered) {}

  Fee run(std::span<const Token> code) {
    for (const Token token : code) {
      if (is_flow(token.op)) {
        flow(token.op);
        fee_ += tariff_[token.op];
      } else if (state_ == State::kIdle) {
        continue;
      } else if (!is_store(token.op)) {
        evaluate(token);
        fee_ += tariff_[token.op];
      } else if (state_ == State::kBody && bools_.top()) {
        store(token.op);
      }
    }
    return fee_;
  }

 private:
  enum class State : std::uint8_t { kIdle, kCondition, kBody };

  // DarwinBots quirk: an `else` after a body never runs and a second `start` always does, where one
  // expects them to follow the conditions.
  void flow(Op op) {
    const bool closes_condition = state_ == State::kCondition;
    bool test = true;
    if (closes_condition || op == Op::kCond) {
      while (!bools_.empty()) test &= bools_.pop();
    }
    if (op == Op::kCond || (op != Op::kStop && !closes_condition)) ++gene_;
    const bool enters = op == Op::kStart ? test : op == Op::kElse && !test;
    state_ = op == Op::kCond ? State::kCondition : enters ? State::kBody : State::kIdle;
    host_.memory[cell::kThisgene] = gene_;
    if (entered_ != nullptr && enters) entered_->push_back(gene_);
  }

  void evaluate(Token token) {
    // clang-format off
    switch (token.op) {
      case Op::kNumber: return ints_.push(token.value);
      case Op::kRead: return ints_.push(host_.memory[cell_at(token.value)]);
      case Op::kFetch: return ints_.push(host_.memory[cell_at(ints_.pop())]);
      case Op::kRnd: return ints_.push(random_up_to(host_, ints_.pop()));
      case Op::kDup: { const Int a = ints_.pop(); ints_.push(a); return ints_.push(a); }
      case Op::kDrop: ints_.pop(); return;
      case Op::kClear: return ints_.clear();
      case Op::kSwap: return ints_.swap();
      case Op::kOver: return ints_.over();
      case Op::kAnd: { const bool b = bools_.pop(); return bools_.push(bools_.pop() && b); }
      case Op::kOr: { const bool b = bools_.pop(); return bools_.push(bools_.pop() || b); }
      case Op::kXor: { const bool b = bools_.pop(); return bools_.push(bools_.pop() != b); }
      case Op::kNot: return bools_.push(!bools_.pop());
      case Op::kTrue: return bools_.push(true);
      case Op::kFalse: return bools_.push(false);
      case Op::kDropBool: bools_.pop(); return;
      case Op::kClearBool: return bools_.clear();
      case Op::kDupBool: if (!bools_.empty()) bools_.push(bools_.top()); return;
      case Op::kSwapBool: return bools_.swap();
      case Op::kOverBool: return bools_.over();
      case Op::kDebugBool: return bools_.push(bools_.pop());
      default: return calculate(token.op);
    }
    // clang-format on
  }

  void calculate(Op op) {
    const int operands = stack_use(op).pops;
    const Int percent = operands == 3 ? ints_.pop() : 0;
    const Int b = operands >= 2 ? ints_.pop() : 0;
    const Int a = ints_.pop();
    if (operands == 3) return bools_.push(compare_within(op, a, b, percent));
    if (is_comparison(op)) return bools_.push(compute(op, a, b) != 0);
    if (op == Op::kAngle) return ints_.push(angle_to(host_, a, b));
    if (op == Op::kDist) return ints_.push(distance_to(host_, a, b));
    ints_.push(compute(op, a, b));
  }

  void store(Op op) {
    const Int address = ints_.pop();
    if (address == 0 && keeps_value_at_zero(op)) return;
    const bool takes_value = stack_use(op).pops == 2;
    const Int value = takes_value ? ints_.pop() : 0;
    if (address == 0) return;
    const int cell = cell_at(address);
    const Int old = host_.memory[cell];
    host_.memory[cell] = static_cast<std::int16_t>(
        op == Op::kRndStore ? compute(Op::kSgn, old) * random_up_to(host_, std::abs(old))
                            : compute(op, old, value));
    if (takes_value) host_.marks |= mark_of(cell);
    fee_ += tariff_[op];
  }

  const Tariff& tariff_;
  Host& host_;
  std::vector<int>* entered_;
  RingStack<Int, 0> ints_;
  RingStack<bool, true> bools_;
  State state_ = State::kIdle;
  std::int16_t gene_ = 0;
  Fee fee_ = 0;
};

}  // namespace

Fee interpret(std::span<const Token> code, const Tariff& tariff, Host& host,
              std::vector<int>* entered) {
  return Interpreter(tariff, host, entered).run(code);
}

}  // namespace palestra::darwinbots::dna
