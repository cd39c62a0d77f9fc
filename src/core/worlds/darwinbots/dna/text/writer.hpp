#pragma once

#include <string>

#include "core/worlds/darwinbots/dna/genome.hpp"

namespace palestra::darwinbots::dna {

// A bot file that loads as this genome. The one thing that no file can give is a flow token in the
// hidden slot, which crossover may leave there; it is written as 0.
std::string bot_file(const Genome& genome);

}  // namespace palestra::darwinbots::dna
