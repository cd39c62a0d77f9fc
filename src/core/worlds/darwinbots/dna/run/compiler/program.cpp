#include "core/worlds/darwinbots/dna/run/compiler/program.hpp"

#include <stdexcept>

namespace palestra::darwinbots::dna {

void put_at(Host& host, Int value, Int address, bool marks) {
  const int cell = cell_at(address);
  host.memory[cell] = static_cast<std::int16_t>(value);
  if (marks) host.marks |= mark_of(cell);
}

Fee execute(const Program& program, Host& host, Int* slots) {
  std::int16_t* const memory = host.memory;
  memory[0] = 0;
  const auto value = [&](const Operand& operand) {
    return operand.constant + slots[operand.slot] + memory[operand.cell];
  };
  Fee fee = program.fixed_fee;
  const Instruction* const first = program.instructions.data();
  const Instruction* const end = first + program.instructions.size();
  for (const Instruction* next = first; next != end;) {
    const Instruction& now = *next++;
    const Int a = value(now.a);
    const auto between = [&] {
      const auto low = static_cast<std::uint32_t>(now.b.constant);
      return a - low <= now.c.constant - low;
    };
    // Half of all instructions are tests, which the CPU foresees better outside the switch.
    if (is_test(now.code)) {
      if (between() == (now.code == Code::kJumpIfBetween)) next = first + now.argument;
      continue;
    }
    Int& result = slots[now.result];
    // clang-format off
    switch (now.code) {
      case Code::kSum: result = a + value(now.b); break;
      case Code::kDifference: result = a - value(now.b); break;
      case Code::kProduct: result = a * value(now.b); break;
      case Code::kWrap: result = wrapped(a); break;
      case Code::kCompute: result = compute(now.op, a, value(now.b)); break;
      case Code::kWithin: result = compare_within(now.op, a, value(now.b), value(now.c)); break;
      case Code::kBetween: result = between(); break;
      case Code::kFetch: result = memory[cell_at(a)]; break;
      case Code::kAngle: result = angle_to(host, a, value(now.b)); break;
      case Code::kDistance: result = distance_to(host, a, value(now.b)); break;
      case Code::kDraw: result = random_up_to(host, a); break;
      case Code::kCopy: result = a; break;
      case Code::kJump: next = first + now.argument; break;
      case Code::kPut: memory[now.argument] = static_cast<std::int16_t>(a); break;
      case Code::kPutAt: put_at(host, a, value(now.b), now.argument != 0); break;
      case Code::kMark: host.marks |= now.argument; break;
      case Code::kPay: fee += now.argument; break;
      default: throw std::logic_error("a graph's code in a program");
    }
    // clang-format on
  }
  return fee;
}

}  // namespace palestra::darwinbots::dna
