#pragma once

#include <memory>

#include "core/round/breeder.hpp"

namespace palestra::life {

// Adds, removes and moves the cells of a pattern, and stamps patches of donors onto it. A part is
// a live cell. A pattern stays within its own box, or within 16 x 16 cells if that is larger.
std::unique_ptr<Breeder> make_breeder(const std::vector<Donor>& donors);

}  // namespace palestra::life
