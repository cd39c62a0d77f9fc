#pragma once

#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::darwinbots::dna {

// One for each `def` line, in order. Throws InputError for a file that DarwinBots rejects.
std::vector<Constant> find_constants(const Source& source);

}  // namespace palestra::darwinbots::dna
