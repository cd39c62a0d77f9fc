#pragma once

#include "core/tournament/plan.hpp"

namespace palestra::scripted {

// A stand-in world whose species are a few words, so that tests know every win chance:
//   strength S   its chance of a round is its share of the strengths (default 1)
//   throws P     a round with it throws, with that chance
// Settings give the length of rounds, the chance of a void one, and a carry. The environment may
// have:
//   SCRIPTED_RULES_VERSION  another rules_version
//   SCRIPTED_SAMPLES        sample rounds by name and seed, as "a:1,b:2,+c:3"; + is added_later
//   SCRIPTED_LOG            a file to which every round adds its seed as it starts
//   SCRIPTED_RESTORE_LOG    a file to which every restored round adds its cycle
//   SCRIPTED_BALLAST        so many bytes more in each snapshot
//   SCRIPTED_LOAD_SECONDS   how long each species takes to load
const WorldType& world_type();

// A plan for species s00, s01, ... of these strengths.
Plan plan(const std::vector<double>& strengths, const Settings& tournament = {},
          const Settings& contest = {}, const Settings& world = {}, std::int64_t seed = 1,
          std::vector<SweepAxis> sweep = {});

}  // namespace palestra::scripted
