#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/rules/policy.hpp"

namespace palestra::rules {

// Options rated at once, which spreads the cost of decoding an instruction over them.
inline constexpr int kLanes = 10;

// One value for each of those options.
struct alignas(16) Register : std::array<double, kLanes> {};

// A policy compiled for a register machine with no branches. The registers are the world's
// features, by number, and then the machine's own.
class Program {
 public:
  Program() = default;
  Program(const Policy& policy, int feature_count);

  // Registers with the constants in place.
  std::vector<Register> make_registers() const;
  // Rates every lane from the features in it, and stores kLanes ratings.
  void run(Register* registers, Rating* ratings) const;

 private:
  struct Instruction {
    Operation operation;
    int result;
    std::array<int, 3> operands;
  };
  class Compiler;

  std::vector<Instruction> code_;
  std::vector<double> initial_;  // of each register
  int score_ = 0, forbidden_ = 0;
};

}  // namespace palestra::rules
