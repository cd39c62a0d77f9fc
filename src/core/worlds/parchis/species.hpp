#pragma once

#include <memory>
#include <vector>

#include "core/round/world_type.hpp"
#include "core/weighted_rules/strategy.hpp"

namespace palestra::parchis {

// A species file: weighted rules for the game's one decision.
struct ParchisSpecies : ParsedSpecies {
  std::vector<rules::Strategy> strategies;
};

// Parses a species file. Throws InputError.
std::shared_ptr<const ParchisSpecies> read_species(const Source& source, Diagnostics& warnings);

}  // namespace palestra::parchis
