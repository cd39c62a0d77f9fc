#pragma once

#include "core/base/bytes.hpp"
#include "core/worlds/darwinbots/state/state.hpp"

// The saved part of a State as bytes, between two cycles.
namespace palestra::darwinbots {

void save_state(const State& state, Encoder& snapshot);

// Fills a state that has its rules and templates but has not been seeded. Throws BadBytes for
// whatever the engine could not safely play on from.
void restore_state(State& state, Decoder& snapshot);

}  // namespace palestra::darwinbots
