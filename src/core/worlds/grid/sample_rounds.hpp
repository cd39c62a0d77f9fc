#pragma once

#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::grid {

// Small rounds that between them use every rule and feature.
std::vector<SampleRound> sample_rounds();

// Two species of Blables and one of iTERs on a square board, for so many cycles.
RoundSpec bench_spec(std::int64_t side, std::int64_t cycles);

}  // namespace palestra::grid
