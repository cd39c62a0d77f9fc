#pragma once

#include "store/round_library.hpp"

namespace palestra {

// Says what a run would play, and what it would take from the library.
void print_dry_run(const Plan& plan, RoundLibrary& library);

}  // namespace palestra
