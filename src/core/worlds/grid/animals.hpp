#pragma once

#include <memory>
#include <vector>

#include "core/worlds/grid/land.hpp"
#include "core/worlds/grid/mind.hpp"

namespace palestra::grid {

// The mind of each species, by its number. A plant has none.
using Minds = std::vector<std::unique_ptr<Mind>>;

// The animals' part of a cycle: each takes a turn, in an order drawn afresh. Those born in
// it wait for the next. Returns the number of turns taken.
std::int64_t take_turns(Land& land, const Minds& minds);

// Takes away a species' `count` animals with the least energy.
void remove_weakest(Land& land, int species, std::int64_t count, Cause cause);

}  // namespace palestra::grid
