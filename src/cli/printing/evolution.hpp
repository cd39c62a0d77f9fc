#pragma once

#include "cli/printing/document.hpp"
#include "store/summary.hpp"

// The results of an `evolve`.
namespace palestra {

// The best so far, the changes that led to it, and the proof once that has been played.
void print_evolution(Document& document, const Summary& summary);

}  // namespace palestra
