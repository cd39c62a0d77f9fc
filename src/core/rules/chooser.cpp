#include "core/rules/chooser.hpp"

#include <limits>
#include <numeric>

namespace palestra::rules {

Chooser::Chooser(const Strategy& strategy, const RoundSetup& setup)
    : strategy_(&strategy),
      plain_(setup.plain || setup.probed),
      probed_(setup.probed),
      wanted_(strategy.used),
      registers_(strategy.program.make_registers()),
      decision_{strategy.question} {
  if (!probed_) return;
  wanted_.resize(strategy.question->features.size());
  std::iota(wanted_.begin(), wanted_.end(), 0);
}

void Chooser::make_room(int count) {
  ratings_.resize(count + kLanes);
  finalists_.resize(count + kLanes);
}

int Chooser::pick(int count, Random& random) {
  const double noise = strategy_->policy.noise;
  const bool shuffled = decision_.shuffled = noise > 0 && random.chance(noise);
  const Rating* ratings = ratings_.data();
  int* finalists = finalists_.data();

  int allowed = 0;
  for (int i = 0; i < count; ++i) {
    finalists[allowed] = i;
    allowed += !ratings[i].forbidden;
  }
  if (allowed == 0 && strategy_->question->compulsory) {
    allowed = count;
    std::iota(finalists, finalists + count, 0);
  }
  if (allowed == 0) return kNoOption;
  if (shuffled) return finalists[random.below(allowed)];

  double best = -std::numeric_limits<double>::infinity();
  for (int i = 0; i < allowed; ++i) best = std::max(best, ratings[finalists[i]].score);
  int level = 0;
  for (int i = 0; i < allowed; ++i) {
    const int option = finalists[i];
    finalists[level] = option;
    level += ratings[option].score >= best;
  }
  return finalists[random.below(level)];
}

}  // namespace palestra::rules
