#pragma once

#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::grid {

// WorldType::validate and WorldType::advise for the grid.
std::vector<Objection> find_objections(const RoundSetup& setup, int contestants);
void find_doubts(const Source& source, const Founders& founders, const RoundSetup& setup,
                 Diagnostics& warnings);

}  // namespace palestra::grid
