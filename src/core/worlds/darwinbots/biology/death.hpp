#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// Deaths, corpses and culls. A bot that dies as it acts stays until the births are over.
namespace palestra::darwinbots {

inline constexpr float kLeastToLive = 0.5F;  // of energy and of body

// Marks a bot dead. `killer` is a lineage.
void doom(State& state, Bot& bot, Cause cause, int killer = kCorpses);
bool would_become_corpse(const State& state, const Bot& bot);
void check_death(State& state, Bot& bot);
void decay(State& state, Bot& corpse);
// Takes a bot out at once, with its ties.
void remove_bot(State& state, Bot& bot);
// The same for a bot in good health.
void remove_bot(State& state, Bot& bot, Cause cause);
// Removes the `count` candidates of least worth, or all.
void remove_weakest(State& state, std::vector<Bot*>& candidates, std::int64_t count, Cause cause);
void remove_oversized(State& state);
void remove_the_dead(State& state);

}  // namespace palestra::darwinbots
