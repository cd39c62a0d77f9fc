#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

#include "core/base/random.hpp"
#include "core/round/setup.hpp"
#include "core/weighted_rules/decision.hpp"
#include "core/weighted_rules/strategy.hpp"

namespace palestra::rules {

// Makes one player's decisions of one kind during a round. Only the features that its rules name
// are asked for.
class Chooser {
 public:
  // The strategy must outlive the chooser.
  Chooser(const Strategy& strategy, const RoundSetup& setup);

  // Picks one of `count` options, or kNoOption if there is none that may be taken.
  // `measure(feature, option)` gives a feature's value.
  template <class Measure>
  int choose(int count, Random& random, const Measure& measure) {
    return choose_by_feature(count, random, [&](int feature, const auto& fill) {
      fill([&](int option) { return measure(feature, option); });
    });
  }

  // The same, but quicker for many options: `measure(feature, fill)` calls `fill` with a function
  // from an option to that feature's value.
  template <class Measure>
  int choose_by_feature(int count, Random& random, const Measure& measure) {
    begin();
    for (int first = 0; first < count; first += kLanes) {
      const int last = std::min(first + kLanes, count) - 1;
      rate_batch((2U << (last - first)) - 1, [&](int feature, Register& values) {
        measure(feature, [&](const auto& value_of) {
          Pair* pair = values.pairs.data();
          for (int option = first; option <= last; option += 2) {
            *pair++ = Pair{static_cast<double>(value_of(option)),
                           static_cast<double>(value_of(std::min(option + 1, last)))};
          }
        });
      });
    }
    return pick(random);
  }

  // The quickest way, for a world whose options are fixed and fit in the lanes, though
  // only some are `legal` now. `measure(feature, values)` fills a Register.
  template <class Measure>
  int choose_lane(LaneSet legal, Random& random, const Measure& measure) {
    assert(legal >> kLanes == 0);
    begin();
    rate_batch(legal, measure);
    return pick(random);
  }

  // The last decision in full. Needs RoundSetup::probed.
  const Decision& decision() const { return decision_; }

 private:
  struct Batch {
    Ratings ratings;
    LaneSet legal = 0, finalists = 0;
  };

  void begin() {
    batch_count_ = 0;
    decision_.options.clear();
  }

  template <class Measure>
  void rate_batch(LaneSet legal, const Measure& measure) {
    if (batch_count_ == batches_.size()) batches_.emplace_back();
    Batch& batch = batches_[batch_count_];
    batch.legal = legal;
    if (plain_) {
      for (const int feature : wanted_) measure(feature, registers_[feature]);
      rate_plainly(batch);
    } else {
      strategy_->program.run(registers_.data(), legal, batch.ratings, measure);
    }
    batch.finalists = legal & ~batch.ratings.forbidden;
    ++batch_count_;
  }

  void rate_plainly(Batch& batch);
  int pick(Random& random);

  const Strategy* strategy_;
  bool plain_, probed_;
  std::vector<int> wanted_;  // the features that the plain twin asks for
  std::vector<Register> registers_;
  std::vector<Batch> batches_;
  std::size_t batch_count_ = 0;
  Decision decision_;
};

}  // namespace palestra::rules
