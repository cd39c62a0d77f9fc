#pragma once

#include "core/round/world_type.hpp"

namespace palestra {

// The whole program, on any rank. Returns its exit status.
int run_program(const Texts& arguments, const Worlds& worlds);

}  // namespace palestra
