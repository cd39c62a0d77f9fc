#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// What must be true of a State between two cycles.
namespace palestra::darwinbots {

// Whether a position, or a move, is of a size that play can give it. Nothing that is a number and
// within a few hundred of the largest fields is refused.
inline bool is_near_the_field(Vec v) { return std::fabs(v.x) < 1e10F && std::fabs(v.y) < 1e10F; }

// The first thing found that is not so, as a phrase, or null if the state is sound.
const char* first_fault(const State& state);

// Aborts at a fault. It never throws, since a bug in the engine must not pass for an `error` round.
// A build with assertions calls it after every cycle.
void validate(const State& state);

}  // namespace palestra::darwinbots
