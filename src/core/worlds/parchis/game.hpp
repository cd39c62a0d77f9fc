#pragma once

#include <memory>
#include <vector>

#include "core/round/setup.hpp"
#include "core/round/world.hpp"
#include "core/weighted_rules/strategy.hpp"

namespace palestra::parchis {

// A species of this world: a rule file.
struct Temperament : ParsedSpecies {
  std::vector<rules::Strategy> strategies;
};

// The columns that a game puts before those of a decision.
inline Texts own_columns() { return {"species", "roll", "piece", "from", "to"}; }

std::unique_ptr<World> start_game(const RoundSetup& setup);

}  // namespace palestra::parchis
