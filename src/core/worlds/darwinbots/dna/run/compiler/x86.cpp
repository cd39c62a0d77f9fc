#include "core/worlds/darwinbots/dna/run/compiler/x86.hpp"

#include <xbyak/xbyak.h>

#include <array>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

namespace palestra::darwinbots::dna {
namespace {

using Xbyak::Address, Xbyak::Reg32, Xbyak::Reg64;

// All that lasts beyond one instruction is in registers that calls preserve, or on the stack.
constexpr Reg64 kMemoryRegister(Reg64::RBX), kSlotsRegister(Reg64::RBP), kFeeRegister(Reg64::R15);
constexpr std::array kSlotRegisters = {Reg32(Reg32::R12D), Reg32(Reg32::R13D),
                                       Reg32(Reg32::R14D)};  // slots 1 to 3
constexpr std::array kSavedRegisters = {Reg64::RBX, Reg64::RBP, Reg64::R12,
                                        Reg64::R13, Reg64::R14, Reg64::R15};

// No instruction takes more with its detour, and nor do the function's start and end together.
constexpr std::size_t kMostBytes = 128;

// The CPU's condition codes. Flipping the lowest bit of one gives its opposite.
enum Flags : std::uint8_t {
  kOverflow = 0,
  kAtLeastUnsigned = 3,
  kEqual = 4,
  kAtMostUnsigned = 6,
  kAboveUnsigned = 7,
  kAtLeast = 13,
  kAtMost = 14,
  kAlways = 16,
};

// compare_within, with a result that fills its register.
Int compare_within_wide(Op op, Int a, Int b, Int percent) {
  return compare_within(op, a, b, percent);
}

Int cell_content(const Host& host, Int address) { return host.memory[cell_at(address)]; }

// An instruction is worked out in eax, with ecx and edx to help, or if it is a simple one in the
// register of its result.
class X86Writer : public Xbyak::CodeGenerator {
 public:
  X86Writer(const Program& program, std::span<std::uint8_t> room)
      : CodeGenerator(room.size(), room.data()) {
    for (const int saved : kSavedRegisters) push(Reg64(saved));
    push(rdi);
    mov(kMemoryRegister, qword[rdi + offsetof(Host, memory)]);
    mov(kSlotsRegister, rsi);
    mov(kFeeRegister, program.fixed_fee);
    std::vector<std::size_t> starts;  // of each instruction's code, and of the function's end
    starts.reserve(program.instructions.size() + 1);
    for (const Instruction& instruction : program.instructions) {
      starts.push_back(getSize());
      write(instruction);
    }
    starts.push_back(getSize());
    for (const auto [end, target] : jumps_) aim(end, starts[target]);
    mov(rax, kFeeRegister);
    pop(rdi);
    for (auto i = kSavedRegisters.size(); i-- > 0;) pop(Reg64(kSavedRegisters[i]));
    ret();
    for (const Detour& detour : detours_) {
      for (const std::size_t end : detour.entries) {
        if (end != 0) aim(end, getSize());
      }
      call_general(detour.instruction);
      copy(detour.result, eax);
      aim(jump(kAlways), detour.back);
    }
  }

 private:
  // Places in the code are offsets, and a jump is known by its end. Xbyak's labels would take as
  // long as all the rest of the work.
  struct Jump {
    std::size_t end;
    std::int64_t target;  // an instruction
  };

  // The general routine for an instruction, out of the way of its usual case.
  struct Detour {
    Instruction instruction;
    Reg32 result;
    std::array<std::size_t, 2> entries{};  // the jumps to it
    std::size_t back = 0;
  };

  // Writes a jump that has yet to be aimed, and returns its end.
  std::size_t jump(Flags when) {
    if (when != kAlways) db(0x0f);
    db(when == kAlways ? 0xe9 : 0x80 + when);
    dd(0);
    return getSize();
  }
  void aim(std::size_t end, std::size_t to) { rewrite(end - 4, to - end, 4); }

  void leave_if(Flags when) {
    auto& entries = detours_.back().entries;
    entries[entries[0] == 0 ? 0 : 1] = jump(when);
  }

  static bool is_constant(const Operand& operand) { return operand.slot == 0 && operand.cell == 0; }
  static bool in_register(int slot) { return slot != 0 && slot <= std::ssize(kSlotRegisters); }
  Address cell_place(std::int64_t cell) const { return word[kMemoryRegister + 2 * cell]; }
  Address slot_place(std::size_t slot) const { return dword[kSlotsRegister + 4 * slot]; }
  Address host_pointer() const { return qword[rsp]; }

  void copy(const Reg32& to, const Reg32& from) {
    if (to != from) mov(to, from);
  }

  void load(const Reg32& to, const Operand& from) {
    if (from.cell != 0) {
      movsx(to, cell_place(from.cell));
    } else if (in_register(from.slot)) {
      copy(to, kSlotRegisters[from.slot - 1]);
    } else if (from.slot != 0) {
      mov(to, slot_place(from.slot));
    } else {
      mov(to, static_cast<std::uint32_t>(from.constant));
    }
  }

  // A register with the operand in it, which must not be changed.
  Reg32 held(const Operand& operand, const Reg32& spare) {
    if (in_register(operand.slot)) return kSlotRegisters[operand.slot - 1];
    load(spare, operand);
    return spare;
  }

  void keep_result(int slot, const Reg32& from) {
    if (in_register(slot)) {
      copy(kSlotRegisters[slot - 1], from);
    } else {
      mov(slot_place(slot), from);
    }
  }

  template <class Function>
  void call_function(Function* function) {
    mov(rax, reinterpret_cast<std::uintptr_t>(function));
    call(rax);
  }

  template <class Function>
  void call_with_host(Function* function, const Instruction& now) {
    mov(rdi, host_pointer());
    load(esi, now.a);
    load(edx, now.b);
    call_function(function);
  }

  void call_general(const Instruction& now) {
    if (now.code == Code::kFetch) return call_with_host(cell_content, now);
    mov(edi, static_cast<int>(now.op));
    load(esi, now.a);
    load(edx, now.b);
    call_function(compute);
  }

  // Writes the usual case of an instruction, which may leave for the general routine twice.
  template <class Write>
  void with_detour(const Instruction& general, const Reg32& result, Write write_usual) {
    detours_.push_back({general, result});
    write_usual();
    detours_.back().back = getSize();
  }

  void leave_if_beyond(const Reg32& value, Int reach) {
    lea(edx, ptr[value.cvt64() + reach]);
    cmp(edx, 2 * reach);
    leave_if(kAboveUnsigned);
  }

  void write(const Instruction& now) {
    switch (now.code) {
      case Code::kJump:
        jumps_.push_back({jump(kAlways), now.argument});
        break;
      case Code::kJumpIfBetween:
      case Code::kJumpUnlessBetween: {
        const int opposite = int{now.code == Code::kJumpUnlessBetween};
        jumps_.push_back({jump(static_cast<Flags>(test_between(now) ^ opposite)), now.argument});
        break;
      }
      case Code::kPut:
        write_put(now);
        break;
      case Code::kPutAt:
        mov(ecx, now.argument);
        call_with_host(put_at, now);
        break;
      case Code::kMark:
        mov(rax, host_pointer());
        or_(dword[rax + offsetof(Host, marks)], now.argument);
        break;
      case Code::kPay:
        mov(rax, now.argument);
        add(kFeeRegister, rax);
        break;
      default:
        keep_result(now.result, write_value(now));
    }
  }

  void write_put(const Instruction& now) {
    if (is_constant(now.a)) {
      mov(cell_place(now.argument), static_cast<std::int16_t>(now.a.constant));
    } else {
      mov(cell_place(now.argument), held(now.a, eax).cvt16());
    }
  }

  // Returns how the flags stand if the test holds.
  Flags test_between(const Instruction& now) {
    const Int low = now.b.constant;
    const Int high = now.c.constant;
    const Reg32 value = held(now.a, eax);
    if (low == high || low == -kLargestInt) {
      cmp(value, high);
      return low == high ? kEqual : kAtMost;
    }
    if (high == kLargestInt) {
      cmp(value, low);
      return kAtLeast;
    }
    lea(eax, ptr[value.cvt64() - low]);
    cmp(eax, static_cast<std::uint32_t>(std::int64_t{high} - low));
    return kAtMostUnsigned;
  }

  void write_between(const Instruction& now, const Reg32& to) {
    // clang-format off
    switch (test_between(now)) {
      case kEqual: sete(al); break;
      case kAtMost: setle(al); break;
      case kAtLeast: setge(al); break;
      default: setbe(al);
    }
    // clang-format on
    movzx(to, al);
  }

  // Returns the register that then holds it.
  Reg32 write_value(const Instruction& now) {
    const bool direct = in_register(now.result) && now.b.slot != now.result;
    const Reg32 to = direct ? kSlotRegisters[now.result - 1] : eax;
    // clang-format off
    switch (now.code) {
      case Code::kSum: case Code::kDifference: case Code::kProduct: write_binary(now, to); return to;
      case Code::kWrap: write_wrap(now, to); return to;
      case Code::kBetween: write_between(now, to); return to;
      case Code::kCompute: write_compute(now); return eax;
      case Code::kWithin: write_within(now); return eax;
      case Code::kFetch: with_detour(now, eax, [&] { write_fetch(now); }); return eax;
      case Code::kAngle: call_with_host(angle_to, now); return eax;
      case Code::kDistance: call_with_host(distance_to, now); return eax;
      case Code::kDraw: call_with_host(random_up_to, now); return eax;
      default: load(to, now.a); return to;
    }
    // clang-format on
  }

  void write_binary(const Instruction& now, const Reg32& to) {
    load(to, now.a);
    if (is_constant(now.b)) {
      const Int b = now.b.constant;
      if (now.code == Code::kProduct) return imul(to, to, b);
      return now.code == Code::kSum ? add(to, b) : sub(to, b);
    }
    const Reg32 b = held(now.b, ecx);
    if (now.code == Code::kProduct) return imul(to, b);
    now.code == Code::kSum ? add(to, b) : sub(to, b);
  }

  void write_wrap(const Instruction& now, const Reg32& to) {
    with_detour({.code = Code::kCompute, .op = Op::kStore, .b = now.a}, to, [&] {
      load(to, now.a);
      leave_if_beyond(to, kLargestStored);
    });
  }

  void write_within(const Instruction& now) {
    mov(edi, static_cast<int>(now.op));
    load(esi, now.a);
    load(edx, now.b);
    load(ecx, now.c);
    call_function(compare_within_wide);
  }

  void write_fetch(const Instruction& now) {
    load(eax, now.a);
    lea(edx, ptr[rax - 1]);
    cmp(edx, kCells);
    leave_if(kAtLeastUnsigned);
    movsx(eax, word[kMemoryRegister + rax * 2]);
  }

  void write_compute(const Instruction& now) {
    switch (now.op) {
      case Op::kSgn:
        load(eax, now.a);
        cdq();
        neg(eax);
        adc(edx, edx);
        mov(eax, edx);
        break;
      case Op::kAbs:
        load(eax, now.a);
        cdq();
        xor_(eax, edx);
        sub(eax, edx);
        break;
      case Op::kFloor:
        write_extreme(now);
        break;
      case Op::kAdd:
      case Op::kSub:
      case Op::kMult:
      case Op::kDiv:
      case Op::kMod:
      case Op::kCeil:
        with_detour(now, eax, [&] { write_usual_case(now); });
        break;
      default:
        call_general(now);
    }
  }

  void write_extreme(const Instruction& now) {
    load(eax, now.a);
    const Reg32 b = held(now.b, ecx);
    cmp(eax, b);
    now.op == Op::kFloor ? cmovl(eax, b) : cmovg(eax, b);
  }

  // Operands that are small, and divisors that are not 0.
  void write_usual_case(const Instruction& now) {
    if (now.op == Op::kCeil) {
      write_extreme(now);
      return leave_if_beyond(eax, kExactInFloat);
    }
    load(eax, now.a);
    const Reg32 b = held(now.b, ecx);
    if (now.op == Op::kMult) {
      imul(eax, b);
      leave_if(kOverflow);
      leave_if_beyond(eax, kSaturation / 2);
    } else if (now.op == Op::kAdd || now.op == Op::kSub) {
      leave_if_beyond(eax, kExactInFloat);
      leave_if_beyond(b, kExactInFloat);
      now.op == Op::kAdd ? add(eax, b) : sub(eax, b);
    } else {
      test(b, b);
      leave_if(kEqual);
      write_division(now.op, b);
    }
  }

  void write_division(Op op, const Reg32& divisor) {
    if (op == Op::kMod) {
      cdq();
      idiv(divisor);
      mov(eax, edx);
      return;
    }
    // The conversion back rounds halves to even, as `div` does.
    movd(xmm0, eax);
    movd(xmm1, divisor);
    cvtdq2pd(xmm0, xmm0);
    cvtdq2pd(xmm1, xmm1);
    divsd(xmm0, xmm1);
    cvtsd2si(eax, xmm0);
  }

  std::vector<Jump> jumps_;
  std::vector<Detour> detours_;
};

}  // namespace

void assemble_x86(const Program& program, std::vector<std::uint8_t>& code) {
  code.resize(kMostBytes * (program.instructions.size() + 1));
  code.resize(X86Writer(program, code).getSize());
}

}  // namespace palestra::darwinbots::dna
