#pragma once

#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::life {

// The most copies of one entry's pattern, whether `count` or `at` places them.
inline constexpr int kMostCopies = 1000;

// WorldType::validate and WorldType::advise for Life.
std::vector<Objection> find_objections(const RoundSetup& setup, int contestants);
void find_doubts(const Source& source, const Founders& founders, const RoundSetup& setup,
                 Diagnostics& warnings);

}  // namespace palestra::life
