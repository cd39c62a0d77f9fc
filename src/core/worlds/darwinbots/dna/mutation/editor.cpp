#include "core/worlds/darwinbots/dna/mutation/editor.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/base/maths.hpp"

namespace palestra::darwinbots::dna {
namespace {

// The commands of a kind that mutation can make: all but the two debug ones.
int command_count(Kind kind) {
  const Op beyond = kind == Kind::kAdvanced
                        ? Op::kDebugInt
                        : first_of(static_cast<Kind>(static_cast<int>(kind) + 1));
  return static_cast<int>(beyond) - static_cast<int>(first_of(kind));
}

// Commands are numbered from 1 within their kind.
Token command(Kind kind, int number) {
  return {static_cast<Op>(static_cast<int>(first_of(kind)) + number - 1)};
}

int number_of(Token token) {
  if (token.has_value()) return token.value;
  return static_cast<int>(token.op) - static_cast<int>(first_of(kind_of(token.op))) + 1;
}

std::int16_t whole_normal(double mean, double deviation, Random& random) {
  return static_cast<std::int16_t>(maths::round_even(limited_normal(mean, deviation, random)));
}

}  // namespace

double limited_normal(double mean, double deviation, Random& random) {
  constexpr double kLimit = 32000;
  const double offset = deviation == 0 ? 0 : deviation * random.normal();
  return std::clamp(std::clamp(mean, -kLimit, kLimit) + offset, -kLimit, kLimit);
}

Token with_kind(Token token, Kind kind) {
  const int number = number_of(token);
  if (kind == Kind::kNumber) return Token::number(number);
  if (kind == Kind::kRead) return Token::read(number);
  return command(kind, number == 0 ? 1 : (std::abs(number) - 1) % command_count(kind) + 1);
}

void Editor::change(int position, int count, double value_share) {
  for (const int end = std::min(position + count, length_); position < end; ++position, ++count_) {
    Token& token = *at(position);
    if (random_.chance(value_share / 100)) {
      token = with_other_value(token);
    } else {
      const int kind = static_cast<int>(kind_of(token.op)) + random_.between(1, kPricedKinds - 1);
      token = with_kind(token, static_cast<Kind>(kind % kPricedKinds));
    }
  }
}

void Editor::change_to_sysvar(int position) {
  const auto token = at(position);
  const bool feeds_store =
      position < length_ - 3 && token[1].op == Op::kNumber && token[2].op == Op::kStore;
  const int target = feeds_store ? token[1].value : 0;
  ++count_;
  if (target == cell::kShoot) {
    *token = Token::number(value_or_sysvar({-1, -2, -3, -4, -6, -8}));
  } else if (target == cell::kFocuseye) {
    *token = Token::number(random_.between(-4, 4));
  } else if (target == cell::kTieloc) {
    *token = Token::number(value_or_sysvar({-1, -3, -4, -6}));
  } else if (position < length_ - 2 && random_.below(3) == 0) {
    token[0] = Token::number(random_sysvar(&Sysvar::command));
    token[1] = {Op::kStore};
    ++count_;
  } else if (random_.below(5) == 0) {
    const int address = random_sysvar(nullptr);
    *token = Token::number(address + kCells * random_.between(0, 31));
  } else {
    *token = Token::read(random_sysvar(&Sysvar::sense));
  }
}

bool Editor::insert(int after, int count) {
  if (length_ + count > kLongestDna) return false;
  Tokens fresh(count);
  for (Token& token : fresh) token = random_token();
  tokens_.insert(at(after + 1), fresh.begin(), fresh.end());
  length_ += count;
  count_ += 2 * count;  // as in the original, which counts the kind and the value
  return true;
}

void Editor::reverse(int centre, int count) {
  const int half = std::min({count / 2, centre - 1, length_ - 1 - centre});
  if (half <= 0) return;
  const auto first = at(centre - half);
  std::reverse(first, first + 2 * half + 1);
  ++count_;
}

void Editor::translocate(int centre, int count) {
  const int half = reach(centre, count);
  const int size = 2 * half + 1;
  if (half == 0 || length_ - size - 2 < 1) return;
  const int to = random_.between(1, length_ - size - 2) + 1;
  const int from = centre - half;
  const auto origin = at(0);
  if (to < from) {
    std::rotate(origin + to, origin + from, origin + from + size);
  } else {
    std::rotate(origin + from, origin + from + size, origin + to + size);
  }
  ++count_;
}

void Editor::amplify(int centre, int count) {
  const int half = reach(centre, count);
  const int size = 2 * half + 1;
  if (half == 0 || length_ + size > kLongestDna) return;
  const auto first = at(centre - half);
  const Tokens copy(first, first + size);
  tokens_.insert(at(random_.between(1, length_ - 2) + 1), copy.begin(), copy.end());
  length_ += size;
  ++count_;
}

bool Editor::erase(int position, int count) {
  count = std::min(count, length_ - position);
  if (count <= 0) return false;
  const auto first = at(position);
  tokens_.erase(first, first + count);
  length_ -= count;
  ++count_;
  return true;
}

Mutations Editor::finish() && {
  if (tokens_.empty()) return {count_};
  // What follows the first `end` gives way, so that the DNA can still be written as a file.
  if (std::ssize(tokens_) > kLongestDna + 1) tokens_.resize(length_ + 1);
  return {count_, Genome(std::move(tokens_))};
}

Tokens::iterator Editor::at(int position) {
  if (tokens_.empty()) tokens_ = genome_.stored();
  return tokens_.begin() + position;
}

// How far a stretch to be moved or copied reaches to each side; 0 if it would leave the code.
int Editor::reach(int centre, int count) const {
  const int half = (std::max(1, count % length_) - 1) / 2;
  return centre - half >= 1 && centre + half < length_ ? half : 0;
}

Token Editor::with_other_value(Token token) {
  const Kind kind = kind_of(token.op);
  const int size = std::abs(token.value);
  for (Token other = token;;) {
    if (token.has_value()) {
      const double deviation = size > 1000 ? size / 10.0 : random_.coin() ? 94 : 7;
      other.value = whole_normal(token.value, deviation, random_);
    } else {
      other = command(kind, random_.between(1, command_count(kind)));
    }
    if (other != token) return other;
  }
}

Token Editor::random_token() {
  const auto kind = static_cast<Kind>(random_.below(kPricedKinds));
  if (kind > Kind::kRead) return command(kind, random_.between(1, command_count(kind)));
  return with_other_value({first_of(kind), whole_normal(0, 500, random_)});
}

// Uniform over the names that have a role, or over all of them.
int Editor::random_sysvar(bool Sysvar::*role) {
  for (;;) {
    const Sysvar& sysvar = sysvars()[random_.below(sysvars().size())];
    if (role == nullptr || sysvar.*role) return sysvar.address;
  }
}

int Editor::value_or_sysvar(std::initializer_list<int> values) {
  const std::size_t pick = random_.below(values.size() + 1);
  return pick < values.size() ? values.begin()[pick] : random_sysvar(nullptr);
}

}  // namespace palestra::darwinbots::dna
