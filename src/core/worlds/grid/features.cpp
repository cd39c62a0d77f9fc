#include "core/worlds/grid/features.hpp"

#include <initializer_list>

namespace palestra::grid {
namespace {

Texts own_features_and(std::initializer_list<const char*> others) {
  Texts names = {"energy", "age",      "male",     "female", "fertile",
                 "hungry", "capacity", "lifespan", "sight"};
  names.insert(names.end(), others.begin(), others.end());
  return names;
}

}  // namespace

std::span<const rules::Question> questions() {
  // clang-format off
  static const rules::Question both[] = {
      {.name = "move",
       .features = own_features_and({
           "stays", "dx", "dy", "column", "row", "border", "corner", "meal", "attacks",
           "target_distance",
           "food_distance",     "food_near",      "food_seen",
           "predator_distance", "predators_near", "predators_seen",
           "rival_distance",    "rivals_near",    "rivals_seen",
           "mate_distance",     "mates_near",     "mates_seen",
           "kin_distance",      "kin_near",       "kin_seen"})},
      {.name = "target",
       .features = own_features_and({
           "target_distance", "target_energy", "target_plant", "target_age", "target_female",
           "target_fertile", "target_dangerous", "target_escape"}),
       .default_base = "-target_distance"},
  };
  // clang-format on
  return both;
}

}  // namespace palestra::grid
