#pragma once

#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::life {

// Of one entry's pattern, whether placed by `count` or by `at`.
inline constexpr int kMostCopies = 1000;

// WorldType::validate and WorldType::advise.
std::vector<Objection> find_objections(const RoundSetup& setup, int contestants);
void find_doubts(const Source& source, const Founders& founders, const RoundSetup& setup,
                 Diagnostics& warnings);

}  // namespace palestra::life
