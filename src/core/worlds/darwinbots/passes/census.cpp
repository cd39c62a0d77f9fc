#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/passes/passes.hpp"

namespace palestra::darwinbots {

void take_census(State& state) {
  Census& census = state.census = {state.bots.count()};
  for (Lineage& lineage : state.lineages) {
    lineage.at_census = lineage.living;
    (lineage.plant ? census.plants : census.animals) += lineage.living;
  }
  if (census.plants + census.animals == census.bots) return;
  for (Bot* bot : state.bots.roster()) {
    if (bot->corpse()) decay(state, *bot);
  }
}

}  // namespace palestra::darwinbots
