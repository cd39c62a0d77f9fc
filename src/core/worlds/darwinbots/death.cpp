#include <algorithm>

#include "core/worlds/darwinbots/passes.hpp"
#include "core/worlds/darwinbots/steps.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kLeastToLive = 0.5F;  // of energy and of body
constexpr float kCorpseEnergy = 15;
constexpr int kMostKillsWhenLeafy = 5;
constexpr int kDecaysToWaste = 2, kDecaysToEnergy = 3;

[[gnu::noinline]] void become_corpse(State& state, Bot& bot) {
  --state.kins[bot.kin].living;
  bot.kin = kCorpses;
  bot.active = bot.fixed = bot.traits.plant = false;
  bot.energy = bot.chloroplasts = bot.buoyancy = 0;
  bot.signature = {};
  clear_cells(bot.cells, cell::kEye1, cell::kEye9);
}

}  // namespace

bool would_become_corpse(const State& state, const Bot& bot) {
  return state.rules.corpses && bot.energy < kCorpseEnergy;
}

void check_death(State& state, Bot& bot) {
  if (would_become_corpse(state, bot)) {
    become_corpse(state, bot);
  } else if (bot.energy < kLeastToLive) {
    bot.dead = true;
  }
  if (bot.body < kLeastToLive) bot.dead = true;
  if (bot.dead) state.deaths.push_back(bot.ref());
}

void decay(State& state, Bot& corpse) {
  const Rules& rules = state.rules;
  if (corpse.body <= 0) return remove_bot(state, corpse);
  if (++corpse.keeping->decay_timer < rules.decay_delay) return;
  corpse.keeping->decay_timer = 0;
  corpse.face(static_cast<float>(kWholeTurn * state.random.uniform()));
  // Bots depend on it: the last shot carries the body, not ten times the body.
  const float amount = corpse.body > rules.decay_amount / 10 ? rules.decay_amount : corpse.body;
  if (amount != 0 && (rules.decay_type == kDecaysToWaste || rules.decay_type == kDecaysToEnergy)) {
    emit(state, corpse, rules.decay_type == kDecaysToWaste ? kWasteShot : kEnergyShot, amount);
  }
  corpse.body -= rules.decay_amount / 10;
  state.refresh_radius(corpse);
}

void remove_bot(State& state, Bot& bot) {
  while (bot.tie_count > 0) remove_tie(bot, 0);
  if (!bot.corpse()) --state.kins[bot.kin].living;
  state.neighbours.erase(bot.slot);
  state.bots.remove(bot);
}

void remove_weakest(State& state, std::vector<Bot*>& candidates, std::int64_t count) {
  const auto spared = candidates.begin() + std::min<std::int64_t>(count, std::ssize(candidates));
  std::partial_sort(candidates.begin(), spared, candidates.end(), [](const Bot* a, const Bot* b) {
    return std::pair(a->worth(), a->slot) < std::pair(b->worth(), b->slot);
  });
  std::for_each(candidates.begin(), spared, [&](Bot* bot) { remove_bot(state, *bot); });
  state.bots.tidy();
}

void remove_oversized(State& state) {
  constexpr float kOff = 32100;
  if (state.rules.max_body >= kOff) return;
  for (Bot* bot : state.bots.roster()) {
    const bool excused = bot->chloroplasts >= bot->body / 2 && bot->kills <= kMostKillsWhenLeafy;
    if (bot->body > state.rules.max_body && !excused) remove_bot(state, *bot);
  }
  state.bots.tidy();
}

void remove_the_dead(State& state) {
  for (const BotRef& dead : state.deaths) {
    if (Bot* bot = state.bots.find(dead)) remove_bot(state, *bot);
  }
  state.deaths.clear();
  state.bots.tidy();
}

}  // namespace palestra::darwinbots
