#include "core/weighted_rules/policy.hpp"

#include <cmath>
#include <limits>

#include "core/base/text.hpp"

namespace palestra::rules {
namespace {

template <class Visit>
void for_each_expression(const Policy& policy, Visit visit) {
  visit(policy.base);
  for (const Rule& rule : policy.rules) {
    visit(rule.when);
    visit(rule.amount);
  }
}

// The sign of a NaN differs between CPUs.
std::string amount_text(double amount) {
  return std::isnan(amount) ? "nan" : number_text(amount + 0.0);
}

std::string effect_text(Effect effect, double amount) {
  if (effect == Effect::kForbid) return "forbids";
  return (effect == Effect::kSet ? "=" : amount < 0 ? "" : "+") + amount_text(amount);
}

}  // namespace

std::vector<int> Policy::mentions(int feature_count) const {
  std::vector<int> counts(feature_count);
  for_each_expression(*this, [&](const Expression& expression) {
    for (const Term& term : expression) {
      if (term.operation == Operation::kFeature) ++counts[term.feature];
    }
  });
  return counts;
}

void Policy::hash(Hash& hash, const Texts& features) const {
  hash.add(noise).add(rules.size());
  for (const Rule& rule : rules) hash.add(static_cast<int>(rule.effect));
  for_each_expression(*this, [&](const Expression& expression) {
    hash.add(expression.size());
    for (const Term& term : expression) {
      hash.add(static_cast<int>(term.operation)).add(term.number);
      if (term.operation == Operation::kFeature) hash.add(features[term.feature]);
    }
  });
}

Rating rate(const Policy& policy, std::span<const double> features, std::string* account) {
  Rating rating{evaluate(policy.base, features)};
  if (account != nullptr) *account = "base " + amount_text(rating.score);
  for (const Rule& rule : policy.rules) {
    if (evaluate(rule.when, features) == 0) continue;
    const double amount = evaluate(rule.amount, features);
    if (rule.effect == Effect::kAdd) rating.score += amount;
    if (rule.effect == Effect::kSet) rating.score = amount;
    if (rule.effect == Effect::kForbid) rating.forbidden = true;
    if (account != nullptr) *account += "; " + rule.label + " " + effect_text(rule.effect, amount);
  }
  if (std::isnan(rating.score)) rating.score = -std::numeric_limits<double>::infinity();
  return rating;
}

}  // namespace palestra::rules
