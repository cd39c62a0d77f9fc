#pragma once

#include <cstddef>
#include <vector>

#include "core/worlds/life/sliced_board.hpp"

namespace palestra::life {

// A SlicedBoard that stops working once it repeats itself. It compares each generation with an
// earlier one, which is renewed ever less often; after a match it records the censuses of one
// period and then only replays them. The comparison is of every cell, so no answer changes.
class SkippingBoard final : public Board {
 public:
  // `age` is the generations that the board has already run, which only says how long to watch.
  explicit SkippingBoard(SlicedBoard board, std::size_t age = 0);

  void step() override;
  void remove(int colour) override;
  Census census() const override;
  Cells cells() const override;
  void save(Encoder& snapshot) const override;

  // The generations after which the board repeats, or 0 until it has been seen to.
  std::size_t period() const { return period_; }

 private:
  void watch();
  bool matches_earlier();
  void catch_up() const;

  // Only catch_up changes these in a const call, and no answer depends on when.
  mutable SlicedBoard board_;
  mutable std::size_t board_phase_ = 0;

  Words earlier_;
  std::size_t age_, earlier_age_;
  std::size_t last_difference_ = 0;

  std::size_t period_ = 0, phase_ = 0;
  std::vector<Census> censuses_;  // by phase
};

}  // namespace palestra::life
