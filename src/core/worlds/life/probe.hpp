#pragma once

#include <vector>

#include "core/round/setup.hpp"
#include "core/round/world.hpp"
#include "core/worlds/life/cells.hpp"

namespace palestra::life {

// `watched` names cells of the board as "column:row". This and probe_rows throw InputError for any
// other text.
Texts probe_headings(const Texts& watched);

// A row for each species, about the generation that led from `before` to `after`.
std::vector<ProbeRow> probe_rows(const std::vector<Species>& species, const Cells& before,
                                 const Cells& after, const Texts& watched);

}  // namespace palestra::life
