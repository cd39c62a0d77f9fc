#pragma once

#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::life {

// Small rounds that between them use every way of seeding and every kind of rule.
std::vector<SampleRound> sample_rounds();

// Duels of two soups on a board of a million cells.
std::vector<RoundSpec> bench_specs();

}  // namespace palestra::life
