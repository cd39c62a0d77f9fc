#pragma once

#include "core/round/world_type.hpp"

namespace palestra::parchis {

// The Spanish race game, between weighted-rule strategies.
const WorldType& world_type();

}  // namespace palestra::parchis
