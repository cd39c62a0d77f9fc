#pragma once

#include "cli/printing/document.hpp"
#include "compare/comparison.hpp"

namespace palestra {

void print_comparison(const Comparison& comparison, Markup markup);

void print_comparison_json(const Comparison& comparison);

}  // namespace palestra
