#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>

#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/fouls.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"

namespace palestra::darwinbots {
namespace {

struct Substance {
  float Bot::*store;
  int command, report;
  float energy, most;  // for each unit, and in a cycle
  float Rules::Costs::*fee;
  bool multibots_pay_less;
  Act act;
  const Item& item;
};
constexpr Substance kSubstances[] = {
    {&Bot::venom, cell::kStrvenom, cell::kVenom, 1, 100, &Rules::Costs::venom, false,
     Act::kMakeVenom, item::kVenom},
    {&Bot::poison, cell::kStrpoison, cell::kPoison, 0.25F, 100, &Rules::Costs::poison, false,
     Act::kMakePoison, item::kPoison},
    {&Bot::shell, cell::kMkshell, cell::kShell, 0.1F, 100, &Rules::Costs::shell, true,
     Act::kMakeShell, item::kShell},
    {&Bot::slime, cell::kMkslime, cell::kSlime, 0.1F, 200, &Rules::Costs::slime, true,
     Act::kMakeSlime, item::kSlime},
};

constexpr float kMostConverted = 100;   // energy, to or from body in a cycle
constexpr float kEnergyKeptBack = 100;  // when buying chloroplasts
constexpr float kSafeFromShock = 3000;

// Unmaking costs as much as making. DarwinBots quirk: the fee can leave the bot in debt, where one
// expects it to limit the amount.
[[gnu::noinline, gnu::flatten]] void make(State& state, Bot& bot, const Substance& what) {
  const Posting posting(state, bot, what.item);
  const int command = bot.take(what.command);
  float& store = bot.*what.store;
  const float room = at_least(command > 0 ? kFull - store : store, 0);
  const float amount =
      at_most(at_most(static_cast<float>(std::abs(command)), bot.energy / what.energy),
              at_most(what.most, room));
  store += command > 0 ? amount : -amount;
  bot.energy -= amount * what.energy;
  const float fee = amount * state.priced(state.rules.cost.*what.fee);
  bot.energy -=
      what.multibots_pay_less && bot.multibot ? fee / static_cast<float>(bot.tie_count + 1) : fee;
  bot.waste += fee;
  bot.cells[what.report] = what.report == cell::kVenom ? cell_floor(store) : cell_value(store);
}

void fade(Bot& bot, float& store, int address) {
  bot.cells[address] = 0;
  if (store == 0) return;
  const float left = store * 0.98F;
  store = left < 0.5F ? 0 : left;
  bot.set_cell(address, store);
}

void suffer(Bot& bot, Affliction& affliction, int address) {
  if (affliction.on()) {
    bot.cells[affliction.target] = affliction.value;
    affliction.countdown -= 1;
    // DarwinBots quirk: what is left of the countdown stays, even if negative, where one expects 0.
    if (affliction.countdown < 1) affliction = {affliction.countdown};
  }
  bot.cells[address] = affliction.countdown == 0 ? Cell{0} : cell_floor(affliction.countdown);
}

// A cell other than the two given.
int random_cell(Random& random, int barred, int also_barred) {
  for (;;) {
    const int address = random.between(1, dna::kCells);
    if (address != barred && address != also_barred) return address;
  }
}

[[gnu::noinline]] void digest_waste(State& state, Bot& bot) {
  const Posting posting(state, bot, item::kDigestion);
  const float rate = bot.chloroplasts / kFull, to_body = state.rules.feeding_to_body;
  const auto digest = [&](bool into_body) {
    const float used = rate * (into_body ? to_body : 1 - to_body),
                gain = used / (into_body ? 20 : 2);
    float& gainer = into_body ? bot.body : bot.energy;
    if (bot.waste <= 0 || gainer + gain >= kFull) return;
    gainer += gain;
    bot.waste = at_least(bot.waste - used, 0);
  };
  const bool body_first = state.random.coin();
  digest(body_first);
  digest(!body_first);
}

[[gnu::noinline]] void scramble(State& state, Bot& bot, float excess) {
  // After this many writes no cell is likely to have been missed.
  constexpr float kMostWrites = 32000;
  for (int writes = nearest(at_most(excess / 4, kMostWrites)); writes > 0; --writes) {
    const int address = random_cell(state.random, cell::kMkchlr, cell::kRmchlr);
    bot.cells[address] = static_cast<Cell>(state.random.between(-32000, 32000));
  }
}

[[gnu::noinline]] void overflow(State& state, Bot& bot) {
  bot.waste = 31000;
  bot.permanent_waste += 0.5F;
  charge(state, bot, item::kShooting,
         state.priced(state.rules.cost.shot) / static_cast<float>(bot.tie_count + 1));
  emit(state, bot, kWasteShot, 500);
}

void trade_chloroplasts(State& state, Bot& bot) {
  const int bought = bot.take(cell::kMkchlr);
  const auto change = static_cast<float>(bought - bot.take(cell::kRmchlr));
  if (change > 0) {
    const float price = change * state.priced(state.rules.cost.chloroplast);
    const bool crowded = bot.traits.plant && state.chloroplast_units > state.rules.max_plant_units;
    if (crowded || bot.energy - price < kEnergyKeptBack) return;
    charge(state, bot, item::kChloroplasts, price);
  }
  bot.chloroplasts += change;
}

// 0.5 / 100^(chloroplasts / 16000), as a power of two times a short series.
float chloroplast_decay(float chloroplasts) {
  constexpr float kHalvings = 6.643856189774724F / 16000;
  const float exponent = -1 - chloroplasts * kHalvings;
  const int whole = nearest(exponent);
  const float x = (exponent - static_cast<float>(whole)) * static_cast<float>(maths::kLn2),
              x2 = x * x;
  const float series =
      (1 + x) + x2 * ((0.5F + x * (1.0F / 6)) + x2 * (1.0F / 24 + x * (1.0F / 120)));
  return series * std::bit_cast<float>((127 + whole) << 23);
}

}  // namespace

void pay_upkeep(State& state, Bot& bot) {
  const Rules& rules = state.rules;
  if (const int years = bot.age - rules.age_cost_start; years > 0) {
    float cost = rules.cost.age;
    if (rules.age_cost_mode == Rules::kLog) cost *= static_cast<float>(maths::log(years));
    if (rules.age_cost_mode == Rules::kLinear)
      cost += static_cast<float>(years) * rules.age_cost_slope;
    charge(state, bot, item::kAge, state.priced(cost));
  }
  charge(state, bot, item::kBodyUpkeep, bot.body * state.priced(rules.cost.body_upkeep));
  charge(state, bot, item::kDnaUpkeep,
         static_cast<float>(bot.dna_length - 1) * state.priced(rules.cost.dna_upkeep));
  fade(bot, bot.slime, cell::kSlime);
  fade(bot, bot.poison, cell::kPoison);
}

void suffer_afflictions(Bot& bot) {
  suffer(bot, bot.paralysis, cell::kParalyzed);
  suffer(bot, bot.poisoning, cell::kPoisoned);
}

[[gnu::noinline, gnu::flatten]] void afflict(State& state, Affliction& affliction, float dose,
                                             int target, Cell value) {
  int address = (target - 1) % dna::kCells + 1;
  if (target <= 0) address = random_cell(state.random, cell::kDelgene, cell::kDelgene);
  affliction = {at_most(affliction.countdown + dose, kFull),
                static_cast<Cell>(address == cell::kDelgene ? 0 : address), value};
}

void make_substances(State& state, Bot& bot) {
  const Cell* cells = bot.cells;
  if ((cells[cell::kStrvenom] | cells[cell::kStrpoison] | cells[cell::kMkshell] |
       cells[cell::kMkslime]) == 0)
    return;
  for (const Substance& what : kSubstances) {
    if (cells[what.command] == 0) continue;
    // DarwinBots quirk: without energy the command is kept for the next cycle, where one expects it
    // to be dropped.
    if (bot.energy > 0) make(state, bot, what);
    if (judge(state, bot, what.act) && !bot.present) return;
  }
}

void handle_waste(State& state, Bot& bot) {
  if (at_most(bot.waste, bot.chloroplasts) > 0) digest_waste(state, bot);
  const float threshold = state.rules.waste_threshold, all = bot.waste + bot.permanent_waste;
  if (threshold >= 0 && all > threshold) scramble(state, bot, all - threshold);
  if (bot.waste > kFull) overflow(state, bot);
  bot.permanent_waste = limit(bot.permanent_waste, -kFull, kFull);
  bot.waste = at_least(bot.waste, 0);
  bot.set_cell_unclamped(cell::kWaste, bot.waste);
  bot.set_cell_unclamped(cell::kPwaste, bot.permanent_waste);
}

float waste_safe_from_scrambling(const State& state) {
  if (state.rules.waste_threshold < 0) return std::numeric_limits<float>::infinity();
  float fees = 1;
  for (const Substance& what : kSubstances) {
    fees += 1.01F * what.most * std::fabs(state.priced(state.rules.cost.*what.fee));
  }
  return state.rules.waste_threshold - fees;
}

void manage_chloroplasts(State& state, Bot& bot) {
  if (bot.cells[cell::kMkchlr] > 0 || bot.cells[cell::kRmchlr] > 0) trade_chloroplasts(state, bot);
  if (bot.chloroplasts > 0) bot.chloroplasts -= chloroplast_decay(bot.chloroplasts);
  bot.chloroplasts = limit(bot.chloroplasts, 0, kFull);
  bot.set_cell_unclamped(cell::kChlr, bot.chloroplasts);
  bot.set_cell_unclamped(cell::kLight, kFull * (1 - state.sun.shade));
  state.refresh_radius(bot);
}

// DarwinBots quirk: a bot can convert energy or body that it does not have, where one expects a
// check.
void convert_body(State& state, Bot& bot) {
  if (bot.cells[cell::kStrbody] > 0) {
    const Posting posting(state, bot, item::kConversion);
    const float energy = at_most(static_cast<float>(bot.take(cell::kStrbody)), kMostConverted);
    bot.energy -= energy;
    bot.body = at_most(bot.body + energy / 10, kFull);
    state.refresh_radius(bot);
  }
  if (bot.cells[cell::kFdbody] > 0) {
    const Posting posting(state, bot, item::kConversion);
    const float energy = at_most(static_cast<float>(bot.take(cell::kFdbody)), kMostConverted);
    bot.energy = at_most(bot.energy + energy, kFull);
    bot.body -= energy / 10;
    state.refresh_radius(bot);
  }
  if (const float body = limit(bot.body, 0, kFull); body != bot.body) [[unlikely]] {
    const Posting posting(state, bot, body == 0 ? item::kDebts : item::kOverflow);
    bot.body = body;
  }
  bot.set_cell_unclamped(cell::kBody, bot.body);
}

void limit_energy(const State& state, Bot& bot, float least) {
  if (const float energy = limit(bot.energy, least, kFull); energy != bot.energy) [[unlikely]] {
    const Posting posting(state, bot, energy == least ? item::kDebts : item::kOverflow);
    bot.energy = energy;
  }
}

void set_buoyancy(Bot& bot) {
  if (bot.cells[cell::kSetboy] == 0) return;
  bot.buoyancy = limit(bot.buoyancy + static_cast<float>(bot.take(cell::kSetboy)) / kFull, 0, 1);
  bot.set_cell(cell::kRdboy, kFull * bot.buoyancy);
}

void suffer_shock(State& state, Bot& bot) {
  if (bot.remembered_energy - bot.energy > bot.remembered_energy / 2 &&
      bot.energy > kSafeFromShock) {
    const Posting posting(state, bot, item::kShocked);
    bot.energy = 0;
    state.refresh_radius(bot);
  }
}

void grow_older(Bot& bot) {
  constexpr int kOldest = 32000;
  ++bot.age;
  bot.cells[cell::kRobage] = static_cast<Cell>(std::min(bot.age, kOldest));
  Cell& timer = bot.cells[cell::kTimer];
  timer = static_cast<Cell>(timer < kOldest ? timer + 1 : -kOldest);
}

}  // namespace palestra::darwinbots
