#include "core/worlds/darwinbots/passes.hpp"
#include "core/worlds/darwinbots/steps.hpp"

namespace palestra::darwinbots {

void take_census(State& state) {
  Census& census = state.census = {state.bots.count()};
  for (Kin& kin : state.kins) {
    kin.at_census = kin.living;
    (kin.plant ? census.plants : census.animals) += kin.living;
  }
  if (census.plants + census.animals == census.bots) return;
  for (Bot* bot : state.bots.roster()) {
    if (bot->corpse()) decay(state, *bot);
  }
}

}  // namespace palestra::darwinbots
