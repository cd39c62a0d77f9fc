#pragma once

#include <string>

#include "store/summary.hpp"

namespace palestra {

// `table` is "standings", "matches", "cross", "study" or "sweep".
void print_csv(const Summary& summary, const std::string& table);

void print_json(const Summary& summary);

}  // namespace palestra
