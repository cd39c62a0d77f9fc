#include "core/worlds/darwinbots/cycle.hpp"
#include "core/worlds/darwinbots/biology/births.hpp"
#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/biology/heredity.hpp"
#include "core/worlds/darwinbots/biology/plants.hpp"
#include "core/worlds/darwinbots/biology/sunlight.hpp"
#include "core/worlds/darwinbots/passes/passes.hpp"
#include "core/worlds/darwinbots/senses/sight.hpp"
#include "core/worlds/darwinbots/shapes/shapes.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"
#include "core/worlds/darwinbots/state/validate.hpp"

namespace palestra::darwinbots {

void begin_cycle(State& state) {
  keep_books(state);
  run_dna(state);
  fly_shots(state);
}

void finish_cycle(State& state) {
  stir_water(state);
  apply_forces(state);
  take_census(state);
  move_bots(state);
  remove_oversized(state);
  survey(state);
  act_and_sense(state);
  give_births(state);
  remove_the_dead(state);
  if (!state.shapes.empty()) move_shapes(state);
  count_chloroplasts(state);
  repopulate(state);
  shine(state);
  limit_dna(state);
  if (state.ancestry) state.ancestry->prune(state.bots);
#ifndef NDEBUG
  validate(state);
#endif
}

}  // namespace palestra::darwinbots
