#include "core/round/caps.hpp"

#include <algorithm>

namespace palestra {
namespace {

constexpr std::int64_t kStretchPeriod = 1000;
constexpr std::int64_t kFewestToStretch = 11;

// round(numerator / denominator), halves to even; both are positive or 0.
std::int64_t rounded_ratio(std::int64_t numerator, std::int64_t denominator) {
  const std::int64_t whole = numerator / denominator, twice_rest = 2 * (numerator % denominator);
  return whole + (twice_rest > denominator || (twice_rest == denominator && whole % 2 == 1));
}

}  // namespace

DuelCounts duel_losses(DuelCounts counts, std::int64_t cap) {
  const std::int64_t larger = std::max(counts[0], counts[1]);
  if (cap == 0 || larger <= cap) return {0, 0};
  // Bots depend on the "+ 1": the smaller side always loses one, even its last.
  for (std::int64_t& count : counts) {
    count = std::min(count, rounded_ratio((larger - cap) * count, larger) + 1);
  }
  return counts;
}

void DuelClock::observe(std::int64_t cycle, DuelCounts counts) {
  if (!has_baseline_) baseline_ = counts;
  has_baseline_ = true;
  if (cycle % kStretchPeriod != 0) return;
  const int leader = counts[0] > counts[1] ? 0 : 1, trailer = 1 - leader;
  const std::int64_t lead = counts[leader] - counts[trailer];
  const bool gaining = counts[trailer] - baseline_[trailer] > counts[leader] - baseline_[leader];
  if (lead > 0 && gaining && counts[trailer] >= kFewestToStretch) {
    limit_ = rounded_ratio(limit_ * counts[leader] + kStretchPeriod * lead, counts[leader]);
  }
  baseline_ = counts;
}

}  // namespace palestra
