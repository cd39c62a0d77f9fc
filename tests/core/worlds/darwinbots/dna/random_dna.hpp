#pragma once

#include <initializer_list>

#include "core/base/random.hpp"
#include "core/worlds/darwinbots/dna/genome.hpp"

namespace palestra::darwinbots::dna {

// Writes DNA that is anything from well-formed genes to noise, over few enough cells that stores
// and reads meet, and with numbers at the edges of each operator's cases.
class RandomDna {
 public:
  static constexpr int kBusyCells[] = {1, 2, 7, 50, 51, 52, 341, 480, 487, 1000};

  explicit RandomDna(std::uint64_t seed)
      : random_(seed), noise_(pick({0, 0, 2, 10, 40, 100}) / 100.0) {}

  Genome genome() {
    tokens_ = {Token{}};
    for (int genes = random_.between(1, 6); genes > 0; --genes) gene();
    tokens_.push_back({Op::kEnd});
    return Genome(tokens_);
  }

  std::int16_t number() {
    if (random_.chance(0.6)) return random_.between(-2, 3);
    if (random_.coin()) return random_.between(-32767, 32767) / pick({1, 30, 1000});
    return pick({50, 341, 1000, 4096, 4097, 16384, 31999, 32000, -32000, 32001, 32767, -32767});
  }

 private:
  using enum Op;

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random_.below(choices.size())];
  }

  Op any(Op first, Op last) {
    return static_cast<Op>(random_.between(static_cast<int>(first), static_cast<int>(last)));
  }

  int cell() { return kBusyCells[random_.below(std::size(kBusyCells))]; }

  void put(Token token) {
    if (random_.chance(noise_)) {
      token = random_.chance(0.3) ? Token::read(cell()) : Token{any(kNumber, kStop)};
      if (token.op == kNumber) token.value = number();
    }
    tokens_.push_back(token);
  }

  void put(std::initializer_list<Op> ops) {
    for (const Op op : ops) put(Token{op});
  }

  void value(int depth) {
    if (depth == 0 || random_.chance(0.2)) {
      return put(random_.chance(0.6) ? Token::read(cell()) : Token::number(number()));
    }
    const Op op = random_.coin() ? any(kAdd, kShiftRight)
                                 : pick({kAdd, kSub, kMult, kMult, kSgn, kAbs, kFloor, kCeil, kSqr,
                                         kNegate, kPlusOne, kMinusOne, kDiv, kMod});
    const bool twice = stack_use(op).pops == 2 && random_.chance(0.15);
    for (int n = twice ? 1 : stack_use(op).pops; n > 0; --n) value(depth - 1);
    if (twice) put({kDup});
    put({op});
  }

  // A factor of 0 or 1, spelt in arithmetic.
  void flag() {
    value(2);
    put({kSgn});
    switch (random_.below(5)) {
      case 0:
        return put({kAbs});
      case 1:
        return put({kAbs, kMinusOne, kNegate});
      case 2:
        return put({kNumber, kFloor});
      case 3:
        return put({kDup, kDiv});
      default:
        return put({kSqr});
    }
  }

  void condition() {
    const Op op = any(kLess, kAtMost);
    for (int n = stack_use(op).pops; n > 0; --n) value(random_.between(0, 3));
    put({op});
    if (random_.coin()) put({random_.coin() ? any(kAnd, kNot) : any(kAnd, kOverBool)});
  }

  void store() {
    const Op op = random_.coin() ? kStore : any(kStore, kNegStore);
    if (stack_use(op).pops == 2 && random_.chance(0.9)) value(random_.between(0, 4));
    if (random_.chance(0.15)) {
      value(2);
    } else {
      put(Token::number(cell()));
    }
    while (random_.chance(0.3)) {
      flag();
      put({kMult});
    }
    put({op});
  }

  // Enough entries to fill a stack, and perhaps to empty it again.
  void flood() {
    const bool integers = random_.coin();
    for (int n = random_.between(95, 105); n > 0; --n) {
      tokens_.push_back(integers ? Token::number(n) : Token{pick({kTrue, kDupBool})});
    }
    tokens_.insert(tokens_.end(), pick({0, 99, 100, 101}), {integers ? kAdd : kDropBool});
  }

  void gene() {
    if (random_.chance(0.7)) {
      put({kCond});
      while (random_.chance(0.55)) condition();
    }
    put({random_.chance(0.85) ? kStart : kElse});
    while (random_.chance(0.85)) {
      if (random_.chance(0.25)) condition();
      if (random_.chance(0.01)) flood();
      store();
    }
    if (random_.chance(0.8)) put({kStop});
  }

  Random random_;
  double noise_;  // the share of tokens replaced by any other
  Tokens tokens_;
};

}  // namespace palestra::darwinbots::dna
