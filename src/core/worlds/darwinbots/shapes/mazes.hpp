#pragma once

#include <vector>

#include "core/round/world_type.hpp"
#include "core/worlds/darwinbots/space/shape_list.hpp"
#include "core/worlds/darwinbots/state/rules.hpp"

// The shapes that a world's settings ask for.
namespace palestra::darwinbots {

// Those that every round starts with: the list in `shapes`, the random ones, and then the maze. So
// a compactor's jaws are the last two. The settings must have passed check_shapes.
std::vector<Shape> starting_shapes(const Settings& world);

void check_shapes(const Settings& world, std::vector<Objection>& objections);

// The speed with which a compactor's jaws start to close.
inline float jaw_speed(const Rules& rules) {
  return static_cast<float>(rules.shape_drift_rate) / 10;
}

}  // namespace palestra::darwinbots
