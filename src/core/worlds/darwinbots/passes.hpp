#pragma once

#include "core/worlds/darwinbots/state.hpp"

// The passes of a cycle. Each takes all the bots, or all the shots, before the next begins.
namespace palestra::darwinbots {

// Places the sun and the founders.
void seed_world(State& state, const RoundSetup& setup);

// A contest's census falls between these two.
void begin_cycle(State& state);
void finish_cycle(State& state);

void keep_books(State& state);
void run_dna(State& state);
void fly_shots(State& state);
void stir_water(State& state);
void apply_forces(State& state);
void take_census(State& state);
void move_bots(State& state);
void remove_oversized(State& state);
void act_and_sense(State& state);
void give_births(State& state);
void remove_the_dead(State& state);
void measure_displacements(State& state);
void count_chloroplasts(State& state);
void repopulate(State& state);
void shine(State& state);
void limit_dna(State& state);

}  // namespace palestra::darwinbots
