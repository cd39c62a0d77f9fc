#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace palestra::darwinbots::dna {

// The kinds of token. Each but the last has a price, and mutation moves tokens between them.
enum class Kind : std::uint8_t {
  kNumber,
  kRead,
  kBasic,
  kAdvanced,
  kBitwise,
  kComparison,
  kLogic,
  kStore,
  kFlow,
  kEnd,
};
inline constexpr int kPricedKinds = 9;

// Every token of the language, kind by kind. Mutation depends on the order within a kind.
// clang-format off
enum class Op : std::uint8_t {
  kNumber,
  kRead,
  kAdd, kSub, kMult, kDiv, kRnd, kFetch, kMod, kSgn, kAbs, kDup, kDrop, kClear, kSwap, kOver,
  kAngle, kDist, kCeil, kFloor, kSqr, kPow, kPyth, kAngleCmp, kRoot, kLogx, kSin, kCos,
  kDebugInt, kDebugBool,
  kBitNot, kBitAnd, kBitOr, kBitXor, kPlusOne, kMinusOne, kNegate, kShiftLeft, kShiftRight,
  kLess, kGreater, kEqual, kNotEqual, kNear, kNotNear, kWithin, kNotWithin, kAtLeast, kAtMost,
  kAnd, kOr, kXor, kNot, kTrue, kFalse, kDropBool, kClearBool, kDupBool, kSwapBool, kOverBool,
  kStore, kInc, kDec, kAddStore, kSubStore, kMultStore, kDivStore, kCeilStore, kFloorStore,
  kRndStore, kSgnStore, kAbsStore, kSqrStore, kNegStore,
  kCond, kStart, kElse, kStop,
  kEnd,
};
// clang-format on
inline constexpr int kOps = static_cast<int>(Op::kEnd) + 1;

constexpr Op first_of(Kind kind) {
  constexpr Op kFirst[] = {Op::kNumber, Op::kRead, Op::kAdd,   Op::kAngle, Op::kBitNot,
                           Op::kLess,   Op::kAnd,  Op::kStore, Op::kCond,  Op::kEnd};
  return kFirst[static_cast<int>(kind)];
}

constexpr Kind kind_of(Op op) {
  int kind = kPricedKinds;
  while (op < first_of(static_cast<Kind>(kind))) --kind;
  return static_cast<Kind>(kind);
}

constexpr bool is_store(Op op) { return op >= Op::kStore && op < Op::kCond; }
constexpr bool is_flow(Op op) { return op >= Op::kCond && op < Op::kEnd; }
constexpr bool is_comparison(Op op) { return op >= Op::kLess && op < Op::kAnd; }

// Whether a token opens a gene, given the nearest flow token before it (`stop` if there is none).
constexpr bool begins_gene(Op op, Op last_flow) {
  return op == Op::kCond || ((op == Op::kStart || op == Op::kElse) && last_flow != Op::kCond);
}

// How many integers a token takes and leaves when it runs on a stack that is deep enough. `clear`
// takes them all.
struct StackUse {
  int pops, pushes;
};
StackUse stack_use(Op op);

struct Token {
  Op op = Op::kNumber;
  std::int16_t value = 0;  // of a number, or the address of a read as written; otherwise 0

  static void fields(auto& self, auto& code) { code(self.op, self.value); }
  static constexpr Token number(int n) { return {Op::kNumber, static_cast<std::int16_t>(n)}; }
  static constexpr Token read(int address) {
    return {Op::kRead, static_cast<std::int16_t>(address)};
  }

  constexpr bool has_value() const { return op <= Op::kRead; }
  bool operator==(const Token&) const = default;
};
using Tokens = std::vector<Token>;

// The operator that a word names, in either case.
std::optional<Op> find_operator(std::string_view word);

// Every operator's name, aliases too.
std::vector<std::string> operator_names();

// A word that loads as this token: "add", "-7", "*505".
std::string spelling(Token token);

}  // namespace palestra::darwinbots::dna
