#pragma once

#include "core/round/world_type.hpp"

namespace palestra {

// Every world built into the program, in order of name.
Worlds built_in_worlds();

}  // namespace palestra
