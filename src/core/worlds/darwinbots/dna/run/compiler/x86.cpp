#include "core/worlds/darwinbots/dna/run/compiler/x86.hpp"

#include <xbyak/xbyak.h>

#include <array>
#include <cstddef>
#include <deque>
#include <iterator>
#include <span>

namespace palestra::darwinbots::dna {
namespace {

using Xbyak::Address, Xbyak::Label, Xbyak::Reg32, Xbyak::Reg64;

// All that lasts beyond one instruction is in registers that calls preserve, or on the stack.
constexpr Reg64 kMemoryRegister(Reg64::RBX), kSlotsRegister(Reg64::RBP), kFeeRegister(Reg64::R15);
constexpr std::array kSlotRegisters = {Reg32(Reg32::R12D), Reg32(Reg32::R13D),
                                       Reg32(Reg32::R14D)};  // slots 1 to 3
constexpr std::array kSavedRegisters = {Reg64::RBX, Reg64::RBP, Reg64::R12,
                                        Reg64::R13, Reg64::R14, Reg64::R15};

// No instruction takes more with its detour, and nor do the function's start and end together.
constexpr std::size_t kMostBytes = 128;

// How a test that holds leaves the flags.
enum class Holds : std::uint8_t { kEqual, kAtMost, kAtLeast, kAtMostUnsigned };

// compare_within, with a result that fills its register.
Int compare_within_wide(Op op, Int a, Int b, Int percent) {
  return compare_within(op, a, b, percent);
}

Int cell_content(const Host& host, Int address) { return host.memory[cell_at(address)]; }

// Each instruction is worked out in eax, with ecx and edx to help.
class X86Writer : public Xbyak::CodeGenerator {
 public:
  X86Writer(const Program& program, std::span<std::uint8_t> room)
      : CodeGenerator(room.size(), room.data()) {
    setDefaultJmpNEAR(true);
    targets_.resize(program.instructions.size() + 1);
    for (const int saved : kSavedRegisters) push(Reg64(saved));
    push(rdi);
    mov(kMemoryRegister, qword[rdi + offsetof(Host, memory)]);
    mov(kSlotsRegister, rsi);
    mov(kFeeRegister, program.fixed_fee);
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      if (targets_[i] != nullptr) L(*targets_[i]);
      if (i < program.instructions.size()) write(program.instructions[i]);
    }
    mov(rax, kFeeRegister);
    pop(rdi);
    for (auto i = kSavedRegisters.size(); i-- > 0;) pop(Reg64(kSavedRegisters[i]));
    ret();
    for (Detour& detour : detours_) {
      L(detour.start);
      call_general(detour.instruction);
      jmp(detour.back);
    }
  }

 private:
  // The general routine for an instruction, out of the way of its usual case.
  struct Detour {
    Label start, back;
    Instruction instruction;
  };

  static bool is_constant(const Operand& operand) { return operand.slot == 0 && operand.cell == 0; }
  static bool in_register(int slot) { return slot != 0 && slot <= std::ssize(kSlotRegisters); }
  Address cell_place(std::int64_t cell) const { return word[kMemoryRegister + 2 * cell]; }
  Address slot_place(std::size_t slot) const { return dword[kSlotsRegister + 4 * slot]; }
  Address host_pointer() const { return qword[rsp]; }

  void load(const Reg32& to, const Operand& from) {
    if (from.cell != 0) {
      movsx(to, cell_place(from.cell));
    } else if (in_register(from.slot)) {
      mov(to, kSlotRegisters[from.slot - 1]);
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

  void keep_result(int slot) {
    if (in_register(slot)) {
      mov(kSlotRegisters[slot - 1], eax);
    } else {
      mov(slot_place(slot), eax);
    }
  }

  Label& target(const Instruction& jump) {
    Label*& label = targets_[jump.argument];
    if (label == nullptr) label = &labels_.emplace_back();
    return *label;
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

  Detour& detour(const Instruction& general) {
    detours_.emplace_back().instruction = general;
    return detours_.back();
  }

  void leave_if_beyond(const Reg32& value, Int reach, const Detour& detour) {
    lea(edx, ptr[value.cvt64() + reach]);
    cmp(edx, 2 * reach);
    ja(detour.start);
  }

  void write(const Instruction& now) {
    switch (now.code) {
      case Code::kJump:
        jmp(target(now));
        break;
      case Code::kJumpIfBetween:
      case Code::kJumpUnlessBetween:
        write_jump(test_between(now), now.code == Code::kJumpIfBetween, target(now));
        break;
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
        write_value(now);
        keep_result(now.result);
    }
  }

  void write_put(const Instruction& now) {
    if (is_constant(now.a)) {
      mov(cell_place(now.argument), static_cast<std::int16_t>(now.a.constant));
    } else {
      mov(cell_place(now.argument), held(now.a, eax).cvt16());
    }
  }

  Holds test_between(const Instruction& now) {
    const Int low = now.b.constant;
    const Int high = now.c.constant;
    const Reg32 value = held(now.a, eax);
    if (low == high || low == -kLargestInt) {
      cmp(value, high);
      return low == high ? Holds::kEqual : Holds::kAtMost;
    }
    if (high == kLargestInt) {
      cmp(value, low);
      return Holds::kAtLeast;
    }
    lea(eax, ptr[value.cvt64() - low]);
    cmp(eax, static_cast<std::uint32_t>(std::int64_t{high} - low));
    return Holds::kAtMostUnsigned;
  }

  void write_jump(Holds test, bool if_it_holds, const Label& to) {
    // clang-format off
    switch (test) {
      case Holds::kEqual: return if_it_holds ? je(to) : jne(to);
      case Holds::kAtMost: return if_it_holds ? jle(to) : jg(to);
      case Holds::kAtLeast: return if_it_holds ? jge(to) : jl(to);
      case Holds::kAtMostUnsigned: return if_it_holds ? jbe(to) : ja(to);
    }
    // clang-format on
  }

  void write_flag(Holds test) {
    // clang-format off
    switch (test) {
      case Holds::kEqual: sete(al); break;
      case Holds::kAtMost: setle(al); break;
      case Holds::kAtLeast: setge(al); break;
      case Holds::kAtMostUnsigned: setbe(al); break;
    }
    // clang-format on
    movzx(eax, al);
  }

  void write_value(const Instruction& now) {
    // clang-format off
    switch (now.code) {
      case Code::kSum: case Code::kDifference: case Code::kProduct: return write_binary(now);
      case Code::kWrap: return write_wrap(now);
      case Code::kCompute: return write_compute(now);
      case Code::kWithin: return write_within(now);
      case Code::kBetween: return write_flag(test_between(now));
      case Code::kFetch: return write_fetch(now);
      case Code::kAngle: return call_with_host(angle_to, now);
      case Code::kDistance: return call_with_host(distance_to, now);
      case Code::kDraw: return call_with_host(random_up_to, now);
      default: return load(eax, now.a);
    }
    // clang-format on
  }

  void write_binary(const Instruction& now) {
    load(eax, now.a);
    if (is_constant(now.b)) {
      const Int b = now.b.constant;
      if (now.code == Code::kProduct) return imul(eax, eax, b);
      return now.code == Code::kSum ? add(eax, b) : sub(eax, b);
    }
    const Reg32 b = held(now.b, ecx);
    if (now.code == Code::kProduct) return imul(eax, b);
    now.code == Code::kSum ? add(eax, b) : sub(eax, b);
  }

  void write_wrap(const Instruction& now) {
    Detour& general = detour({.code = Code::kCompute, .op = Op::kStore, .b = now.a});
    load(eax, now.a);
    leave_if_beyond(eax, kLargestStored, general);
    L(general.back);
  }

  void write_within(const Instruction& now) {
    mov(edi, static_cast<int>(now.op));
    load(esi, now.a);
    load(edx, now.b);
    load(ecx, now.c);
    call_function(compare_within_wide);
  }

  void write_fetch(const Instruction& now) {
    Detour& general = detour(now);
    load(eax, now.a);
    lea(edx, ptr[rax - 1]);
    cmp(edx, kCells);
    jae(general.start);
    movsx(eax, word[kMemoryRegister + rax * 2]);
    L(general.back);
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
      case Op::kCeil: {
        Detour& general = detour(now);
        write_usual_case(now, general);
        L(general.back);
        break;
      }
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
  void write_usual_case(const Instruction& now, const Detour& general) {
    if (now.op == Op::kCeil) {
      write_extreme(now);
      return leave_if_beyond(eax, kExactInFloat, general);
    }
    load(eax, now.a);
    const Reg32 b = held(now.b, ecx);
    if (now.op == Op::kMult) {
      imul(eax, b);
      jo(general.start);
      leave_if_beyond(eax, kSaturation / 2, general);
    } else if (now.op == Op::kAdd || now.op == Op::kSub) {
      leave_if_beyond(eax, kExactInFloat, general);
      leave_if_beyond(b, kExactInFloat, general);
      now.op == Op::kAdd ? add(eax, b) : sub(eax, b);
    } else {
      test(b, b);
      jz(general.start);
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

  // A label must stay where it is, which a deque ensures.
  std::deque<Label> labels_;
  std::vector<Label*> targets_;  // by instruction, for those that are jumped to
  std::deque<Detour> detours_;
};

}  // namespace

void assemble_x86(const Program& program, std::vector<std::uint8_t>& code) {
  code.resize(kMostBytes * (program.instructions.size() + 1));
  code.resize(X86Writer(program, code).getSize());
}

}  // namespace palestra::darwinbots::dna
