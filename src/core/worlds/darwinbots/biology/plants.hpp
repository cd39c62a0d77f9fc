#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// New plants are added while the world has too few chloroplasts.
namespace palestra::darwinbots {

void count_chloroplasts(State& state);
void repopulate(State& state);

}  // namespace palestra::darwinbots
