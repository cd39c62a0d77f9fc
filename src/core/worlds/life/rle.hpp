#pragma once

#include <string>
#include <vector>

#include "core/worlds/life/species.hpp"

namespace palestra::life {

// Runs in reading order as an RLE file. `rule` goes into its header, unless it is empty.
std::string rle_text(const std::vector<Run>& runs, const std::string& rule);

// The cells of one colour, moved up and left as far as they go.
std::vector<Run> runs_of(const Cells& cells, int colour);

}  // namespace palestra::life
