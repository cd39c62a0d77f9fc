#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// Deaths, corpses and culls. A bot that dies as it acts stays until the births are over.
namespace palestra::darwinbots {

bool would_become_corpse(const State& state, const Bot& bot);
void check_death(State& state, Bot& bot);
void decay(State& state, Bot& corpse);
// Takes a bot out at once, with its ties.
void remove_bot(State& state, Bot& bot);
// Removes the `count` candidates of least worth, or all.
void remove_weakest(State& state, std::vector<Bot*>& candidates, std::int64_t count);
void remove_oversized(State& state);
void remove_the_dead(State& state);

}  // namespace palestra::darwinbots
