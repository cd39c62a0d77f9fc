#include "core/weighted_rules/chooser.hpp"

#include <bit>
#include <limits>

namespace palestra::rules {
namespace {

// For each LaneSet, its size and then its lanes, in four bits each.
constexpr auto kMembers = [] {
  std::array<std::uint64_t, 1 << kLanes> table{};
  for (LaneSet set = 1; set < table.size(); ++set) {
    const std::uint64_t rest = table[set & (set - 1)];
    table[set] = (rest >> 4 << 8) + (std::countr_zero(set) << 4) + (rest & 15) + 1;
  }
  return table;
}();

int size_of(LaneSet set) { return static_cast<int>(kMembers[set] & 15); }
int member_of(LaneSet set, int position) {
  return static_cast<int>(kMembers[set] >> 4 * (position + 1) & 15);
}

// Raises `best` to the highest score in those lanes.
void note_best(Pair& best, const Register& scores, LaneSet lanes) {
  static constexpr double kInfinity = std::numeric_limits<double>::infinity();
  static constexpr Pair kCeilings[] = {{-kInfinity, -kInfinity},
                                       {kInfinity, -kInfinity},
                                       {-kInfinity, kInfinity},
                                       {kInfinity, kInfinity}};
#pragma GCC unroll 8
  for (int lane = 0; lane < kLanes; lane += 2) {
    const Pair ceiling = kCeilings[lanes >> lane & 3], score = scores.pair(lane);
    const Pair counted = score < ceiling ? score : ceiling;
    best = counted > best ? counted : best;
  }
}

}  // namespace

Chooser::Chooser(const Strategy& strategy, const RoundSetup& setup)
    : strategy_(&strategy),
      plain_(setup.plain || setup.probed),
      probed_(setup.probed),
      registers_(strategy.program.make_registers()),
      decision_{strategy.question} {
  if (!plain_) return;
  const int count = static_cast<int>(strategy.question->features.size());
  const std::vector<int> mentions = strategy.policy.mentions(count);
  for (int feature = 0; feature < count; ++feature) {
    if (probed_ || mentions[feature] > 0) wanted_.push_back(feature);
  }
}

void Chooser::rate_plainly(Batch& batch) {
  batch.ratings.forbidden = 0;
  Decision::Option option;
  option.features.resize(strategy_->question->features.size());
  for (int lane = 0; lane < kLanes; ++lane) {
    if ((batch.legal >> lane & 1) == 0) continue;
    option.number = static_cast<int>(batch_count_) * kLanes + lane;
    for (const int feature : wanted_) option.features[feature] = registers_[feature][lane];
    option.rating = rate(strategy_->policy, option.features, probed_ ? &option.account : nullptr);
    batch.ratings.scores.set(lane, option.rating.score);
    batch.ratings.forbidden |= LaneSet{option.rating.forbidden} << lane;
    if (probed_) decision_.options.push_back(option);
  }
}

int Chooser::pick(Random& random) {
  const std::span batches(batches_.data(), batch_count_);
  const auto has_finalists = [](const Batch& batch) { return batch.finalists != 0; };
  if (strategy_->question->compulsory &&
      std::none_of(batches.begin(), batches.end(), has_finalists)) {
    for (Batch& batch : batches) batch.finalists = batch.legal;
  }

  const double noise = strategy_->policy.noise;
  decision_.shuffled = noise > 0 && random.chance(noise);
  if (!decision_.shuffled) {
    Pair best = Pair{} - std::numeric_limits<double>::infinity();
    for (const Batch& batch : batches) note_best(best, batch.ratings.scores, batch.finalists);
    const double top = std::max(best[0], best[1]);
    for (Batch& batch : batches) {
      batch.finalists &= batch.ratings.scores.lanes_where([&](Pair score) { return score >= top; });
    }
  }

  int count = 0;
  for (const Batch& batch : batches) count += size_of(batch.finalists);
  if (count == 0) return decision_.chosen = kNoOption;
  int position = static_cast<int>(random.below(count)), batch = 0;
  while (position >= size_of(batches[batch].finalists))
    position -= size_of(batches[batch++].finalists);
  return decision_.chosen = batch * kLanes + member_of(batches[batch].finalists, position);
}

}  // namespace palestra::rules
