#include <cassert>

#include "core/worlds/darwinbots/biology/births.hpp"
#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/senses/senses.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kBarelyAlive = 0.5F;

// Sends energy or poison back from the point of impact.
void send_back(State& state, const Shot& incoming, Bot& victim, int type, float amount) {
  const bool fed = incoming.type < 0;
  const Vec velocity = (fed ? victim.displacement * 1.5F : Vec{}) - incoming.velocity;
  const float reach = (fed ? 2 : 1) * kShotSpeed * incoming.range + 41;
  Shot& shot =
      add_shot(state, victim, type, {rounded(incoming.position.x), rounded(incoming.position.y)},
               {rounded(velocity.x), rounded(velocity.y)});
  shot.range = std::trunc(rounded(reach) / kShotSpeed);
  shot.value = cell_value(amount);
  shot.charge = type == kEnergyShot ? at_most(amount, kFull) : reach;
  if (type != kPoisonShot) return;
  shot.target = victim.cells[cell::kPloc];
  shot.target_value = victim.cells[cell::kPval];
}

void check_kill(State& state, const Shot& shot, Bot& victim) {
  if (victim.energy > kBarelyAlive && victim.body > kBarelyAlive) return;
  doom(state, victim, shot.type == kTakeBody ? kBodyBites : kEnergyBites, shot.lineage);
  if (Bot* killer = state.bots.find(shot.owner)) credit_kill(*killer);
}

void write_memory(State& state, const Shot& shot, Bot& victim) {
  assert(is_address(shot.type));
  if (shot.type == cell::kDelgene) return;
  const float strength = shot.charge / 2;
  if (victim.poison == 0 || victim.poison < strength) {
    victim.cells[shot.type] = shot.value;
    if (state.audit != nullptr)
      state.audit->overwrite(victim, "memory shots", shot.type, shot.lineage);
    return;
  }
  send_back(state, shot, victim, kPoisonShot, strength);
  victim.poison = at_least(victim.poison - 0.9F * strength, 0);
  victim.waste += 0.1F * strength;
  victim.set_cell(cell::kPoison, victim.poison);
}

void take_energy(State& state, const Shot& shot, Bot& victim, float power) {
  if (victim.energy <= kBarelyAlive) return;
  if (state.rules.shot_energy_proportional && shot.charge < 0) return;
  if (victim.corpse()) power /= 2;
  if (victim.poison > power) {
    send_back(state, shot, victim, kPoisonShot, power);
    victim.poison -= 0.9F * power;
    victim.set_cell(cell::kPoison, victim.poison);
  } else {
    const bool drained = 0.9F * power > victim.energy;
    if (drained) power = victim.energy;
    victim.energy = drained ? 0 : victim.energy - 0.9F * power;
    victim.body = at_least(victim.body - 0.01F * power, 0);
    state.refresh_radius(victim);
    send_back(state, shot, victim, kEnergyShot, power);
  }
  check_kill(state, shot, victim);
}

void take_body(State& state, const Shot& shot, Bot& victim, float power) {
  if (victim.body <= 0) return;
  const float armour = 20 * victim.shell;
  // The cap and the loss of body below are rounded as in DarwinBots, by way of doubles. Their last
  // bit decides whether a bite that takes the whole body leaves a crumb, and so a second kill.
  power = at_most(at_most(power, kFull), static_cast<float>(10 * victim.body / 0.8 + armour));
  victim.shell = limit(victim.shell - power / 20, 0, kFull);
  victim.set_cell(cell::kShell, victim.shell);
  power -= armour;
  if (power <= 0) return;
  if (victim.corpse()) {
    power = at_most(4 * power, 10 * victim.body);
    victim.body -= power / 10;
  } else {
    const float left = victim.energy - 0.2F * power;
    victim.energy = at_least(left, 0);
    victim.body =
        at_least(victim.body - static_cast<float>(0.08 * power) + at_most(left, 0) / 10, 0);
  }
  state.refresh_radius(victim);
  check_kill(state, shot, victim);
  send_back(state, shot, victim, kEnergyShot, power);
}

void give_energy(State& state, const Shot& shot, Bot& victim) {
  const float energy = shot.range < 0.00001F ? 0 : shot.charge;
  victim.energy += 0.95F * energy;
  victim.body += 0.004F * energy;
  victim.waste += 0.01F * energy;
  victim.body = at_most(victim.body + at_least(victim.energy - kFull, 0) / 10, kFull);
  victim.energy = at_most(victim.energy, kFull);
  state.refresh_radius(victim);
}

void absorb(Bot& victim, float& store, int address, float power) {
  store = at_most(store + power, kFull);
  victim.set_cell(address, store);
}

void envenom(State& state, const Shot& shot, Bot& victim, float power) {
  if (shot.lineage == victim.lineage) return absorb(victim, victim.venom, cell::kVenom, power);
  const float shell = victim.shell;
  victim.shell = at_least(shell - 1.25F * power, 0);
  victim.set_cell(cell::kShell, victim.shell);
  const float dose = power - 0.8F * shell;
  if (dose >= 1) afflict(state, victim.paralysis, dose, shot.target, shot.target_value);
}

void empoison(State& state, const Shot& shot, Bot& victim, float power) {
  if (shot.lineage == victim.lineage) return absorb(victim, victim.poison, cell::kPoison, power);
  afflict(state, victim.poisoning, power / 1.5F, shot.target, shot.target_value);
}

// No other kind of shot changes its victim's energy or body.
const Item& item_of(const Shot& shot) {
  if (shot.type == kTakeEnergy) return item::kEnergyBitten;
  if (shot.type == kTakeBody) return item::kBodyBitten;
  return shot.lineage == kCorpses ? item::kScavenging : item::kFedByShots;
}

void take_effect(State& state, const Shot& shot, Bot& victim) {
  const Rules& rules = state.rules;
  const float power = shot.range == 0 ? 0 : shot.value * shot.charge / (kShotSpeed * shot.range);
  const float bite = rules.shot_energy_proportional ? power * rules.shot_energy_proportion
                                                    : rules.shot_energy_fixed;
  const bool alive = !victim.corpse();
  switch (shot.type) {
    case kTakeEnergy:
      return take_energy(state, shot, victim, bite);
    case kTakeBody:
      return take_body(state, shot, victim, bite);
    case kEnergyShot:
      if (alive) give_energy(state, shot, victim);
      return;
    case kVenomShot:
      if (alive && power >= 1) envenom(state, shot, victim, power);
      return;
    case kPoisonShot:
      if (alive && power >= 1) empoison(state, shot, victim, power);
      return;
    case kWasteShot:
      victim.waste += at_least(power, 0);
      return;
    case kVirusShot:
      if (alive && !victim.traits.virus_immune) infect(state, victim, shot, power);
      return;
    case kSpermShot:
      if (shot.dna != nullptr) fertilise(victim, shot.dna);
      return;
    default:
      return write_memory(state, shot, victim);
  }
}

}  // namespace

[[gnu::noinline, gnu::flatten]] void hit(State& state, const Shot& shot, Bot& victim) {
  const Posting posting(state, victim, item_of(shot), shot.lineage);
  const bool attacks = shot.type != kEnergyShot && shot.type != kSpermShot;
  if (state.audit != nullptr && attacks) state.audit->attack(shot.lineage, victim);
  take_effect(state, shot, victim);
  taste(victim, shot);
}

void credit_kill(Bot& killer) {
  if (killer.kills < kFull) ++killer.kills;
  killer.cells[cell::kKills] = killer.kills;
}

}  // namespace palestra::darwinbots
