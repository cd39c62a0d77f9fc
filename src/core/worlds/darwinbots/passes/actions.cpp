#include "core/worlds/darwinbots/biology/births.hpp"
#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/biology/heredity.hpp"
#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/passes/passes.hpp"
#include "core/worlds/darwinbots/senses/senses.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

void act(State& state, Bot& bot) {
  if (bot.traits.mutates && state.mutation.enabled) mutate_in_life(state, bot);
  make_substances(state, bot);
  if (!bot.present) return;
  handle_waste(state, bot);
  if (bot.cells[cell::kShoot] != 0) fire(state, bot);
  if (!bot.present) return;
  if (!bot.traits.no_chloroplasts) manage_chloroplasts(state, bot);
  convert_body(state, bot);
  set_buoyancy(bot);
  ask_for_births(state, bot);
  if (!bot.traits.plant) suffer_shock(state, bot);
  Bot* seen = sense(state, bot);
  if (bot.cells[cell::kTie] != 0) fire_tie(state, bot, seen);
}

void take_turn(State& state, Bot& bot) {
  report_tie(bot);
  if (bot.active) act(state, bot);
  if (!bot.present) return;
  if (!bot.corpse()) {
    grow_older(bot);
    check_death(state, bot);
  }
  state.count_energy(bot.worth());
}

}  // namespace

[[gnu::flatten]] void act_and_sense(State& state) {
  using namespace cell;
  state.bots.for_each<kUp, kPain, kNrg, kTie, kSun, kTieang, kEye5, kEye5dir, kRefxpos, kRefeye,
                      kWaste, kChlr>(
      [&](Bot& bot) {
        if (bot.present) take_turn(state, bot);
        finish_turn(state, bot);
      },
      [&](const Bot& bot) {
        state.bots.fetch_slot(bot.watched, {kAim, kXpos, kOut1});
      });
}

}  // namespace palestra::darwinbots
