#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// The passes that take each bot through the steps of several mechanisms. A pass that belongs to one
// mechanism, such as fly_shots, is declared with it. cycle.cpp gives their order.
namespace palestra::darwinbots {

void keep_books(State& state);
void run_dna(State& state);
void stir_water(State& state);
void apply_forces(State& state);
void take_census(State& state);
void move_bots(State& state);
void act_and_sense(State& state);

}  // namespace palestra::darwinbots
