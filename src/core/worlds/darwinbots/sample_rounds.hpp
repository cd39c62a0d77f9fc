#pragma once

#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::darwinbots {

std::vector<Sketch> signature_sketches();
std::vector<Sketch> bench_sketches();

}  // namespace palestra::darwinbots
