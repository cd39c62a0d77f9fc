#include <algorithm>

#include "core/worlds/darwinbots/physics/physics.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kNegligible = 1e-7F;
constexpr float kHeaviestFelt = 192;  // attraction and buoyancy count no mass above this

float unless_negligible(float x) { return std::fabs(x) < kNegligible ? 0 : x; }

[[gnu::noinline]] void attract_later_bots(State& state, Bot& bot) {
  const std::vector<Bot*>& slots = state.bots.slots();
  const float pull = state.rules.planet_eaters_g * at_most(bot.mass, kHeaviestFelt);
  for (Bot* other : std::span(slots).subspan(bot.slot + 1)) {
    if (other == nullptr) continue;
    const Vec offset = other->position - bot.position;
    const float distance = length(offset);
    if (distance == 0) continue;
    const float force =
        at_most(pull * at_most(other->mass, kHeaviestFelt) / (distance * distance), kFull);
    bot.impulse += offset * (force / distance);
    other->impulse -= offset * (force / distance);
  }
}

// DarwinBots quirk: the loss of speed grows with the mass, so heavy bots stop sooner, where one
// expects all to slow alike.
void rub(const Rules& rules, Bot& bot) {
  constexpr float kStopsSpin = 48;
  const float loss = bot.mass * rules.z_gravity * rules.kinetic_friction;
  if (bot.spin != 0)
    bot.spin = unless_negligible(bot.spin * at_least(kStopsSpin - loss, 0) / kStopsSpin);
  if (is_tiny(bot.velocity)) return;
  const float speed = std::sqrt(dot(bot.velocity, bot.velocity));
  bot.velocity = bot.velocity * (at_least(speed - loss, 0) / speed);
}

// The drag coefficient of a sphere, by its Reynolds number.
double drag_coefficient(double reynolds) {
  constexpr double kBeforeCrisis = 0.4110145, kAfterCrisis = 0.09;
  if (reynolds == 0) return 0;
  if (reynolds < 300000) return 24 / reynolds + 6 / (1 + std::sqrt(reynolds)) + 0.4;
  const double into_crisis = (reynolds - 300000) / 50000;
  if (into_crisis < 1)
    return kBeforeCrisis + (kAfterCrisis - kBeforeCrisis) * into_crisis * into_crisis;
  if (reynolds < 600000) return kAfterCrisis;
  return reynolds < 4000000 ? kAfterCrisis * maths::pow(reynolds / 600000, 0.55) : 0.255;
}

[[gnu::noinline]] void drag(const Rules& rules, Bot& bot) {
  if (bot.velocity == Vec{}) return;
  bot.spin = unless_negligible(bot.spin * at_least(static_cast<float>(1 - rules.density * 1e6), 0));
  const double speed = length(bot.velocity), radius = bot.radius;
  if (speed == 0 || rules.viscosity == 0) return;
  const double coefficient = drag_coefficient(2 * radius * speed * rules.density / rules.viscosity);
  const double loss =
      0.5 * coefficient * rules.density * speed * speed * maths::kPi * radius * radius;
  bot.velocity = bot.velocity * static_cast<float>(loss > speed ? 0.01 : 1 - loss / speed);
}

void jostle(State& state, Bot& bot) {
  const auto push = static_cast<float>(0.5 * state.water.brownian_motion * state.random.uniform());
  bot.impulse += direction(static_cast<float>(kWholeTurn * state.random.uniform())) * push;
  bot.spin += push / 100 * static_cast<float>(state.random.uniform() - 0.5);
}

// In a pond, buoyancy chooses the depth at which a bot floats.
void fall(const State& state, Bot& bot) {
  const Rules& rules = state.rules;
  const Water& water = state.water;
  bool rises = false;
  if (rules.pond_mode && !rules.wrap_vertical) {
    if (bot.buoyancy > 0 && rules.movement_efficiency > kNegligible) {
      const Posting posting(state, bot, item::kFloating);
      bot.energy -= bot.buoyancy * at_most(bot.mass, kHeaviestFelt) * water.y_gravity /
                    rules.movement_efficiency * state.priced(rules.cost.move);
    }
    rises = water.tide > 0 && 1 / water.tide - bot.position.y / rules.field.y <= bot.buoyancy;
  }
  bot.impulse.y += (rises ? -water.y_gravity : water.y_gravity) * bot.mass;
}

// Turning is paid for, and can cancel spin but never makes any. Returns the spin that still acts
// in this cycle.
[[gnu::noinline]] float work_at_turning(State& state, Bot& bot, bool relative) {
  const int goal = bot.cells[cell::kSetaim];
  auto turn = static_cast<float>(bot.cells[cell::kAimsx] - bot.cells[cell::kAimdx]);
  if (!relative) {
    turn = kUnitsPerRadian * signed_angle(static_cast<float>(goal) / kUnitsPerRadian - bot.aim);
    // DarwinBots quirk: a goal that is numerically far away costs whole turns more, where one
    // expects the price of the shorter way round.
    const float turns =
        rounded((kUnitsPerRadian * bot.aim - static_cast<float>(goal)) / kUnitsPerTurn);
    turn += kUnitsPerTurn * std::fabs(turns) * sign(turn);
  }
  const float radians = turn / kUnitsPerRadian;
  charge(state, bot, item::kTurning,
         std::fabs(rounded(radians * 1000) / 1000 * state.priced(state.rules.cost.turn)));

  const float spin = std::fabs(bot.spin) > kWholeTurn ? std::fmod(bot.spin, kWholeTurn) : bot.spin;
  bot.spin = spin > 0 ? limit(spin + radians, 0, spin) : limit(spin + radians, spin, 0);
  return spin;
}

}  // namespace

void refresh_mass(const State& state, Bot& bot) {
  bot.mass = limit(bot.body / 1000 + bot.shell / 200 + 0.99F * bot.chloroplasts, 1, kFull);
  const double density = state.rules.density, radius = bot.radius;
  bot.added_mass =
      density == 0 ? 0 : static_cast<float>(0.5 * density * 4.18879 * radius * radius * radius);
}

void feel_surroundings(State& state, Bot& bot) {
  const Rules& rules = state.rules;
  bot.velocity = {unless_negligible(bot.velocity.x), unless_negligible(bot.velocity.y)};
  if (rules.planet_eaters) attract_later_bots(state, bot);
  if (rules.z_gravity != 0) rub(rules, bot);
  if (state.water.calm) return;
  if (rules.density != 0) drag(rules, bot);
  if (state.water.brownian_motion != 0) jostle(state, bot);
  if (state.water.y_gravity != 0) fall(state, bot);
}

void thrust(State& state, Bot& bot) {
  const Cell* cells = bot.cells;
  if ((cells[cell::kUp] | cells[cell::kDn] | cells[cell::kSx] | cells[cell::kDx]) == 0) return;
  const Rules& rules = state.rules;
  const float ahead = limit(static_cast<float>(cells[cell::kUp] - cells[cell::kDn]), -kFull, kFull);
  const float aside = limit(static_cast<float>(cells[cell::kDx] - cells[cell::kSx]), -kFull, kFull);
  Vec push = (bot.thrust_facing * ahead + right_of(bot.thrust_facing) * aside) * bot.mass;
  float size = length(push);
  if (size > rules.max_velocity) {
    // DarwinBots quirk: each component is clamped before the push is scaled, so a huge request is
    // skewed and weak, where one expects full thrust.
    push = limit(push, kFull) * (rules.max_velocity / size);
    size = length(push);
  }
  bot.impulse += push * rules.movement_efficiency;
  // DarwinBots quirk: a bot that cannot pay moves anyway and is lifted out of debt, where one
  // expects it to stand still.
  charge(state, bot, item::kMoving,
         at_least(at_most(size * state.priced(rules.cost.move), bot.energy), -1000));
}

// A moving bot's impulse meets the friction in proportion to the sine of its angle to the motion.
void resist_starting(const State& state, Bot& bot) {
  const float push = dot(bot.impulse, bot.impulse);
  if (push == 0) return;
  const float grip = bot.mass * state.rules.z_gravity * state.rules.static_friction;
  const float speed = length(bot.velocity);
  const bool held = speed == 0 ? bot.velocity == Vec{} && grip * grip > push
                               : grip * std::fabs(cross(bot.velocity, bot.impulse)) > speed * push;
  if (held) bot.impulse = {};
}

// .setaim wins unless it still holds the present heading.
void turn(State& state, Bot& bot) {
  Cell* cells = bot.cells;
  const float units = kUnitsPerRadian * bot.aim;
  const bool relative = cells[cell::kSetaim] == nearest(units);
  const int turned_to =
      nearest(units + static_cast<float>(cells[cell::kAimsx] - cells[cell::kAimdx]));
  constexpr unsigned kManyTurns = 64 * kUnitsPerTurn;
  // Chosen by arithmetic, since no CPU could predict a branch here.
  const int asked = cells[cell::kSetaim] + int{relative} * (turned_to - cells[cell::kSetaim]);
  const int goal = static_cast<int>((kManyTurns + asked) % kUnitsPerTurn);
  const bool effortless = bot.spin == 0 && state.rules.cost.turn == 0;
  const float spin = effortless ? 0 : work_at_turning(state, bot, relative);

  bot.aim = static_cast<float>(goal) / kUnitsPerRadian + spin;
  bot.thrust_facing = bot.facing = spin == 0 ? kUnitDirections[goal] : direction(bot.aim);
  cells[cell::kAimsx] = cells[cell::kAimdx] = 0;
  cells[cell::kAim] = cells[cell::kSetaim] =
      static_cast<Cell>(spin == 0 ? goal : nearest(kUnitsPerRadian * bot.aim));
}

void advance(const State& state, Bot& bot) {
  const Rules& rules = state.rules;
  Vec velocity;
  float speed = 0;
  if (!bot.fixed) {
    velocity = bot.velocity + limit(bot.impulse, kFull) * (1 / (bot.mass + bot.added_mass));
    speed = std::sqrt(dot(velocity, velocity));
    if (speed > rules.max_velocity) {
      velocity = velocity * (rules.max_velocity / speed);
      speed = rules.max_velocity;
    }
    bot.position += velocity;
  }
  bot.impulse = {};
  if (rules.zero_momentum) velocity = {};
  bot.velocity = velocity;

  Cell* cells = bot.cells;
  const int ahead = nearest(dot(velocity, bot.facing)),
            aside = nearest(dot(velocity, right_of(bot.facing)));
  clear_cells(cells, cell::kUp, cell::kDx);
  cells[cell::kVelscalar] = static_cast<Cell>(nearest(speed));
  cells[cell::kVelup] = static_cast<Cell>(ahead);
  cells[cell::kVeldn] = static_cast<Cell>(-ahead);
  cells[cell::kVeldx] = static_cast<Cell>(aside);
  cells[cell::kVelsx] = static_cast<Cell>(-aside);
  cells[cell::kMass] = static_cast<Cell>(nearest(bot.mass));
  cells[cell::kMaxvel] = static_cast<Cell>(nearest(rules.max_velocity));
}

}  // namespace palestra::darwinbots
