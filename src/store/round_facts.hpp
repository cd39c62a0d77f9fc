#pragma once

#include "store/hdf5.hpp"
#include "store/summary.hpp"

namespace palestra {

// Fills in what only the rounds and their traces tell: the fates in studies, and the courses of a
// sweep's variants. A tournament that is neither is not read.
void read_round_facts(const h5::File& file, Summary& summary);

}  // namespace palestra
