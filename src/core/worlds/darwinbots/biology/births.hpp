#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// Bots ask for births as they act, and the children are born once all have acted.
namespace palestra::darwinbots {

void ask_for_births(State& state, Bot& bot);
void fertilise(Bot& bot, const dna::CompiledGenomePtr& sperm);
void give_births(State& state);

}  // namespace palestra::darwinbots
