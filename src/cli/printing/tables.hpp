#pragma once

#include "cli/printing/document.hpp"
#include "store/summary.hpp"

namespace palestra {

// For each variant the verdict and the standings, or what became of the species in a study; then a
// sweep's table. With `in_full` also the cross table and the rock-paper-scissors triples.
void print_summary(const Summary& summary, bool in_full, Markup markup = Markup::kPlain);

}  // namespace palestra
