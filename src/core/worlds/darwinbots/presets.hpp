#pragma once

#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::darwinbots {

std::vector<Preset> presets();

}  // namespace palestra::darwinbots
