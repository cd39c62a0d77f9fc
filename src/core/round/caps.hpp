#pragma once

#include <array>
#include <cstdint>

namespace palestra {

using DuelCounts = std::array<std::int64_t, 2>;

// How many each side of a duel loses to duel_population_cap.
DuelCounts duel_losses(DuelCounts counts, std::int64_t cap);

// The round limit of a duel, which stretches while the trailer is catching up.
class DuelClock {
 public:
  explicit DuelClock(std::int64_t cap) : limit_(cap) {}

  // To be told of every census.
  void observe(std::int64_t cycle, DuelCounts counts);
  std::int64_t limit() const { return limit_; }

  static void fields(auto& self, auto& code) {
    code(self.limit_, self.baseline_, self.has_baseline_);
  }

 private:
  std::int64_t limit_;
  DuelCounts baseline_{};
  bool has_baseline_ = false;
};

}  // namespace palestra
