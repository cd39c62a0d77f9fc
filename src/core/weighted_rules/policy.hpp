#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/hash.hpp"
#include "core/weighted_rules/expression.hpp"

namespace palestra::rules {

enum class Effect : std::uint8_t { kAdd, kSet, kForbid };

struct Rule {
  std::string label;  // for people only
  Expression when = constant(1);
  Effect effect = Effect::kAdd;
  Expression amount = constant(0);
};

// How a player scores the options of one kind of decision.
struct Policy {
  Expression base = constant(0);
  std::vector<Rule> rules;
  double noise = 0;  // the share of decisions left to chance

  // How many times each feature is named.
  std::vector<int> mentions(int feature_count) const;
  // Adds all that affects play. Features go in by name, so a world may add to its list.
  void hash(Hash& hash, const Texts& features) const;
};

struct Rating {
  double score = 0;  // never NaN: a score that overflow has made meaningless is minus infinity
  bool forbidden = false;

  bool operator==(const Rating&) const = default;
};

// Rates one option: the plain twin of Program. If `account` is given, it receives the rules that
// fired: "base 10; capture +50".
Rating rate(const Policy& policy, std::span<const double> features, std::string* account = nullptr);

}  // namespace palestra::rules
