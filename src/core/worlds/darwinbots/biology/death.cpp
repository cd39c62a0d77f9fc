#include <algorithm>

#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kCorpseEnergy = 15;
constexpr int kMostKillsWhenLeafy = 5;
constexpr int kDecaysToWaste = 2, kDecaysToEnergy = 3;

[[gnu::noinline]] void become_corpse(State& state, Bot& bot) {
  if (state.audit != nullptr) state.audit->death(bot);
  --state.lineages[bot.lineage].living;
  bot.lineage = kCorpses;
  bot.active = bot.fixed = bot.traits.plant = false;
  bot.energy = bot.chloroplasts = bot.buoyancy = 0;
  bot.signature = {};
  clear_cells(bot.cells, cell::kEye1, cell::kEye9);
}

}  // namespace

void doom(State& state, Bot& bot, Cause cause, int killer) {
  if (state.audit != nullptr) state.audit->doom(bot, cause, killer);
  bot.dead = true;
}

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
  if (++corpse.cold->decay_timer < rules.decay_delay) return;
  corpse.cold->decay_timer = 0;
  corpse.face(static_cast<float>(kWholeTurn * state.random.uniform()));
  // DarwinBots quirk: the last shot carries what is left of the body, where one expects ten times
  // that.
  const float amount = corpse.body > rules.decay_amount / 10 ? rules.decay_amount : corpse.body;
  if (amount != 0 && (rules.decay_type == kDecaysToWaste || rules.decay_type == kDecaysToEnergy)) {
    emit(state, corpse, rules.decay_type == kDecaysToWaste ? kWasteShot : kEnergyShot, amount);
  }
  corpse.body -= rules.decay_amount / 10;
  state.refresh_radius(corpse);
}

void remove_bot(State& state, Bot& bot, Cause cause) {
  doom(state, bot, cause);
  remove_bot(state, bot);
}

void remove_bot(State& state, Bot& bot) {
  if (state.audit != nullptr) state.audit->death(bot);
  while (bot.tie_count > 0) remove_tie(bot, 0);
  if (!bot.corpse()) --state.lineages[bot.lineage].living;
  state.neighbours.erase(bot.slot);
  state.bots.remove(bot);
}

void remove_weakest(State& state, std::vector<Bot*>& candidates, std::int64_t count, Cause cause) {
  const auto spared = candidates.begin() + std::min<std::int64_t>(count, std::ssize(candidates));
  std::partial_sort(candidates.begin(), spared, candidates.end(), [](const Bot* a, const Bot* b) {
    return std::pair(a->worth(), a->slot) < std::pair(b->worth(), b->slot);
  });
  std::for_each(candidates.begin(), spared, [&](Bot* bot) { remove_bot(state, *bot, cause); });
  state.bots.tidy();
}

void remove_oversized(State& state) {
  constexpr float kOff = 32100;
  if (state.rules.max_body >= kOff) return;
  for (Bot* bot : state.bots.roster()) {
    const bool excused = bot->chloroplasts >= bot->body / 2 && bot->kills <= kMostKillsWhenLeafy;
    if (bot->body > state.rules.max_body && !excused) remove_bot(state, *bot, kOversize);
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
