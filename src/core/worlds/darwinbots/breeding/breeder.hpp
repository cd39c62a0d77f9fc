#pragma once

#include <memory>

#include "core/round/breeder.hpp"

namespace palestra::darwinbots {

// Grafts, replaces and deletes whole genes, and polishes constants. A part is a gene.
std::unique_ptr<Breeder> make_breeder(const std::vector<Donor>& donors);

}  // namespace palestra::darwinbots
