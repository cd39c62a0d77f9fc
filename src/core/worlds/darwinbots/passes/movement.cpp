#include "core/worlds/darwinbots/biology/heredity.hpp"
#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/passes/passes.hpp"
#include "core/worlds/darwinbots/physics/physics.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {

[[gnu::flatten]] void move_bots(State& state) {
  using namespace cell;
  state.bots.for_each<kUp, kVelup, kVtimer, kNumties, kSharenrg, kShareshell, kSharechlr>(
      [&](Bot& bot) {
        if (bot.present) obey_tie_commands(state, bot);
        if (!bot.present) return;
        if (bot.age < kDelayedCells) receive_inheritance(bot);
        if (bot.active) {
          turn(state, bot);
          handle_viruses(state, bot);
          if (!bot.present) return;
        }
        advance(state, bot);
        limit_energy(state, bot, -kFull);
        bot.venom = limit(bot.venom, 0, kFull);
        bot.poison = limit(bot.poison, 0, kFull);
        bot.waste = limit(bot.waste, 0, kFull);
      });
  state.bots.tidy();
}

}  // namespace palestra::darwinbots
