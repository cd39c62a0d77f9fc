#pragma once

#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::parchis {

// Games of two, three and four players, whose strategy weighs every feature.
std::vector<SampleRound> sample_rounds();

// Many more games of the same kind.
std::vector<RoundSpec> bench_specs();

}  // namespace palestra::parchis
