#include "core/worlds/darwinbots/physics/physics.hpp"
#include "core/worlds/darwinbots/senses/senses.hpp"

namespace palestra::darwinbots {
namespace {

bool at_rest(const Bot& bot) { return dot(bot.velocity, bot.velocity) < 1e-8F; }

// DarwinBots quirk: a fixed bot is pushed like any other, where one expects it to stay put.
void push_apart(State& state, Bot& a, Bot& b, Vec normal, float overlap) {
  float back = overlap / 2, on = back;
  if (!(a.fixed && b.fixed) && !(at_rest(a) && at_rest(b))) {
    const float push = overlap * state.rules.collision_push / (a.mass + b.mass);
    back = push * b.mass;
    on = push * a.mass;
  }
  state.shift(a, a.position - normal * back);
  state.shift(b, b.position + normal * on);
}

// DarwinBots quirk: only a bot's own motion towards the other counts, and momenta are clamped,
// where one expects momentum to be conserved.
void exchange_velocity(Bot& a, Bot& b, Vec normal, float elasticity) {
  const float mass_a = a.fixed ? kFull : a.mass, mass_b = b.fixed ? kFull : b.mass;
  const auto approach = [](float speed) { return speed > 0 ? speed : 1e-6F; };
  const float speed_a = approach(0.99F * dot(a.velocity, normal));
  const float speed_b = -approach(-0.99F * dot(b.velocity, normal));
  const float share = 1 / (mass_a + mass_b);
  const auto change = [&](float mass, float speed, float other_mass, float other_speed) {
    const float momentum = limit((1 + elasticity) * other_mass, -kFull, kFull) * other_speed +
                           limit(mass - elasticity * other_mass, -kFull, kFull) * speed;
    return limit(normal * momentum, kFull) * share - normal * speed;
  };
  if (!a.fixed) a.velocity += change(mass_a, speed_a, mass_b, speed_b);
  if (!b.fixed) b.velocity += change(mass_b, speed_b, mass_a, speed_a);
}

[[gnu::noinline, gnu::flatten]] void collide(State& state, Bot& a, Bot& b) {
  const Vec offset = b.position - a.position;
  const float distance = length(offset), overlap = a.radius + b.radius - distance;
  if (overlap <= 0 || distance == 0) return;

  const Vec normal = offset * (1 / distance);
  push_apart(state, a, b, normal, overlap);
  exchange_velocity(a, b, normal, state.rules.elasticity);
  feel_touch(a, b);
  feel_touch(b, a);
  if (!a.corpse()) fill_references(state, a, b);
  if (!b.corpse()) fill_references(state, b, a);
}

// The bots in order that it may touch: all of those after the slot `done`, and perhaps others.
std::span<Bot* const> bots_to_meet(State& state, const Bot& bot, int done) {
  if (!state.plain) {
    Contacts& close = state.close_pairs.above(bot.slot);
    if (close.count == 0) return {};
    if (close.complete()) return state.in_order(close.listed());
  }
  return state.near(state.neighbours, {bot.position, bot.radius + PairLists::kMargin, done});
}

}  // namespace

void begin_collisions(State& state) {
  if (state.plain) return;
  state.close_pairs.open(state.neighbours, state.kernels,
                         static_cast<int>(state.bots.slots().size()));
}

void end_collisions(State& state) { state.close_pairs.close(); }

void foresee_collisions(State& state, const Bot& bot) {
  if (state.plain) return;
  for (const float slot : state.close_pairs.above(bot.slot).listed()) {
    using namespace cell;
    state.neighbours.fetch(static_cast<int>(slot));
    state.bots.fetch_slot(static_cast<int>(slot), {kAim, kXpos, kMemloc, kRefxpos, kRefeye, kOut1});
  }
}

void collide_with_later_bots(State& state, Bot& bot) {
  int done = bot.slot;
  for (bool searching = true; searching;) {
    searching = false;
    const unsigned version = state.close_pairs.version();
    for (Bot* other : bots_to_meet(state, bot, done)) {
      if (other->slot <= done) continue;
      collide(state, bot, *other);
      done = other->slot;
      searching = state.close_pairs.version() != version;
      if (searching) break;
    }
  }
}

}  // namespace palestra::darwinbots
