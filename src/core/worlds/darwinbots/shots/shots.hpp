#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// Shots, from firing through flight to what a hit does. Firing a memory shot, making a virus and
// deleting a gene can be fouls, so the bot may no longer be `present` afterwards.
namespace palestra::darwinbots {

// firing.cpp
void fire(State& state, Bot& bot);
// Fires a shot that has been paid for, aimed as the bot's cells say.
Shot& emit(State& state, Bot& bot, int type, float amount, float range_factor = 1);
// Adds a shot of this bot's to the world. Earlier references to shots are no longer good.
Shot& add_shot(State& state, Bot& owner, int type, Vec position, Vec velocity);

// flight.cpp
// Gives every shot its step: it hits a bot, or moves on and ages.
void fly_shots(State& state);

// hits.cpp
void hit(State& state, const Shot& shot, Bot& victim);
void credit_kill(Bot& killer);

// viruses.cpp
void handle_viruses(State& state, Bot& bot);
void infect(State& state, Bot& victim, const Shot& virus, float power);

}  // namespace palestra::darwinbots
