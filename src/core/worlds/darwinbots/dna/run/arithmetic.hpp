#pragma once

#include <cstdint>

#include "core/base/random.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"
#include "core/worlds/darwinbots/dna/token.hpp"

// What each operator computes. Every way of running DNA comes back to these functions.
namespace palestra::darwinbots::dna {

// A value on the integer stack. The most negative one never occurs.
using Int = std::int32_t;

inline constexpr Int kLargestInt = 2'147'483'647;
inline constexpr Int kSaturation = 2'000'000'000;
// Single precision, through which several operators pass, holds every integer up to here.
inline constexpr Int kExactInFloat = 1 << 24;
inline constexpr Int kLargestStored = 32000;
// Each stack's depth. One more push discards the oldest entry.
inline constexpr int kStackRoom = 101;

// The cell that an address names: -7, 7 and 1007 are all cell 7, and 0 is cell 1000.
constexpr int cell_at(Int address) {
  const int cell = (address < 0 ? -address : address) % kCells;
  return cell == 0 ? kCells : cell;
}

// Stored values wrap, and are not clamped: 32001 becomes 1, and 64000 becomes 32000.
constexpr Int wrapped(std::int64_t value) {
  if (value >= -kLargestStored && value <= kLargestStored) return static_cast<Int>(value);
  const auto rest = static_cast<Int>(value % kLargestStored);
  return rest != 0 ? rest : value < 0 ? -kLargestStored : kLargestStored;
}

// The tie mark that a two-operand store to this cell raises, as a bit; mostly none.
constexpr unsigned mark_of(int cell) {
  return cell >= cell::kTieang1 && cell <= cell::kTielen4 ? 1U << (cell - cell::kTieang1) : 0;
}

// DarwinBots quirk: given address 0, these stores leave their value on the stack, where one expects
// it to be popped.
constexpr bool keeps_value_at_zero(Op op) {
  return op == Op::kStore || (op >= Op::kAddStore && op <= Op::kMultStore);
}

// All that a run knows of its bot and its world.
struct Host {
  std::int16_t* memory = nullptr;
  float x = 0, y = 0;
  float scale_x = 1, scale_y = 1;  // world units to one unit of DNA's coordinates
  Random* random = nullptr;
  unsigned marks = 0;
};

// The result of `a b op` or of `a op`, for an operator that depends on its operands alone. A
// comparison gives 0 or 1. A store gives the new content of a cell that held `a`.
Int compute(Op op, Int a, Int b = 0);

// `a b percent ~=` or `a b percent !~=`.
bool compare_within(Op op, Int a, Int b, Int percent);

// `x y angle`, `x y dist` and `n rnd`.
Int angle_to(const Host& host, Int x, Int y);
Int distance_to(const Host& host, Int x, Int y);
Int random_up_to(const Host& host, Int n);

// The plain twin of angle_to, for an offset whose y grows upwards.
Int units_of_offset(float dx, float dy);

// The outcome of `n rnd` for a uniform draw `u` from [0, 1).
Int scaled_draw(Int n, double u);

}  // namespace palestra::darwinbots::dna
