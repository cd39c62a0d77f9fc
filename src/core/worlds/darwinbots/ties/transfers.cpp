#include <algorithm>

#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/dna/mutation/crossover.hpp"
#include "core/worlds/darwinbots/fouls.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

constexpr double kFurthestSharer = 0.25;  // of chloroplasts, in genetic distance
constexpr std::int16_t kSharingDelay = 8;

void share_energy(const State& state, Bot& bot, Bot& partner, int command) {
  if (bot.energy < 0 || partner.energy < 0) return;
  const Posting own(state, bot, item::kSharing, partner.lineage);
  const Posting partners(state, partner, item::kSharing, bot.lineage);
  const auto percent = static_cast<float>(command % 100 == 0 ? 100 : command % 100);
  const float most = at_least(bot.body, 0);
  float change = at_most((bot.energy + partner.energy) * percent / 100, kFull) - bot.energy;
  change = limit(change, -most, most);
  change = limit(change, -bot.energy, kFull - bot.energy);
  change = limit(change, partner.energy - kFull, partner.energy);
  partner.energy -= change;
  bot.energy += change;
  bot.energy -= 0.01F * std::fabs(change);
}

// Returns whether the command asks for anything.
bool share_store(float& own, float& partners, int command) {
  if (command <= 0) return false;
  const float total = own + partners, percent = static_cast<float>(std::min(command, 99));
  own = at_most(total * percent / 100, kFull);
  partners = at_most(total * (100 - percent) / 100, kFull);
  return true;
}

void share_chloroplasts(Bot& bot, Bot& partner) {
  if (bot.traits.no_chloroplasts || bot.sharing_delay > 0) return;
  if (bot.dna != partner.dna &&
      dna::further_apart(bot.dna->genome(), partner.dna->genome(), kFurthestSharer)) {
    bot.sharing_delay = kSharingDelay;
  } else {
    share_store(bot.chloroplasts, partner.chloroplasts, bot.cells[cell::kSharechlr]);
  }
}

// Energy or body, and what a unit of it becomes in the bot that gains it.
struct Food {
  float Bot::*store;
  float most_given, most_taken;
  float to_energy, to_body;
};
constexpr Food kEnergyFood = {&Bot::energy, 1000, 3000, 0.7F, 0.029F};
constexpr Food kBodyFood = {&Bot::body, 100, 300, 0.03F, 0.987F};

void feed(State& state, const Food& food, Bot& loser, Bot& gainer, float amount) {
  loser.*food.store -= amount;
  gainer.energy = at_most(gainer.energy + food.to_energy * amount, kFull);
  gainer.body = at_most(gainer.body + food.to_body * amount, kFull);
  gainer.waste += 0.01F * amount;
  state.refresh_radius(gainer);
}

// Returns what was taken, which is negative if the partner's store was.
float drain(State& state, const Food& food, Bot& bot, Bot& partner, float wanted) {
  float amount = at_most(wanted, partner.*food.store);
  const float dose = std::fabs(amount) / 4;
  if (partner.lineage != bot.lineage && partner.poison > dose) {
    afflict(state, bot.poisoning, dose, partner.cells[cell::kPloc], partner.cells[cell::kPval]);
    partner.poison -= dose;
    partner.set_cell(cell::kPoison, partner.poison);
    amount = 0;
  }
  if (state.audit != nullptr) state.audit->attack(bot.lineage, partner);
  const Posting gain(state, bot, partner.corpse() ? item::kScavenging : item::kFedByTies,
                     partner.lineage);
  const Posting loss(state, partner, item::kDrained, bot.lineage);
  feed(state, food, partner, bot, amount);
  const bool edible = food.store == &Bot::body || !partner.corpse();
  if (partner.*food.store <= 0 && edible && !partner.dead) credit_kill(bot);
  return amount;
}

// In each of these, `given` is negative for taking. DarwinBots quirk: once it has been cut to what
// one loser holds, it stays cut for the following ends, where one expects each to start afresh.
void transfer_food(State& state, const Food& food, Bot& bot, int port, float given) {
  if (bot.age == 0 || bot.energy < 0 || bot.body < 0) return;
  given = limit(given, -food.most_taken, food.most_given);
  for (const TieEnd& end : bot.ties()) {
    if (end.port != port || given == 0) continue;
    Bot& partner = *end.partner;
    const Act act = given > 0 ? Act::kGiveThroughTie : Act::kTakeThroughTie;
    if (given > 0) {
      given = at_most(given, bot.*food.store);
      const Posting loss(state, bot, item::kTieGifts, partner.lineage);
      const Posting gain(state, partner, item::kTieGifts, bot.lineage);
      feed(state, food, bot, partner, given);
    } else {
      given = -drain(state, food, bot, partner, -given);
    }
    if (partner.lineage != bot.lineage && judge(state, bot, act) && !bot.present) return;
  }
}

void transfer_waste(Bot& bot, int port, float given) {
  float amount = at_most(std::fabs(given), 1000);
  for (const TieEnd& end : bot.ties()) {
    if (end.port != port) continue;
    Bot& loser = given > 0 ? bot : *end.partner;
    amount = at_most(amount, loser.waste);
    loser.waste -= amount;
    loser.permanent_waste += 0.01F * amount;
    (given > 0 ? *end.partner : bot).waste += 0.99F * amount;
  }
}

void transfer_venom(State& state, Bot& bot, int port, float given) {
  float amount = at_most(std::fabs(given), 100);
  for (const TieEnd& end : bot.ties()) {
    if (end.port != port) continue;
    Bot& loser = given > 0 ? bot : *end.partner;
    amount = at_most(amount, loser.venom);
    loser.venom -= amount;
    if (given > 0 && amount <= 0) continue;
    if (given < 0) {
      bot.venom = at_most(bot.venom + amount, kFull);
    } else {
      afflict(state, end.partner->paralysis, amount, bot.cells[cell::kVloc],
              bot.cells[cell::kVenval]);
    }
    bot.set_cell(cell::kVenom, bot.venom);
  }
}

}  // namespace

[[gnu::noinline, gnu::flatten]] void share(const State& state, Bot& bot, Bot& partner) {
  const Cell* cells = bot.cells;
  if (cells[cell::kSharenrg] > 0) share_energy(state, bot, partner, cells[cell::kSharenrg]);
  share_store(bot.waste, partner.waste, cells[cell::kSharewaste]);
  if (share_store(bot.shell, partner.shell, cells[cell::kShareshell])) {
    bot.set_cell(cell::kShell, bot.shell);
    partner.set_cell(cell::kShell, partner.shell);
  }
  share_store(bot.slime, partner.slime, cells[cell::kShareslime]);
  if (cells[cell::kSharechlr] > 0) share_chloroplasts(bot, partner);
}

// .tieloc names the substance as .shoot would.
[[gnu::noinline, gnu::flatten]] void transfer(State& state, Bot& bot, int port) {
  const int substance = bot.take(cell::kTieloc);
  const auto given = static_cast<float>(bot.take(cell::kTieval));
  if (given == 0) return;
  if (substance == kTakeEnergy) transfer_food(state, kEnergyFood, bot, port, given);
  if (substance == kTakeBody) transfer_food(state, kBodyFood, bot, port, given);
  if (substance == kWasteShot) transfer_waste(bot, port, given);
  if (substance == kVenomShot) transfer_venom(state, bot, port, given);
}

}  // namespace palestra::darwinbots
