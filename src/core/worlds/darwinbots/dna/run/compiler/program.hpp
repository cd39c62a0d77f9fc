#pragma once

#include <cstdint>
#include <vector>

#include "core/worlds/darwinbots/dna/run/arithmetic.hpp"
#include "core/worlds/darwinbots/dna/run/tariff.hpp"

// DNA without stacks: three-address code that only ever jumps forwards.
namespace palestra::darwinbots::dna {

enum class Code : std::uint8_t {
  // Values, in a Graph and in a Program.
  kSum,  // these three are known not to overflow or to lose bits
  kDifference,
  kProduct,
  kWrap,      // wrapped(a)
  kCompute,   // compute(op, a, b)
  kWithin,    // compare_within(op, a, b, c)
  kBetween,   // whether b <= a <= c, for constant b <= c
  kFetch,     // the cell at address a
  kAngle,     // angle_to(a, b)
  kDistance,  // distance_to(a, b)
  kDraw,      // random_up_to(a); in a Graph, only if b

  // Only in a Graph.
  kConstant,
  kLoad,
  kNot,
  kAnd,     // b is not looked at unless a holds
  kOr,      // b is not looked at if a holds
  kSelect,  // b if a holds, else c; the other is not looked at

  // Only in a Program.
  kCopy,
  kJump,           // to the instruction numbered `argument`
  kJumpIfBetween,  // likewise, with the operands of kBetween
  kJumpUnlessBetween,
  kPut,    // a into the cell numbered `argument`
  kPutAt,  // a into the cell at address b, with its tie mark if `argument` is 1
  kMark,   // raises the tie marks in `argument`
  kPay,    // adds `argument` to the fee
};

constexpr bool is_test(Code code) {
  return code == Code::kJumpIfBetween || code == Code::kJumpUnlessBetween;
}

// A constant, a slot or a cell. Slot 0 and cell 0 hold 0, so its value is the sum of all three.
struct Operand {
  Int constant = 0;
  std::uint16_t slot = 0;
  std::uint16_t cell = 0;

  bool operator==(const Operand&) const = default;
};

struct Instruction {
  Code code = Code::kCopy;
  Op op = Op::kNumber;
  std::uint16_t result = 0;  // a slot
  Operand a, b, c;
  std::int64_t argument = 0;
};

struct Program {
  std::vector<Instruction> instructions;
  Fee fixed_fee = 0;  // what every run pays
  int slots = 1;      // how many it needs; the lowest are the busiest
};

// Runs a program on any CPU and returns its fee. Slot 0 must hold 0.
Fee execute(const Program& program, Host& host, Int* slots);

// Writes the cell at an address that is not known before the run.
void put_at(Host& host, Int value, Int address, bool marks);

}  // namespace palestra::darwinbots::dna
