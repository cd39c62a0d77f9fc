#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// A bot's DNA and what else it inherits: mutation, inherited memory and new lineages.
namespace palestra::darwinbots {

// Notes that a genome of about this size is being made.
void count_fresh_dna(State& state, const dna::Genome& genome);
dna::CompiledGenomePtr adopt(State& state, dna::Genome genome);
// Gives the bot this DNA, and counts its length, genes and signature.
void give_dna(Bot& bot, dna::CompiledGenomePtr dna);
// To be called when a bot's DNA, which was `before`, may have changed.
void trace_descent(State& state, Bot& bot, const dna::Genome& before, Ancestry::Origin origin);
void count_mutations(Bot& bot, int count);
void receive_inheritance(Bot& bot);
void mutate_in_life(State& state, Bot& bot);
// Gives a child this DNA after birth mutation, and the rest of what it inherits.
void inherit(State& state, Bot& child, Bot& parent, dna::CompiledGenomePtr dna, bool sexual);
// Culls the weakest bots if all together hold too much DNA.
void limit_dna(State& state);

}  // namespace palestra::darwinbots
