#include "core/tournament/formats/evolve/cast.hpp"

#include <algorithm>
#include <map>

namespace palestra {
namespace {

constexpr int kSmallestBlock = 4, kLargestBlock = 8;

int block_rounds(const Plan& plan, const Cast& cast) {
  if (const auto given = plan.job().tournament.integer("block"); given > 0) {
    return static_cast<int>(given);
  }
  const int rivals = static_cast<int>(cast.field.size());
  return std::min((kSmallestBlock + rivals - 1) / rivals * rivals, kLargestBlock);
}

}  // namespace

Cast::Cast(const Plan& plan) {
  const Texts& starts = plan.job().tournament.texts("start");
  std::map<std::string_view, int> by_name;
  for (const int species : plan.contestants()) by_name[plan.species()[species].name] = species;
  for (const auto& [name, species] : by_name) {
    const Use use = plan.entry_of(species).use;
    if (!starts.empty() && name == starts[0]) {
      start = species;
    } else if (use == Use::kHoldout) {
      holdout.push_back(species);
    } else {
      donors.push_back(species);
      if (use == Use::kField) field.push_back(species);
    }
  }
}

RaceSizes::RaceSizes(const Plan& plan, const Cast& cast)
    : block(block_rounds(plan, cast)),
      heat((block + 1) / 2),
      children(static_cast<int>(plan.job().tournament.integer("children"))),
      semifinalists(std::max(children / 4, 2)),
      finalists(std::max(children / 16, 2)) {}

}  // namespace palestra
