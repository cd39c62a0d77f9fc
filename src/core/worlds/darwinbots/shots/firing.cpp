#include <bit>
#include <cstdlib>

#include "core/worlds/darwinbots/fouls.hpp"
#include "core/worlds/darwinbots/limits.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kScatter = 20;  // DNA units either way
constexpr int kLargestUnboosted = 4;

// The logarithm to base 2 of a number over 1, to within 0.008: its bits, and a parabola between
// powers of two.
float rough_log2(float x) {
  const auto bits = std::bit_cast<std::int32_t>(x) - std::bit_cast<std::int32_t>(1.0F);
  const float part = static_cast<float>(bits & 0x7fffff) * 0x1p-23F;
  return static_cast<float>(bits) * 0x1p-23F + 0.3466F * part * (1 - part);
}

float shot_range(float combined_body, float factor) {
  if (combined_body <= 10) return factor;
  const auto cycles = [&](double log) {
    return nearest(static_cast<float>(60 * log * factor + 41)) / static_cast<int>(kShotSpeed);
  };
  // The true logarithm is slow, and is needed only if its bounds give different ranges.
  const double rough = maths::kLn2 * rough_log2(combined_body);
  const int least = cycles(rough - 0.01);
  return static_cast<float>(least == cycles(rough + 0.01) ? least
                                                          : cycles(maths::log(combined_body)));
}

// The shot is fired even if the bot cannot cover the price.
void pay_for_shot(const State& state, Bot& bot, float price) {
  charge(state, bot, item::kShooting, at_most(price, bot.energy));
}

float shared_price(const State& state, const Bot& bot) {
  return state.priced(state.rules.cost.shot) / static_cast<float>(bot.tie_count + 1);
}

// A large .shootval buys power, and a large negative one range.
void fire_feeding_shot(State& state, Bot& bot, int type, int boost) {
  const float body = static_cast<float>(bot.multibot ? bot.tie_count + 1 : 1) * bot.body;
  const float amount = type == kTakeEnergy ? 20 + body / 5 : 10 + body / 2;
  const float unit_price = state.priced(state.rules.cost.shot);
  const auto size = static_cast<float>(std::abs(boost));
  const bool boosted = size > kLargestUnboosted;
  const float price = boosted ? size * unit_price : shared_price(state, bot);
  float factor = boosted ? static_cast<float>(maths::log2(size / 2)) : 1;
  // DarwinBots quirk: with an energy of 2 or less the whole boost is granted, where one expects as
  // much as the bot can pay for.
  if (price > bot.energy && bot.energy > 2)
    factor = static_cast<float>(maths::log2(bot.energy / unit_price));
  pay_for_shot(state, bot, price);
  emit(state, bot, type, boost > 0 ? amount * factor : amount, boost > 0 ? 1 : factor);
}

void fire_substance(State& state, Bot& bot, int type, int value) {
  const auto size = static_cast<float>(std::abs(value));
  float amount = 0, price = shared_price(state, bot);
  if (type == kEnergyShot) {
    amount = value != 0 ? at_most(size, bot.energy) : bot.energy / 100;
    price += amount;
  } else if (type == kVenomShot) {
    amount = value != 0 ? at_most(size, bot.venom) : bot.venom / 20;
    bot.venom -= amount;
    bot.set_cell(cell::kVenom, bot.venom);
  } else {
    amount = value != 0 ? at_most(size, bot.waste) : bot.waste / 20;
    bot.waste -= 0.99F * amount;
    bot.permanent_waste += 0.01F * amount;
  }
  pay_for_shot(state, bot, price);
  emit(state, bot, type, amount);
}

}  // namespace

[[gnu::noinline, gnu::flatten]] void fire(State& state, Bot& bot) {
  const int type = bot.take(cell::kShoot), value = bot.take(cell::kShootval);
  if (bot.energy <= 0) return;
  if (type == kTakeEnergy || type == kTakeBody) {
    fire_feeding_shot(state, bot, type, value);
  } else if (type == kEnergyShot || type == kVenomShot || type == kWasteShot) {
    fire_substance(state, bot, type, value);
  } else if (type == kSpermShot) {
    pay_for_shot(state, bot, state.priced(state.rules.cost.shot));
    emit(state, bot, kSpermShot, 0).dna = bot.dna;
  } else if (type > 0) {
    pay_for_shot(state, bot, state.priced(state.rules.cost.shot));
    // DarwinBots quirk: a multiple of 1000 is sperm with no DNA in it, where one expects a write to
    // cell 1000.
    const int address = type % dna::kCells;
    emit(state, bot, address == 0 ? kSpermShot : address, static_cast<float>(value));
    judge(state, bot, Act::kMemoryShot);
  }
}

[[gnu::noinline, gnu::flatten]] Shot& emit(State& state, Bot& bot, int type, float amount,
                                           float range_factor) {
  const int aside = bot.take(cell::kAimshoot), backwards = bot.take(cell::kBackshot);
  float angle = bot.aim;
  if (aside != 0) {
    angle -= static_cast<float>(aside % kUnitsPerTurn) / kUnitsPerRadian;
  } else if (backwards != 0) {
    angle -= kHalfTurn;
  }
  const Vec along = direction(
      angle + static_cast<float>(state.random.between(-kScatter, kScatter)) / kUnitsPerRadian);
  Vec muzzle = bot.position + along * bot.radius;
  if (!bot.corpse()) muzzle = muzzle - bot.velocity + bot.displacement;

  Shot& shot = add_shot(state, bot, type, muzzle, bot.displacement + along * kShotSpeed);
  shot.range = shot_range(bot.combined_body, range_factor);
  shot.charge = type == kEnergyShot ? at_most(amount, kFull) : kShotSpeed * shot.range;
  shot.value = cell_floor(amount);
  shot.target = bot.cells[cell::kVloc];
  shot.target_value = bot.cells[cell::kVenval];
  return shot;
}

Shot& add_shot(State& state, Bot& owner, int type, Vec position, Vec velocity) {
  if (std::ssize(state.shots) >= kMostShots) state.overrun = true;
  Shot& shot = state.shots.emplace_back();
  if (state.shots.size() + 4 < state.shots.capacity()) __builtin_prefetch(&shot + 4, 1);
  shot.position = position;
  shot.previous = position - velocity;
  shot.velocity = velocity;
  shot.type = static_cast<Cell>(type);
  shot.lineage = owner.lineage;
  shot.owner = owner.ref();
  return shot;
}

}  // namespace palestra::darwinbots
