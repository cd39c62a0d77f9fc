#pragma once

#include "core/tournament/formats/evolve/evolution.hpp"
#include "core/tournament/tally.hpp"
#include "store/hdf5.hpp"

// The tables of an `evolve`. Its candidates' names and texts are rows of /species.
namespace palestra {

void write_evolution(h5::File& file, const Evolution& evolution);

// If the file is of an `evolve`, gives the results its record and each match its entrant. Throws
// h5::Error.
void read_evolution(const h5::File& file, Results& results);

}  // namespace palestra
