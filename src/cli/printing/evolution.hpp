#pragma once

#include "store/summary.hpp"

// The results of an `evolve`.
namespace palestra {

// The best so far, the changes that led to it, and the proof once that has been played.
void print_evolution(const Summary& summary);

}  // namespace palestra
