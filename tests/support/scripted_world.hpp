#pragma once

#include "core/tournament/plan.hpp"

namespace palestra::scripted {

// A stand-in world whose species are a few words, so that tests know every win chance:
//   strength S   its chance of a round is its share of the strengths (default 1)
//   throws P     a round with it throws, with that chance
// Settings give the length of rounds, the chance of a void one, and a carry. If the environment
// has SCRIPTED_RULES_VERSION, that changes its signature; SCRIPTED_LOG names a file to which
// every round adds its seed as it starts. SCRIPTED_SAMPLES, such as "a:1,b:2,+c:3", gives it sample
// rounds by name and seed, where "+" is SampleRound::added_later.
const WorldType& world_type();

// A plan for species s00, s01, ... of these strengths.
Plan plan(const std::vector<double>& strengths, const Settings& tournament = {},
          const Settings& contest = {}, const Settings& world = {}, std::int64_t seed = 1,
          std::vector<SweepAxis> sweep = {});

}  // namespace palestra::scripted
