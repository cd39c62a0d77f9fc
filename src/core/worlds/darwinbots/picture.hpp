#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// What the replay viewer shows of a round.
namespace palestra::darwinbots {

Scene draw(const State& state);

}  // namespace palestra::darwinbots
