#include "core/worlds/darwinbots/biology/sunlight.hpp"

#include <algorithm>
#include "core/worlds/darwinbots/records/audit.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kCyclesPerWhim = 2000;
constexpr float kSunStep = 0.0005F;

void move_sun(Sun& sun, Random& random) {
  if (random.below(kCyclesPerWhim) == 0) sun.growth = -sun.growth;
  if (random.below(kCyclesPerWhim) == 0) sun.drift = random.between(-1, 1);
  sun.size += static_cast<float>(sun.growth) * kSunStep;
  if (sun.size >= 1 || sun.size <= 0) sun.growth = sun.size >= 1 ? -1 : 1;
  sun.centre += static_cast<float>(sun.drift) * kSunStep;
  if (sun.centre >= 1 || sun.centre <= 0) sun.drift = sun.centre >= 1 ? -1 : 1;
}

// DarwinBots quirk: a forced day or night lasts until something else changes it, where one expects
// it to end with its cause.
void tell_time(State& state) {
  const Rules& rules = state.rules;
  Sun& sun = state.sun;
  const bool up = rules.sun_up_enabled && state.last_energy_total < rules.sun_up_threshold;
  const bool down = rules.sun_down_enabled && state.last_energy_total > rules.sun_down_threshold;
  if (up || down) {
    sun.day = up;
    if (rules.sun_threshold_mode == Rules::kSuspend) return;
    if (rules.sun_threshold_mode == Rules::kAdvance) sun.clock = 0;
  }
  if (rules.sun_threshold_mode == Rules::kThresholdsOnly && rules.sun_up_enabled &&
      rules.sun_down_enabled)
    return;
  if (rules.day_night && ++sun.clock > rules.day_length) {
    sun.day = !sun.day;
    sun.clock = 0;
  }
}

float shade(const State& state) {
  double squares = 0;
  for (const Bot* bot : state.bots.roster()) squares += bot->radius * bot->radius;
  const Vec field = state.rules.field;
  if (state.shapes.empty())
    return at_most(static_cast<float>(maths::kPi * squares / field.x / field.y), 1);
  // DarwinBots quirk: overlaps count twice, and parts outside the field count too, where one
  // expects the area that shapes really cover.
  double open = double{field.x} * field.y;
  for (const Shape& shape : state.shapes.all()) open -= double{shape.size.x} * shape.size.y;
  return at_most(static_cast<float>(maths::kPi * squares / std::max(open, 1.0)), 1);
}

bool in_band(const Band& band, float x, float width) {
  const auto within = [x](float low, float high) { return int{x >= low} & int{x <= high}; };
  return (within(band.left, band.right) | (int{band.left < 0} & within(width + band.left, width)) |
          (int{band.right > width} & within(0, band.right - width))) != 0;
}

[[gnu::noinline]] float pond_light(const Rules& rules, float y) {
  return static_cast<float>(rules.pond_light /
                            maths::pow(at_least(rounded(y / 2000 + 1), 1), rules.pond_gradient));
}

void photosynthesise(State& state, Bot& bot, bool lit) {
  const Rules& rules = state.rules;
  bot.sharing_delay = static_cast<std::int16_t>(bot.sharing_delay - int{bot.sharing_delay > 0});
  bot.cells[cell::kDaytime] = Cell{lit};
  const float light = rules.pond_mode ? pond_light(rules, bot.position.y) : rules.sun_energy;
  const float clear = 1 - state.sun.shade, load = bot.chloroplasts * (1 / kFull);
  float gain = (10 * clear * clear - load) * load * (light * (1 / 3.5F)) * static_cast<float>(lit);
  gain -= static_cast<float>(bot.age) * bot.chloroplasts * 1e-9F;
  if (rules.tide_period > 0) gain *= 1 - state.water.tide;
  const Posting posting(state, bot, item::kSunlight);
  bot.energy = at_most(bot.energy + gain * (1 - rules.feeding_to_body), kFull);
  bot.body = at_most(bot.body + gain * rules.feeding_to_body * 0.1F, kFull);
  state.refresh_radius(bot);
}

}  // namespace

Band sun_band(const State& state) {
  const Sun& sun = state.sun;
  const float half = (0.25F + 0.75F * sun.size * sun.size * sun.size) / 2,
              width = state.rules.field.x;
  return {rounded((sun.centre - half) * width), rounded((sun.centre + half) * width)};
}

[[gnu::flatten]] void shine(State& state) {
  if (state.rules.moving_sun) move_sun(state.sun, state.random);
  tell_time(state);
  const bool day = state.sun.day;
  if (day) state.sun.shade = shade(state);
  const Band band = sun_band(state);
  state.bots.for_each<cell::kDaytime>([&](Bot& bot) {
    if (bot.energy <= 0) return;
    if (day && bot.chloroplasts > 0) {
      photosynthesise(state, bot, in_band(band, bot.position.x, state.rules.field.x));
    } else {
      bot.cells[cell::kDaytime] = Cell{day};
    }
  });
}

}  // namespace palestra::darwinbots
