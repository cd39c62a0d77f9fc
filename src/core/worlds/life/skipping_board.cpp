#include "core/worlds/life/skipping_board.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

namespace palestra::life {
namespace {

// The earlier generation is kept for this many more and an eighth of the board's age, so short
// periods are found soon after they start and long ones in the end.
constexpr std::size_t kShortestWatch = 32;
// Longer periods are not looked for, which bounds the memory that their censuses take.
constexpr std::size_t kLongestPeriod = 1 << 16;

}  // namespace

SkippingBoard::SkippingBoard(SlicedBoard board, std::size_t age)
    : board_(std::move(board)), earlier_(board_.words()), age_(age), earlier_age_(age) {}

void SkippingBoard::step() {
  if (period_ == 0) {
    board_.step();
    return watch();
  }
  if (++phase_ == period_) phase_ = 0;
  if (phase_ == censuses_.size()) {
    catch_up();
    censuses_.push_back(board_.census());
  }
  assert(phase_ < censuses_.size() && censuses_.size() <= period_);
}

void SkippingBoard::watch() {
  const std::size_t since = ++age_ - earlier_age_;
  if (matches_earlier()) {
    period_ = since;
    phase_ = board_phase_ = 0;
    censuses_ = {board_.census()};
  } else if (since >= std::min(kShortestWatch + age_ / 8, kLongestPeriod)) {
    earlier_ = board_.words();
    earlier_age_ = age_;
  }
}

// Starts where the last comparison failed, which is mostly where this one will.
bool SkippingBoard::matches_earlier() {
  constexpr std::size_t kBlock = 64;
  const Words& words = board_.words();
  const std::size_t first = last_difference_;
  do {
    const std::size_t at = last_difference_, length = std::min(kBlock, words.size() - at);
    if (std::memcmp(&words[at], &earlier_[at], length * sizeof(Word)) != 0) return false;
    last_difference_ = at + length == words.size() ? 0 : at + length;
  } while (last_difference_ != first);
  return true;
}

void SkippingBoard::catch_up() const {
  for (; board_phase_ != phase_; board_phase_ = (board_phase_ + 1) % period_) board_.step();
}

void SkippingBoard::remove(int colour) {
  catch_up();
  board_.remove(colour);
  period_ = 0;
  earlier_ = board_.words();
  earlier_age_ = age_;
}

Census SkippingBoard::census() const { return period_ == 0 ? board_.census() : censuses_[phase_]; }

Cells SkippingBoard::cells() const {
  catch_up();
  assert(board_.census() == census());
  return board_.cells();
}

void SkippingBoard::save(Encoder& snapshot) const {
  catch_up();
  board_.save(snapshot);
}

}  // namespace palestra::life
