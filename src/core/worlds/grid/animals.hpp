#pragma once

#include <memory>
#include <vector>

#include "core/worlds/grid/land.hpp"
#include "core/worlds/grid/mind.hpp"

namespace palestra::grid {

// By species; null for a plant.
using Minds = std::vector<std::unique_ptr<Mind>>;

// The animals' part of a cycle: each takes a turn, in an order drawn afresh. Those born in
// it wait for the next. Returns how many did.
std::int64_t take_turns(Land& land, const Minds& minds);

// Takes away a species' `count` animals with the least energy.
void remove_weakest(Land& land, int species, std::int64_t count);

}  // namespace palestra::grid
