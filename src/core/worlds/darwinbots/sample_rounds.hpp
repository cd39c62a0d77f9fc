#pragma once

#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::darwinbots {

std::vector<SampleRound> signature_specs();
std::vector<RoundSpec> bench_specs();

}  // namespace palestra::darwinbots
