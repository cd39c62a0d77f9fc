#pragma once

#include "core/base/error.hpp"
#include "core/round/world_type.hpp"
#include "core/worlds/darwinbots/dna/genome.hpp"

namespace palestra::darwinbots::dna {

// Reads a bot file as DarwinBots does, typos and all, and appends a warning for each thing that
// is unlikely to do what its author meant. Throws InputError.
Genome load_genome(const Source& source, Diagnostics& warnings);

// Appends a warning for each store, in a file that loads, that is a foul at this
// disqualification level.
void advise_on_fouls(const Source& source, int level, Diagnostics& warnings);

}  // namespace palestra::darwinbots::dna
