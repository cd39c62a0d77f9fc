#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// A cycle is a list of passes. Each takes all the bots, or all the shots, before the next begins.
namespace palestra::darwinbots {

// A contest's census falls between these two.
void begin_cycle(State& state);
void finish_cycle(State& state);

}  // namespace palestra::darwinbots
