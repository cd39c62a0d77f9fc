#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/passes/passes.hpp"
#include "core/worlds/darwinbots/physics/physics.hpp"
#include "core/worlds/darwinbots/shapes/shapes.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {

void stir_water(State& state) {
  const Rules& rules = state.rules;
  state.water = {1, rules.y_gravity, rules.brownian_motion};
  if (rules.tide_period > 0) {
    const auto phase = static_cast<double>((state.cycle + rules.tide_offset) % rules.tide_period);
    const double wave = maths::sin(2 * maths::kPi * phase / rules.tide_period);
    const float tide = std::sqrt(at_least(static_cast<float>((1 + wave) / 2), 0));
    state.water.tide = tide;
    state.water.y_gravity = 4 * (1 - tide);
    state.water.brownian_motion = tide > 0.8F ? 10 : 0;
  }
  state.water.calm =
      rules.density == 0 && state.water.brownian_motion == 0 && state.water.y_gravity == 0;
}

[[gnu::flatten]] void apply_forces(State& state) {
  using namespace cell;
  const bool has_shapes = !state.shapes.empty();
  begin_collisions(state);
  state.bots.for_each<kUp, kFixpos, kTin1, kTrefnrg, kSlime, kParalyzed, kRefxpos, kRefeye>(
      [&](Bot& bot) {
        __builtin_prefetch(bot.cold);  // for its ties
        if (!bot.corpse()) pay_upkeep(state, bot);
        if (bot.active) suffer_afflictions(bot);
        if (!state.rules.disable_fixing) bot.fixed = bot.cells[cell::kFixpos] > 0;
        refresh_mass(state, bot);
        Vec wall_damping = has_shapes ? meet_shapes(state, bot) : Vec{};
        wall_damping += meet_borders(state, bot);
        if (bot.tie_count > 0) {
          pull_ties(bot);
          if (bot.active) twist_ties(bot);
        }
        if (!bot.fixed) {
          feel_surroundings(state, bot);
          if (bot.active && !bot.traits.movement_disabled) thrust(state, bot);
        }
        collide_with_later_bots(state, bot);
        resist_starting(state, bot);
        bot.impulse -= wall_damping;
        if (!bot.active) return;
        write_through_tie(bot);
        if (bot.age >= 2) read_through_tie(state, bot);
      },
      [&](const Bot& bot) { foresee_collisions(state, bot); });
  end_collisions(state);
}

}  // namespace palestra::darwinbots
