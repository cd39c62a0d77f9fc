#include "core/weighted_rules/program.hpp"

#include <bit>
#include <limits>
#include <map>
#include <utility>

namespace palestra::rules {
namespace {

constexpr Pair kZeros = {0, 0}, kOnes = {1, 1};

Pair remainders(Pair a, Pair b) { return Pair{remainder_of(a[0], b[0]), remainder_of(a[1], b[1])}; }

}  // namespace

class Program::Compiler {
 public:
  Compiler(Program& program, std::vector<int> mentions)
      : program_(program), mentions_(std::move(mentions)) {}

  void compile(const Policy& policy) {
    const int score = fresh(0), forbidden = fresh(0);
    program_.score_ = value(policy.base, 0, score);
    program_.forbidden_ = number(0);
    for (const Rule& rule : policy.rules) {
      if (rule.effect == Effect::kForbid) {
        emit(Operation::kOr, forbidden, {program_.forbidden_, value(rule.when, 0, temporary(0))});
        program_.forbidden_ = forbidden;
        program_.may_forbid_ = true;
      } else {
        apply(rule, score);
        program_.score_ = score;
      }
    }
    for (int feature = 0; feature < std::ssize(mentions_); ++feature) {
      if (mentions_[feature] > 0) program_.needed_.push_back(feature);
    }
  }

 private:
  // Returns the register of a rule's condition. If the rule's amount has features that are named
  // nowhere else, the condition is computed first, to learn whether they need measuring.
  int condition(const Rule& rule) {
    std::vector<int> own;
    for (const Term& term : rule.amount) {
      if (term.operation == Operation::kFeature && mentions_[term.feature] == 1)
        own.push_back(term.feature);
    }
    if (own.empty() || rule.when.back().operation == Operation::kNumber)
      return value(rule.when, 0, temporary(0));
    std::swap(program_.code_, program_.conditions_);
    const int when = value(rule.when, 0, fresh(0));
    std::swap(program_.code_, program_.conditions_);
    for (const int feature : own) {
      program_.perhaps_needed_.push_back({feature, when});
      mentions_[feature] = 0;
    }
    return when;
  }

  void apply(const Rule& rule, int score) {
    const int when = condition(rule);
    const bool adds = rule.effect == Effect::kAdd;
    if (adds && rule.amount.back().operation == Operation::kMultiply) {
      // Most amounts are a weight times something, and the instruction that adds does that too.
      value(rule.amount, 1, temporary(1));
      const std::array<int, 4> factors = program_.code_.back().operands;
      program_.code_.pop_back();
      return emit(Operation::kAddProductIf, score, {program_.score_, factors[0], factors[1], when});
    }
    const int amount = value(rule.amount, 1, temporary(1));
    if (adds)
      return emit(Operation::kAddProductIf, score, {program_.score_, amount, number(1), when});
    emit(Operation::kIf, score, {when, amount, program_.score_});
  }

  // Returns the register that will hold the value: `result`, unless there is nothing to compute.
  // Temporaries below `floor` are left alone.
  int value(const Expression& expression, std::size_t floor, int result) {
    std::vector<int> stack;
    for (const Term& term : expression) {
      if (operand_count(term.operation) == 0) {
        stack.push_back(term.operation == Operation::kNumber ? number(term.number) : term.feature);
        continue;
      }
      std::array<int, 4> operands{};
      for (int i = operand_count(term.operation); i-- > 0; stack.pop_back()) {
        operands[i] = stack.back();
      }
      stack.push_back(&term == &expression.back() ? result : temporary(floor + stack.size()));
      emit(term.operation, stack.back(), operands);
    }
    return stack.back();
  }

  void emit(Operation operation, int result, std::array<int, 4> operands) {
    program_.code_.push_back({operation, result, operands});
  }

  int fresh(double initial) {
    program_.initial_.push_back(initial);
    return static_cast<int>(program_.initial_.size()) - 1;
  }

  int number(double value) {
    const auto [found, is_new] = numbers_.try_emplace(std::bit_cast<std::uint64_t>(value));
    if (is_new) found->second = fresh(value);
    return found->second;
  }

  int temporary(std::size_t depth) {
    while (temporaries_.size() <= depth) temporaries_.push_back(fresh(0));
    return temporaries_[depth];
  }

  Program& program_;
  std::vector<int> mentions_;  // of each feature that must always be measured
  std::map<std::uint64_t, int> numbers_;
  std::vector<int> temporaries_;
};

Program::Program(const Policy& policy, int feature_count) : initial_(feature_count) {
  Compiler(*this, policy.mentions(feature_count)).compile(policy);
}

std::vector<Register> Program::make_registers() const {
  std::vector<Register> registers(initial_.size());
  for (std::size_t i = 0; i < initial_.size(); ++i) registers[i].fill(initial_[i]);
  return registers;
}

void Program::execute(const Code& code, Register* registers) {
  for (const Instruction& instruction : code) {
    const auto each = [&](auto function) {
      const auto operand = [&](int i) { return &registers[instruction.operands[i]]; };
      const Register *a = operand(0), *b = operand(1), *c = operand(2), *d = operand(3);
      registers[instruction.result].set_pairs([&](int lane) {
        return function(a->pair(lane), b->pair(lane), c->pair(lane), d->pair(lane));
      });
    };
#define PALESTRA_CASE(name, value)                                                               \
  case Operation::name:                                                                          \
    each([](Pair a, [[maybe_unused]] Pair b, [[maybe_unused]] Pair c, [[maybe_unused]] Pair d) { \
      return value;                                                                              \
    });                                                                                          \
    break
    switch (instruction.operation) {
      PALESTRA_CASE(kNegate, -a);
      PALESTRA_CASE(kNot, a == kZeros ? kOnes : kZeros);
      PALESTRA_CASE(kAbs, a < kZeros ? -a : a);
      PALESTRA_CASE(kAdd, a + b);
      PALESTRA_CASE(kSubtract, a - b);
      PALESTRA_CASE(kMultiply, a * b);
      PALESTRA_CASE(kDivide, b != kZeros ? a / b : kZeros);
      PALESTRA_CASE(kRemainder, remainders(a, b));
      PALESTRA_CASE(kLess, a < b ? kOnes : kZeros);
      PALESTRA_CASE(kLessOrEqual, a <= b ? kOnes : kZeros);
      PALESTRA_CASE(kGreater, a > b ? kOnes : kZeros);
      PALESTRA_CASE(kGreaterOrEqual, a >= b ? kOnes : kZeros);
      PALESTRA_CASE(kEqual, a == b ? kOnes : kZeros);
      PALESTRA_CASE(kUnequal, a != b ? kOnes : kZeros);
      PALESTRA_CASE(kAnd, a != kZeros ? (b != kZeros ? kOnes : kZeros) : kZeros);
      PALESTRA_CASE(kOr, a != kZeros ? kOnes : (b != kZeros ? kOnes : kZeros));
      PALESTRA_CASE(kMin, a < b ? a : b);
      PALESTRA_CASE(kMax, a > b ? a : b);
      PALESTRA_CASE(kIf, a != kZeros ? b : c);
      PALESTRA_CASE(kAddProductIf, d != kZeros ? a + b * c : a);
      case Operation::kNumber:  // these two are registers, not instructions
      case Operation::kFeature:
        break;
    }
#undef PALESTRA_CASE
  }
}

void Program::finish(Register* registers, Ratings& ratings) const {
  execute(code_, registers);
  constexpr Pair kLowest = kZeros - std::numeric_limits<double>::infinity();
  const Register& scores = registers[score_];
  ratings.scores.set_pairs([&](int lane) {
    const Pair score = scores.pair(lane);
    return score > kLowest ? score : kLowest;
  });
  ratings.forbidden = may_forbid_ ? true_lanes(registers[forbidden_]) : 0;
}

}  // namespace palestra::rules
