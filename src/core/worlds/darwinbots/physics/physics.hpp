#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// How bots move: the forces on one bot, the edges of the field, and collisions.
namespace palestra::darwinbots {

// motion.cpp
void refresh_mass(const State& state, Bot& bot);
void feel_surroundings(State& state, Bot& bot);
void thrust(State& state, Bot& bot);
void resist_starting(const State& state, Bot& bot);
void turn(State& state, Bot& bot);
void advance(const State& state, Bot& bot);

// borders.cpp
// Returns the damping that a wall takes from the bot's impulse.
Vec meet_borders(State& state, Bot& bot);

// collisions.cpp
// Between these two, no bot may be added or change its radius.
void begin_collisions(State& state);
void end_collisions(State& state);
void collide_with_later_bots(State& state, Bot& bot);
// Starts to fetch the bots that it will probably collide with.
void foresee_collisions(State& state, const Bot& bot);

}  // namespace palestra::darwinbots
