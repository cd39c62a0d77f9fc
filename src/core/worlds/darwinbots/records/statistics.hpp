#pragma once

#include <vector>

#include "core/round/world_type.hpp"
#include "core/worlds/darwinbots/state/state.hpp"

namespace palestra::darwinbots {

std::vector<Statistic> statistics();

// Appends their values for a species, in that order.
void measure(const State& state, int species, std::vector<double>& values);

}  // namespace palestra::darwinbots
