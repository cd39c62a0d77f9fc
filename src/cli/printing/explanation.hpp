#pragma once

#include "explain/explanation.hpp"

namespace palestra {

void print_explanation(const Explanation& explanation);
void print_explanation_json(const Explanation& explanation, std::int64_t match);

}  // namespace palestra
