#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// What goes on inside one bot: upkeep, substances, waste, chloroplasts, body and age. Making a
// substance can be a foul, so the bot may no longer be `present` afterwards.
namespace palestra::darwinbots {

void pay_upkeep(State& state, Bot& bot);
void suffer_afflictions(Bot& bot);
void make_substances(State& state, Bot& bot);
void handle_waste(State& state, Bot& bot);
void manage_chloroplasts(State& state, Bot& bot);
void convert_body(State& state, Bot& bot);
// Brings its energy to between `least` and what a bot can hold.
void limit_energy(const State& state, Bot& bot, float least);
void set_buoyancy(Bot& bot);
void suffer_shock(State& state, Bot& bot);
void grow_older(Bot& bot);
// A bot that begins its actions with no more waste of both kinds than this keeps its memory.
float waste_safe_from_scrambling(const State& state);
// Adds a dose of venom or poison, which writes `value` to the cell that `target` names.
void afflict(State& state, Affliction& affliction, float dose, int target, Cell value);

}  // namespace palestra::darwinbots
