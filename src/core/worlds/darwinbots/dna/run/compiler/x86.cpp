#include "core/worlds/darwinbots/dna/run/compiler/x86.hpp"

#include <asmjit/x86.h>

#include <cstddef>
#include <iterator>

namespace palestra::darwinbots::dna {
namespace {

namespace x86 = asmjit::x86;
using asmjit::Label;
using x86::CondCode;
using x86::eax, x86::ecx, x86::edx, x86::esi, x86::edi;
using x86::rax, x86::rsi, x86::rdi;

// All that lasts beyond one instruction is in registers that calls preserve, or on the stack.
constexpr x86::Gpq kMemoryRegister = x86::rbx;
constexpr x86::Gpq kSlotsRegister = x86::rbp;
constexpr x86::Gpq kFeeRegister = x86::r15;
constexpr x86::Gpd kSlotRegisters[] = {x86::r12d, x86::r13d, x86::r14d};  // slots 1 to 3
constexpr x86::Gpq kSavedRegisters[] = {x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};
constexpr x86::Mem kHostPointer = x86::qword_ptr(x86::rsp);

// compare_within, with a result that fills its register.
Int compare_within_wide(Op op, Int a, Int b, Int percent) {
  return compare_within(op, a, b, percent);
}

// Each instruction is worked out in eax, with ecx and edx to help.
class X86Writer : public asmjit::ErrorHandler {
 public:
  explicit X86Writer(asmjit::CodeHolder& raw) : as_(&raw) { as_.setErrorHandler(this); }

  void handleError(asmjit::Error /*error*/, const char* /*message*/,
                   asmjit::BaseEmitter* /*origin*/) override {
    failed_ = true;
  }

  bool write(const Program& program) {
    targets_.resize(program.instructions.size() + 1);
    for (const auto& saved : kSavedRegisters) as_.push(saved);
    as_.push(rdi);
    as_.mov(kMemoryRegister, x86::qword_ptr(rdi, offsetof(Host, memory)));
    as_.mov(kSlotsRegister, rsi);
    as_.mov(kFeeRegister, program.fixed_fee);
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      if (targets_[i].isValid()) as_.bind(targets_[i]);
      if (i < program.instructions.size()) write(program.instructions[i]);
    }
    as_.mov(rax, kFeeRegister);
    as_.pop(rdi);
    for (auto i = std::size(kSavedRegisters); i-- > 0;) as_.pop(kSavedRegisters[i]);
    as_.ret();
    for (const Detour& detour : detours_) {
      as_.bind(detour.start);
      call_compute(detour.op, detour.a, detour.b);
      as_.jmp(detour.back);
    }
    return !failed_;
  }

 private:
  // The general routine for an operator, out of the way of its usual case.
  struct Detour {
    Label start, back;
    Op op;
    Operand a, b;
  };

  static bool is_constant(const Operand& operand) { return operand.slot == 0 && operand.cell == 0; }
  static bool in_register(int slot) { return slot != 0 && slot <= std::ssize(kSlotRegisters); }
  static x86::Mem cell_place(int cell) { return x86::word_ptr(kMemoryRegister, 2 * cell); }
  static x86::Mem slot_place(int slot) { return x86::dword_ptr(kSlotsRegister, 4 * slot); }

  void load(const x86::Gpd& to, const Operand& from) {
    if (from.cell != 0) {
      as_.movsx(to, cell_place(from.cell));
    } else if (in_register(from.slot)) {
      as_.mov(to, kSlotRegisters[from.slot - 1]);
    } else if (from.slot != 0) {
      as_.mov(to, slot_place(from.slot));
    } else {
      as_.mov(to, from.constant);
    }
  }

  // A register with the operand in it, which must not be changed.
  x86::Gpd held(const Operand& operand, const x86::Gpd& spare) {
    if (in_register(operand.slot)) return kSlotRegisters[operand.slot - 1];
    load(spare, operand);
    return spare;
  }

  void keep_result(int slot) {
    if (in_register(slot)) {
      as_.mov(kSlotRegisters[slot - 1], eax);
    } else {
      as_.mov(slot_place(slot), eax);
    }
  }

  Label target(const Instruction& jump) {
    Label& label = targets_[jump.argument];
    if (!label.isValid()) label = as_.newLabel();
    return label;
  }

  template <class Function>
  void call(Function* function) {
    as_.mov(rax, reinterpret_cast<std::uintptr_t>(function));
    as_.call(rax);
  }

  template <class Function>
  void call_with_host(Function* function, const Instruction& now) {
    as_.mov(rdi, kHostPointer);
    load(esi, now.a);
    load(edx, now.b);
    call(function);
  }

  void call_compute(Op op, const Operand& a, const Operand& b) {
    as_.mov(edi, static_cast<int>(op));
    load(esi, a);
    load(edx, b);
    call(compute);
  }

  Detour detour(Op op, const Operand& a, const Operand& b) {
    return detours_.emplace_back(Detour{as_.newLabel(), as_.newLabel(), op, a, b});
  }

  void leave_if_beyond(const x86::Gpd& value, Int reach, const Detour& detour) {
    as_.lea(edx, x86::ptr(value.r64(), reach));
    as_.cmp(edx, 2 * reach);
    as_.ja(detour.start);
  }

  void write(const Instruction& now) {
    switch (now.code) {
      case Code::kJump:
        as_.jmp(target(now));
        break;
      case Code::kJumpIfBetween:
        as_.j(test_between(now), target(now));
        break;
      case Code::kJumpUnlessBetween:
        as_.j(x86::negateCond(test_between(now)), target(now));
        break;
      case Code::kPut:
        write_put(now);
        break;
      case Code::kPutAt:
        as_.mov(ecx, now.argument);
        call_with_host(put_at, now);
        break;
      case Code::kMark:
        as_.mov(rax, kHostPointer);
        as_.or_(x86::dword_ptr(rax, offsetof(Host, marks)), now.argument);
        break;
      case Code::kPay:
        as_.mov(rax, now.argument);
        as_.add(kFeeRegister, rax);
        break;
      default:
        write_value(now);
        keep_result(now.result);
    }
  }

  void write_put(const Instruction& now) {
    if (is_constant(now.a)) {
      as_.mov(cell_place(now.argument), static_cast<std::int16_t>(now.a.constant));
    } else {
      as_.mov(cell_place(now.argument), held(now.a, eax).r16());
    }
  }

  CondCode test_between(const Instruction& now) {
    const Int low = now.b.constant;
    const Int high = now.c.constant;
    const x86::Gpd value = held(now.a, eax);
    if (low == high || low == -kLargestInt) {
      as_.cmp(value, high);
      return low == high ? CondCode::kEqual : CondCode::kSignedLE;
    }
    if (high == kLargestInt) {
      as_.cmp(value, low);
      return CondCode::kSignedGE;
    }
    as_.lea(eax, x86::ptr(value.r64(), -low));
    as_.cmp(eax, static_cast<Int>(std::int64_t{high} - low));
    return CondCode::kUnsignedLE;
  }

  void write_value(const Instruction& now) {
    // clang-format off
    switch (now.code) {
      case Code::kSum: return write_binary(x86::Inst::kIdAdd, now);
      case Code::kDifference: return write_binary(x86::Inst::kIdSub, now);
      case Code::kProduct: return write_binary(x86::Inst::kIdImul, now);
      case Code::kWrap: return write_wrap(now);
      case Code::kCompute: return write_compute(now);
      case Code::kWithin: return write_within(now);
      case Code::kBetween: as_.set(test_between(now), x86::al); as_.movzx(eax, x86::al); return;
      case Code::kFetch: return write_fetch(now);
      case Code::kAngle: return call_with_host(angle_to, now);
      case Code::kDistance: return call_with_host(distance_to, now);
      case Code::kDraw: return call_with_host(random_up_to, now);
      default: return load(eax, now.a);
    }
    // clang-format on
  }

  void write_binary(asmjit::InstId id, const Instruction& now) {
    load(eax, now.a);
    if (is_constant(now.b)) {
      as_.emit(id, eax, now.b.constant);
    } else {
      as_.emit(id, eax, held(now.b, ecx));
    }
  }

  void write_wrap(const Instruction& now) {
    const Detour general = detour(Op::kStore, {}, now.a);
    load(eax, now.a);
    leave_if_beyond(eax, kLargestStored, general);
    as_.bind(general.back);
  }

  void write_within(const Instruction& now) {
    as_.mov(edi, static_cast<int>(now.op));
    load(esi, now.a);
    load(edx, now.b);
    load(ecx, now.c);
    call(compare_within_wide);
  }

  void write_fetch(const Instruction& now) {
    const Label in_range = as_.newLabel();
    load(eax, now.a);
    as_.lea(edx, x86::ptr(rax, -1));
    as_.cmp(edx, kCells);
    as_.jb(in_range);
    as_.mov(edi, eax);
    call(cell_at);
    as_.mov(eax, eax);
    as_.bind(in_range);
    as_.movsx(eax, x86::word_ptr(kMemoryRegister, rax, 1));
  }

  void write_compute(const Instruction& now) {
    switch (now.op) {
      case Op::kSgn:
        load(eax, now.a);
        as_.cdq();
        as_.neg(eax);
        as_.adc(edx, edx);
        as_.mov(eax, edx);
        break;
      case Op::kAbs:
        load(eax, now.a);
        as_.cdq();
        as_.xor_(eax, edx);
        as_.sub(eax, edx);
        break;
      case Op::kFloor:
        write_extreme(CondCode::kSignedLT, now);
        break;
      case Op::kAdd:
      case Op::kSub:
      case Op::kMult:
      case Op::kDiv:
      case Op::kMod:
      case Op::kCeil: {
        const Detour general = detour(now.op, now.a, now.b);
        write_usual_case(now, general);
        as_.bind(general.back);
        break;
      }
      default:
        call_compute(now.op, now.a, now.b);
    }
  }

  void write_extreme(CondCode takes_b, const Instruction& now) {
    load(eax, now.a);
    const x86::Gpd b = held(now.b, ecx);
    as_.cmp(eax, b);
    as_.cmov(takes_b, eax, b);
  }

  // Operands that are small, and divisors that are not 0.
  void write_usual_case(const Instruction& now, const Detour& general) {
    if (now.op == Op::kCeil) {
      write_extreme(CondCode::kSignedGT, now);
      return leave_if_beyond(eax, kExactInFloat, general);
    }
    load(eax, now.a);
    const x86::Gpd b = held(now.b, ecx);
    if (now.op == Op::kMult) {
      as_.imul(eax, b);
      as_.jo(general.start);
      leave_if_beyond(eax, kSaturation / 2, general);
    } else if (now.op == Op::kAdd || now.op == Op::kSub) {
      leave_if_beyond(eax, kExactInFloat, general);
      leave_if_beyond(b, kExactInFloat, general);
      as_.emit(now.op == Op::kAdd ? x86::Inst::kIdAdd : x86::Inst::kIdSub, eax, b);
    } else {
      as_.test(b, b);
      as_.jz(general.start);
      write_division(now.op, b);
    }
  }

  void write_division(Op op, const x86::Gpd& divisor) {
    if (op == Op::kMod) {
      as_.cdq();
      as_.idiv(edx, eax, divisor);
      as_.mov(eax, edx);
      return;
    }
    // The conversion back rounds halves to even, as `div` does.
    as_.movd(x86::xmm0, eax);
    as_.movd(x86::xmm1, divisor);
    as_.cvtdq2pd(x86::xmm0, x86::xmm0);
    as_.cvtdq2pd(x86::xmm1, x86::xmm1);
    as_.divsd(x86::xmm0, x86::xmm1);
    as_.cvtsd2si(eax, x86::xmm0);
  }

  x86::Assembler as_;
  std::vector<Label> targets_;  // by instruction, for those that are jumped to
  std::vector<Detour> detours_;
  bool failed_ = false;
};

}  // namespace

bool assemble_x86(const Program& program, asmjit::CodeHolder& raw) {
  return X86Writer(raw).write(program);
}

}  // namespace palestra::darwinbots::dna
