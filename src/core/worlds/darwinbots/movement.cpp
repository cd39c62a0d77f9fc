#include "core/worlds/darwinbots/passes.hpp"
#include "core/worlds/darwinbots/steps.hpp"

namespace palestra::darwinbots {

[[gnu::flatten]] void move_bots(State& state) {
  for (Bot* each : state.bots.roster()) {
    Bot& bot = *each;
    if (bot.present) obey_tie_commands(state, bot);
    if (!bot.present) continue;
    if (bot.age < kDelayedCells) receive_inheritance(bot);
    if (bot.active) {
      turn(state, bot);
      handle_viruses(state, bot);
      if (!bot.present) continue;
    }
    advance(state, bot);
    bot.energy = limit(bot.energy, -kFull, kFull);
    for (float* store : {&bot.venom, &bot.poison, &bot.waste}) *store = limit(*store, 0, kFull);
  }
  state.bots.tidy();
}

// A newborn has no saved position, and so keeps its parent's displacement.
void measure_displacements(State& state) {
  for (Bot* bot : state.bots.roster()) {
    if (bot->saved_position != Vec{}) bot->displacement = bot->position - bot->saved_position;
  }
}

}  // namespace palestra::darwinbots
