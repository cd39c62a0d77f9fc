#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// What must be true of a State between two cycles.
namespace palestra::darwinbots {

// The first thing found that is not so, as a phrase, or null if the state is sound.
const char* first_fault(const State& state);

// Aborts at a fault. It never throws, since a bug in the engine must not pass for an `error` round.
// A build with assertions calls it after every cycle.
void validate(const State& state);

}  // namespace palestra::darwinbots
