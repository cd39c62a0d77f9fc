#pragma once

#include <vector>

#include "core/tournament/plan.hpp"

namespace palestra {

// Who is who in an `evolve`, as species of the plan. Each list is in order of name, so the order in
// which a job gives its files has no effect.
struct Cast {
  explicit Cast(const Plan& plan);

  int start = kNobody;
  std::vector<int> field, holdout;
  std::vector<int> donors;  // the field too
};

// How many rounds the races of a generation take.
struct RaceSizes {
  RaceSizes(const Plan& plan, const Cast& cast);

  static constexpr int kFinalBlocks = 3;

  std::int64_t generation() const {
    return std::int64_t{children} * heat +
           std::int64_t{block} * (semifinalists + 1 + kFinalBlocks * (finalists + 1));
  }

  int block;  // rounds, spread evenly over the field
  int heat;   // rounds of the first race
  int children, semifinalists, finalists;
};

}  // namespace palestra
