#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// Day and night, the moving band of light, and what chloroplasts make of it.
namespace palestra::darwinbots {

// The lit part of the field.
struct Band {
  float left, right;  // either may be beyond the field, and then goes on at the other side
};
Band sun_band(const State& state);

void shine(State& state);

}  // namespace palestra::darwinbots
