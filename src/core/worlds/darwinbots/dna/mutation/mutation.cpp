#include "core/worlds/darwinbots/dna/mutation/mutation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/maths.hpp"
#include "core/worlds/darwinbots/dna/mutation/editor.hpp"

namespace palestra::darwinbots::dna {
namespace {

using enum Mutator;
using Row = MutationRates::Row;

// In the order of Mutator: about the most tokens that each may touch at once, which puts a floor
// under its rate. The rate change has none.
constexpr double kWorkLimits[kMutators] = {12000, 0,     12000, 750, 150, 150,
                                           3150,  10800, 36000, 75,  75};

// The rates of the operators that work in life are per this many cycles.
constexpr double kPointCycles = 1000;
constexpr double kRateChangeCycles = 100;

// One bot's mutations at one moment.
class Mutagen {
 public:
  Mutagen(const Genome& genome, MutationRates& rates, const MutationRules& rules, Random& random)
      : editor_(genome, random), rates_(rates), rules_(rules), random_(random) {}

  Mutations finish() && { return std::move(editor_).finish(); }

  void run_birth_operators() {
    if (ready(kCopyError)) copy_errors();
    if (rules_.extra && ready(kSysvarCopyError)) sysvar_copy_errors();
    if (ready(kInsertion)) insertions();
    if (ready(kReversal)) reversals();
    if (rules_.extra && ready(kTranslocation)) translocations();
    if (rules_.extra && ready(kAmplification)) amplifications();
    if (ready(kMajorDeletion)) deletions(kMajorDeletion);
    if (ready(kMinorDeletion)) deletions(kMinorDeletion);
  }

  void run_life_operators(std::int64_t age) {
    if (age > 0 && ready(kPoint)) points();
    if (!rules_.drift && rates_[kRateChange].rate > 0) change_a_rate();
    if (age > 0 && rules_.extra && ready(kSysvarPoint)) sysvar_points();
  }

  void drift_at_birth() {
    for (int i = 0; i < kMutators; ++i) {
      const auto mutator = static_cast<Mutator>(i);
      if (mutator != kPoint && mutator != kSysvarPoint) drift(rates_[mutator]);
    }
    drift_share(rates_.copy_error_share);
  }

  void drift_in_life() {
    drift(rates_[kPoint]);
    drift(rates_[kSysvarPoint]);
    drift_share(rates_.point_share);
  }

 private:
  const Row& sizes_of(Mutator mutator) const {
    return rates_[mutator == kSysvarPoint       ? kPoint
                  : mutator == kSysvarCopyError ? kCopyError
                                                : mutator];
  }

  // Whether an operator is on. As in the original, a rate raised to its floor is inherited.
  bool ready(Mutator mutator) {
    float& rate = rates_[mutator].rate;
    if (rate <= 0) return false;
    const Row& sizes = sizes_of(mutator);
    const double size = mutator >= kMajorDeletion ? 1 : sizes.mean + sizes.deviation;
    const double work = editor_.length() * size * rules_.multiplier;
    rate = std::max(rate, static_cast<float>(work / kWorkLimits[static_cast<int>(mutator)]));
    return true;
  }

  double draw_size(Mutator mutator) {
    return limited_normal(sizes_of(mutator).mean, sizes_of(mutator).deviation, random_);
  }

  int draw_count(Mutator mutator) {
    return static_cast<int>(maths::round_even(draw_size(mutator)));
  }

  int draw_positive_count(Mutator mutator) {
    for (;;) {
      if (const int count = draw_count(mutator); count >= 1) return count;
    }
  }

  // The first position after `after` and before `end` at which a chance comes up, or else `end`.
  int next_hit(int after, int end, double chance) {
    const int trials = end - after - 1;
    const double u = random_.uniform();
    if (u >= trials * chance) return end;
    if (chance >= 1) return after + 1;
    const double log_miss = chance < 1e-6 ? -chance : maths::log(1 - chance);
    return after + 1 + static_cast<int>(std::min<double>(maths::log(1 - u) / log_miss, trials));
  }

  // Visits the positions that the DNA has now, until `hit` returns false.
  template <class Hit>
  void scatter(double chance, Hit hit) {
    const int end = editor_.length();
    int position = next_hit(0, end, chance);
    while (position < end && hit(position)) position = next_hit(position, end, chance);
  }

  double chance_of(Mutator mutator) const { return rules_.multiplier / rates_[mutator].rate; }

  void copy_errors() {
    scatter(chance_of(kCopyError), [&](int position) {
      editor_.change(position, draw_count(kCopyError), rates_.copy_error_share);
      return true;
    });
  }

  void sysvar_copy_errors() {
    std::vector<int> untouched;
    for (int position = 1; position < editor_.length(); ++position) untouched.push_back(position);
    for (int trial = 1; trial < editor_.length(); ++trial) {
      const double size = std::max(1.0, draw_size(kSysvarCopyError));
      if (!random_.chance(0.75 * size * chance_of(kSysvarCopyError))) continue;
      std::swap(untouched[random_.below(untouched.size())], untouched.back());
      editor_.change_to_sysvar(untouched.back());
      untouched.pop_back();
    }
  }

  void insertions() {
    const int length = editor_.length();
    scatter(chance_of(kInsertion), [&](int position) {
      return editor_.insert(position + editor_.length() - length, draw_positive_count(kInsertion));
    });
  }

  void reversals() {
    rates_[kReversal].mean = std::max(rates_[kReversal].mean, 2.0F);
    scatter(chance_of(kReversal), [&](int position) {
      editor_.reverse(position, draw_positive_count(kReversal));
      return true;
    });
  }

  void translocations() {
    scatter(chance_of(kTranslocation), [&](int position) {
      editor_.translocate(position, draw_count(kTranslocation));
      return true;
    });
  }

  // Unlike the others, it runs on to the end of the growing DNA.
  void amplifications() {
    for (int position = 1;;) {
      position = next_hit(position, editor_.length(), chance_of(kAmplification));
      if (position >= editor_.length()) return;
      editor_.amplify(position, draw_count(kAmplification));
    }
  }

  void deletions(Mutator mutator) {
    scatter(chance_of(mutator),
            [&](int position) { return editor_.erase(position, draw_positive_count(mutator)); });
  }

  void points() {
    scatter(std::min(1.0, chance_of(kPoint)) / kPointCycles, [&](int position) {
      editor_.change(position, static_cast<int>(draw_size(kPoint)), rates_.point_share);
      return true;
    });
  }

  void sysvar_points() {
    const double chance = chance_of(kSysvarPoint) * std::max(1.0, draw_size(kSysvarPoint)) / 1.33;
    scatter(std::min(1.0, chance) / kPointCycles, [&](int position) {
      editor_.change_to_sysvar(position);
      return true;
    });
  }

  void change_a_rate() {
    if (!random_.chance(chance_of(kRateChange) / kRateChangeCycles)) return;
    Row& own = rates_[kRateChange];
    if (own.deviation == 0) own.mean = 50;
    for (;;) {
      float& rate = rates_.rows[random_.below(kMutators)].rate;
      if (rate <= 0) continue;
      const float old = rate;
      while (rate <= 0 || rate == old) rate = limited_normal(old, own.mean, random_);
      return editor_.count_one();
    }
  }

  double draw_swing() { return 2 * random_.uniform() - 1; }

  float drifted(double x, const MutationRules::Drift& by, double low, double high) {
    constexpr double kMostDecades = 30;  // past any limit, and short of overflow
    if (by.exponent != 0) {
      x *= maths::pow(10, std::clamp(draw_swing() / by.exponent, -kMostDecades, kMostDecades));
    }
    return static_cast<float>(std::clamp(x + draw_swing() * by.step, low, high));
  }

  void drift(Row& row) {
    if (row.rate < 1) return;
    if (random_.chance(rules_.rate_drift.chance / 100)) {
      const double rarest =
          rules_.scale_with_length ? kRatePerToken * editor_.length() : kRarestRate;
      row.rate = drifted(row.rate, rules_.rate_drift, 1, rarest);
    }
    if (random_.chance(rules_.length_drift.chance / 100)) {
      row.deviation = drifted(row.deviation, rules_.length_drift, 0, 200);
      row.mean = drifted(row.mean, rules_.length_drift, 1, 400);
    }
  }

  void drift_share(float& share) {
    share = std::clamp(maths::round_even(share + draw_swing() * rules_.share_step), 0.0, 100.0);
  }

  Editor editor_;
  MutationRates& rates_;
  const MutationRules& rules_;
  Random& random_;
};

}  // namespace

Mutations mutate_at_birth(const Genome& genome, MutationRates& rates, bool mutates, bool mrepro,
                          const MutationRules& rules, Random& random) {
  mutates &= rules.enabled;
  mrepro &= rules.enabled;
  const MutationRates inherited = rates;
  Mutagen mutagen(genome, rates, rules, random);
  if (rules.drift) {
    for (int times = mrepro ? random.between(2, 4) : 1; times > 0; --times) {
      mutagen.drift_at_birth();
      if (mutates) mutagen.run_birth_operators();
    }
  } else if (mrepro) {
    for (Row& row : rates.rows) row.rate = row.rate == 0 ? 1000 : row.rate / 10;
    mutagen.run_birth_operators();
    rates = inherited;
  } else if (mutates) {
    mutagen.run_birth_operators();
  }
  return std::move(mutagen).finish();
}

Mutations mutate_in_life(const Genome& genome, MutationRates& rates, std::int64_t age,
                         const MutationRules& rules, Random& random) {
  Mutagen mutagen(genome, rates, rules, random);
  mutagen.run_life_operators(age);
  if (rules.drift && age > 0 && rules.drift_interval > 0 && age % rules.drift_interval == 0) {
    mutagen.drift_in_life();
  }
  return std::move(mutagen).finish();
}

}  // namespace palestra::darwinbots::dna
