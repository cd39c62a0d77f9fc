#pragma once

#include "core/round/world_type.hpp"

namespace palestra::life {

// Competitive Life: any B/S rule, in which species are colours.
const WorldType& world_type();

}  // namespace palestra::life
