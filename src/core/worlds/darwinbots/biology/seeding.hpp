#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// Bots that have no parent: the founders, and repopulated plants.
namespace palestra::darwinbots {

// Fills State::templates.
void read_templates(State& state, const RoundSetup& setup);
// Places the shapes, the sun and the founders, once the templates are there.
void seed_world(State& state, const RoundSetup& setup);
// A bot of this lineage with nothing else set, or null once the world is full.
Bot* create_bot(State& state, int lineage);
// To be told of each bot but a founder, once it has its energy and body. A sown plant has no
// parent.
void count_birth(State& state, const Bot& child, const Bot* parent);
void add_plant(State& state, int species);

}  // namespace palestra::darwinbots
