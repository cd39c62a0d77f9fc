#include <algorithm>
#include <cassert>

#include "core/worlds/darwinbots/biology/births.hpp"
#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/biology/heredity.hpp"
#include "core/worlds/darwinbots/biology/seeding.hpp"
#include "core/worlds/darwinbots/dna/mutation/crossover.hpp"
#include "core/worlds/darwinbots/fouls.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kSmallestParent = 5;  // in body
constexpr int kGreedyPercent = 3;
constexpr double kFurthestMate = 0.6;  // in genetic distance

// The fertility counter: sperm is good from kFertile down to 0, and is refused below -kFertile.
constexpr std::int16_t kFertile = 10, kJustDelivered = -1, kBarren = -2, kRejected = -18;

int percent_asked(State& state, const Bot& parent, bool sexual) {
  const int plain = parent.cells[cell::kRepro], mutated = parent.cells[cell::kMrepro];
  if (sexual) return parent.cells[cell::kSexrepro];
  if (plain > 0 && mutated > 0) return state.random.coin() ? plain : mutated;
  return std::max(plain, mutated);
}

// Near their limit, plants draw lots.
bool plants_may_breed(State& state, bool sexual) {
  const std::int64_t units = state.chloroplast_units, most = state.rules.max_plant_units;
  if (units > most) return false;
  return 10 * units <= 9 * most || state.random.below(sexual ? 10 : 11) == 0;
}

// Straight ahead, where the two will just touch.
Vec birthplace(const State& state, const Bot& parent, float percent) {
  const auto radius = [&](float share) {
    return state.radius_for(parent.body * share / 100, parent.chloroplasts * share / 100);
  };
  return parent.position + parent.facing * rounded(radius(percent) + radius(100 - percent));
}

// DarwinBots quirk: the room that a child needs is a square of its parent's size, where one expects
// a disc of its own.
bool has_room(State& state, const Bot& parent, Vec place) {
  const Rules& rules = state.rules;
  const Vec spot = {rounded(place.x), rounded(place.y)};
  const float margin = parent.radius + 50;
  if (!rules.wrap_horizontal && (spot.x < margin || spot.x > rules.field.x - margin)) return false;
  if (!rules.wrap_vertical && (spot.y < margin || spot.y > rules.field.y - margin)) return false;
  if (state.shapes.any_touch(Box::between(parent.position, spot))) return false;
  const auto in_the_way = [&](const Bot* other) {
    return other != &parent && longer_side(other->position - spot) < parent.radius + other->radius;
  };
  const float to_corners = 1.42F * parent.radius + 0.42F * state.neighbours.largest();
  return !state.any_near({spot, to_corners, -1}, in_the_way);
}

// The child's DNA before mutation; null if there is to be no child.
dna::CompiledGenomePtr conceive(State& state, Bot& mother, bool sexual) {
  const dna::Genome& own = mother.dna->genome();
  if (!sexual)
    return own.stored()[0] == dna::Token{} ? mother.dna : adopt(state, own.with_blank_slot());
  if (judge(state, mother, Act::kSex)) return nullptr;
  assert(mother.cold->sperm != nullptr);
  const dna::Genome& sperm = mother.cold->sperm->genome();
  if (dna::further_apart(own, sperm, kFurthestMate)) {
    mother.fertility = kRejected;
    return nullptr;
  }
  std::optional<dna::Genome> crossed = dna::cross(own, sperm, state.random);
  return crossed ? adopt(state, std::move(*crossed)) : nullptr;
}

void divide(State& state, Bot& parent, Bot& child, float percent) {
  const Posting posting(state, parent, item::kBirths);
  const float energy = parent.energy / 100 * percent;
  child.remembered_energy = child.energy = 0.999F * energy;
  parent.energy -= 1.001F * energy;
  child.body = static_cast<float>(maths::round_even(parent.body / 100.0 * percent));
  parent.body -= child.body;
  // DarwinBots quirk: the parent's new radius still counts its old chloroplasts, where one expects
  // only those that it keeps.
  state.refresh_radius(parent);
  for (float Bot::*store : {&Bot::chloroplasts, &Bot::waste, &Bot::permanent_waste}) {
    child.*store = parent.*store / 100 * percent;
    parent.*store -= child.*store;
  }
  child.radius = state.radius_for(child.body, child.chloroplasts);
  child.mass = child.body / 1000;
  child.set_cell(cell::kNrg, child.energy);
  parent.set_cell(cell::kNrg, parent.energy);
  parent.set_cell(cell::kBody, parent.body);
}

void take_after(Bot& child, Bot& parent) {
  child.velocity = parent.velocity;
  child.displacement = parent.displacement;
  const float aim = parent.aim + kHalfTurn;
  child.face(aim > 6.28F ? aim - kWholeTurn : aim);
  child.traits = parent.traits;
  child.active = true;
  child.fixed = parent.fixed;
  child.buoyancy = parent.buoyancy;
  if (const int timer = parent.cold->loner_timer; timer > 0) {
    child.cold->loner_timer = nearest(static_cast<float>(timer) / 2 + 2);
  }
  child.set_cell(cell::kSetaim, kUnitsPerRadian * child.aim);
  child.cells[cell::kFixang] = kNoAngle;
  child.cells[cell::kFixpos] = Cell{child.fixed};
}

void recover_from_birth(State& state, Bot& parent, bool sexual) {
  const Posting posting(state, parent, item::kBirths);
  parent.remembered_energy = parent.energy;
  const float copying = parent.dna_length * state.priced(state.rules.cost.dna_copy);
  parent.energy = at_least(parent.energy - copying, 0);
  if (sexual) {
    parent.cells[cell::kSexrepro] = parent.cells[cell::kFertilized] = 0;
    parent.fertility = kJustDelivered;
  } else {
    parent.cells[cell::kRepro] = parent.cells[cell::kMrepro] = 0;
  }
}

// DarwinBots quirk: a request that fails stays in its cell and is tried again every cycle, where
// one expects it to be cleared like other commands.
void attempt_birth(State& state, Bot& parent, bool sexual) {
  const Rules& rules = state.rules;
  const int percent = percent_asked(state, parent, sexual) % 100;
  if (parent.body < kSmallestParent) return;
  if (parent.traits.plant ? !plants_may_breed(state, sexual) : !sexual && rules.disable_asexual)
    return;
  if (rules.kill_greedy_parents && percent < kGreedyPercent) doom(state, parent, kGreedyBirth);
  if (percent == 0 || parent.energy <= 0 || parent.corpse()) return;
  const Vec place = birthplace(state, parent, static_cast<float>(percent));
  if (!has_room(state, parent, place)) return;
  dna::CompiledGenomePtr dna = conceive(state, parent, sexual);
  Bot* child = dna != nullptr ? create_bot(state, parent.lineage) : nullptr;
  if (child == nullptr) return;

  child->position = place;
  take_after(*child, parent);
  divide(state, parent, *child, static_cast<float>(percent));
  count_birth(state, *child, &parent);
  state.neighbours.insert({place, child->radius, child->slot});
  state.neighbours.limit_strays();
  inherit(state, *child, parent, std::move(dna), sexual);
  make_birth_tie(state, parent, *child);
  // DarwinBots quirk: this follows the tie, so the parent's .tmemval reads the child's .timer as 0,
  // where one expects its own.
  child->cells[cell::kTimer] = parent.cells[cell::kTimer];
  recover_from_birth(state, parent, sexual);
  state.census.new_plants += int{parent.traits.plant};
}

}  // namespace

void fertilise(Bot& bot, const dna::CompiledGenomePtr& sperm) {
  if (bot.fertility < -kFertile) return;
  bot.cold->sperm = sperm;
  bot.cells[cell::kFertilized] = bot.fertility = kFertile;
}

void ask_for_births(State& state, Bot& bot) {
  Cell* cells = bot.cells;
  if (bot.fertility >= 0) {
    cells[cell::kFertilized] = std::max<Cell>(--bot.fertility, 0);
  } else {
    bot.fertility =
        static_cast<std::int16_t>(bot.fertility < -kFertile ? bot.fertility + 1 : kBarren);
  }
  if (bot.traits.sterile) return;
  if (cells[cell::kRepro] > 0 || cells[cell::kMrepro] > 0)
    state.births.push_back({bot.ref(), false});
  if (bot.fertility >= 0 && cells[cell::kSexrepro] > 0) state.births.push_back({bot.ref(), true});
}

void give_births(State& state) {
  for (const auto& [parent, sexual] : state.births) {
    if (state.bots.holds(parent) && !state.overrun)
      attempt_birth(state, *state.bots.find(parent), sexual);
  }
  state.births.clear();
}

}  // namespace palestra::darwinbots
