#pragma once

#include <algorithm>
#include <vector>

#include "core/random.hpp"
#include "core/round_setup.hpp"
#include "core/rules/decision.hpp"
#include "core/rules/strategy.hpp"

namespace palestra::rules {

// Makes one player's decisions of one kind during a round.
class Chooser {
 public:
  // The strategy must outlive the chooser.
  Chooser(const Strategy& strategy, const RoundSetup& setup);

  // The features that choose() will ask for, in ascending order.
  const std::vector<int>& wanted() const { return wanted_; }

  // Picks one of `count` options, or kNoOption if there is none that may be taken.
  // `measure(feature, option)` gives a feature's value.
  template <class Measure>
  int choose(int count, Random& random, const Measure& measure) {
    if (std::ssize(ratings_) < count + kLanes) make_room(count);
    if (plain_) {
      rate_plainly(count, measure);
    } else {
      rate_in_lanes(count, measure);
    }
    return decision_.chosen = pick(count, random);
  }

  // The last decision in full. Needs RoundSetup::probed.
  const Decision& decision() const { return decision_; }

 private:
  template <class Measure>
  void rate_plainly(int count, const Measure& measure) {
    decision_.options.resize(count);
    for (int i = 0; i < count; ++i) {
      Decision::Option& option = decision_.options[i];
      option.features.resize(strategy_->question->features.size());
      for (const int feature : wanted_) option.features[feature] = measure(feature, i);
      option.rating = rate(strategy_->policy, option.features, probed_ ? &option.account : nullptr);
      ratings_[i] = option.rating;
    }
  }

  template <class Measure>
  void rate_in_lanes(int count, const Measure& measure) {
    for (int first = 0; first < count; first += kLanes) {
      const int lanes = std::min(kLanes, count - first);
      for (const int feature : wanted_) {
        Register& values = registers_[feature];
        for (int lane = 0; lane < lanes; ++lane) values[lane] = measure(feature, first + lane);
      }
      strategy_->program.run(registers_.data(), &ratings_[first]);
    }
  }

  void make_room(int count);
  int pick(int count, Random& random);

  const Strategy* strategy_;
  bool plain_, probed_;
  std::vector<int> wanted_;
  std::vector<Register> registers_;
  std::vector<Rating> ratings_;
  std::vector<int> finalists_;
  Decision decision_;
};

}  // namespace palestra::rules
