#pragma once

#include <array>
#include <vector>

#include "core/weighted_rules/lanes.hpp"
#include "core/weighted_rules/policy.hpp"

namespace palestra::rules {

// A Rating for each lane.
struct Ratings {
  Register scores;
  LaneSet forbidden = 0;

  Rating operator[](int lane) const { return {scores[lane], (forbidden >> lane & 1) != 0}; }
};

// A policy compiled for a register machine that rates all the lanes at once. The registers are
// the world's features, by number, and then the machine's own.
class Program {
 public:
  Program() = default;
  Program(const Policy& policy, int feature_count);

  // Registers with the constants in place.
  std::vector<Register> make_registers() const;

  // Rates the `legal` lanes. `measure(feature, values)` is called to fill the register of each
  // feature that is needed; one that only a rule's amount names is not, unless the rule fires.
  template <class Measure>
  void run(Register* registers, LaneSet legal, Ratings& ratings, const Measure& measure) const {
    for (const int feature : needed_) measure(feature, registers[feature]);
    if (!conditions_.empty()) execute(conditions_, registers);
    for (const auto [feature, condition] : perhaps_needed_) {
      if ((true_lanes(registers[condition]) & legal) != 0) measure(feature, registers[feature]);
    }
    finish(registers, ratings);
  }

 private:
  struct Instruction {
    Operation operation;
    int result;
    std::array<int, 4> operands;
  };
  using Code = std::vector<Instruction>;
  struct Need {
    int feature, condition;
  };
  class Compiler;

  static LaneSet true_lanes(const Register& values) {
    return values.lanes_where([](Pair value) { return value != Pair{}; });
  }
  static void execute(const Code& code, Register* registers);
  void finish(Register* registers, Ratings& ratings) const;

  std::vector<int> needed_;  // features
  std::vector<Need> perhaps_needed_;
  Code conditions_;                // computes those of perhaps_needed_
  Code code_;                      // does the rest
  std::vector<double> initial_;    // of each register
  int score_ = 0, forbidden_ = 0;  // registers
  bool may_forbid_ = false;
};

}  // namespace palestra::rules
