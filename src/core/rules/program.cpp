#include "core/rules/program.hpp"

#include <bit>
#include <cstring>
#include <limits>
#include <map>

namespace palestra::rules {
namespace {

// Two lanes, which every 64-bit CPU has instructions for.
using Pair = double __attribute__((vector_size(16)));
constexpr Pair kZeros = {0, 0}, kOnes = {1, 1};

Pair pair_at(const Register& from, int lane) {
  Pair pair;
  std::memcpy(&pair, &from[lane], sizeof pair);
  return pair;
}

template <class Function>
void each_pair(Register& result, const Register& a, const Register& b, const Register& c,
               Function function) {
#pragma GCC unroll 8
  for (int lane = 0; lane < kLanes; lane += 2) {
    const Pair value = function(pair_at(a, lane), pair_at(b, lane), pair_at(c, lane));
    std::memcpy(&result[lane], &value, sizeof value);
  }
}

Pair remainders(Pair a, Pair b) { return Pair{remainder_of(a[0], b[0]), remainder_of(a[1], b[1])}; }

}  // namespace

class Program::Compiler {
 public:
  explicit Compiler(Program& program) : program_(program) {}

  void compile(const Policy& policy) {
    const int score = fresh(0), forbidden = fresh(0);
    program_.score_ = value(policy.base, 0, score);
    program_.forbidden_ = number(0);
    for (const Rule& rule : policy.rules) {
      if (rule.effect == Effect::kForbid) {
        emit(Operation::kOr, forbidden, {program_.forbidden_, value(rule.when, 0, temporary(0))});
        program_.forbidden_ = forbidden;
      } else {
        apply(rule, score);
        program_.score_ = score;
      }
    }
  }

 private:
  void apply(const Rule& rule, int score) {
    const int before = program_.score_, scratch = temporary(0);
    const Term& last = rule.when.back();
    const bool always = last.operation == Operation::kNumber && last.number != 0;
    int after = value(rule.amount, 0, scratch);
    if (rule.effect == Effect::kAdd) {
      emit(Operation::kAdd, always ? score : scratch, {before, after});
      if (always) return;
      after = scratch;
    }
    emit(Operation::kIf, score, {value(rule.when, 1, temporary(1)), after, before});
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
      std::array<int, 3> operands{};
      for (int i = operand_count(term.operation); i-- > 0; stack.pop_back()) {
        operands[i] = stack.back();
      }
      stack.push_back(&term == &expression.back() ? result : temporary(floor + stack.size()));
      emit(term.operation, stack.back(), operands);
    }
    return stack.back();
  }

  void emit(Operation operation, int result, std::array<int, 3> operands) {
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
  std::map<std::uint64_t, int> numbers_;
  std::vector<int> temporaries_;
};

Program::Program(const Policy& policy, int feature_count) : initial_(feature_count) {
  Compiler(*this).compile(policy);
}

std::vector<Register> Program::make_registers() const {
  std::vector<Register> registers(initial_.size());
  for (std::size_t i = 0; i < initial_.size(); ++i) registers[i].fill(initial_[i]);
  return registers;
}

void Program::run(Register* registers, Rating* ratings) const {
  for (const Instruction& instruction : code_) {
    const auto each = [&](auto function) {
      const auto [a, b, c] = instruction.operands;
      each_pair(registers[instruction.result], registers[a], registers[b], registers[c], function);
    };
#define PALESTRA_CASE(name, value)                                                        \
  case Operation::name:                                                                   \
    each([](Pair a, [[maybe_unused]] Pair b, [[maybe_unused]] Pair c) { return value; }); \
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
      case Operation::kNumber:  // these two are registers, not instructions
      case Operation::kFeature:
        break;
    }
#undef PALESTRA_CASE
  }
  constexpr double kLowest = -std::numeric_limits<double>::infinity();
  const Register &scores = registers[score_], &forbidden = registers[forbidden_];
#pragma GCC unroll 16
  for (int lane = 0; lane < kLanes; ++lane) {
    ratings[lane] = {scores[lane] > kLowest ? scores[lane] : kLowest, forbidden[lane] > 0};
  }
}

}  // namespace palestra::rules
