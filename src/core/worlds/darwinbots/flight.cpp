#include "core/worlds/darwinbots/passes.hpp"
#include "core/worlds/darwinbots/steps.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kEarlyHit = 0.2F;  // a hit this soon in a step ends the search
constexpr float kMiss = 2;
constexpr int kNewbornAge = 1;
constexpr float kSweepSlack = 2;  // covers rounding

// Where shots take a bot to be at the start of their step.
Vec centre_for_shots(const Bot& bot) { return bot.position - bot.velocity + bot.displacement; }

// A disc that holds the bot all through the step.
DiscIndex::Disc sweep(const Bot& bot) {
  const Vec half = bot.displacement * 0.5F;
  return {centre_for_shots(bot) + half, bot.radius + std::sqrt(dot(half, half)) + kSweepSlack,
          bot.slot};
}

void cross_edge(float& position, float& velocity, float size, bool joined) {
  if (position < 0) {
    position = joined ? position + size : 0;
    if (!joined) velocity = std::fabs(velocity);
  } else if (position > size) {
    position = joined ? position - size : size;
    if (!joined) velocity = -std::fabs(velocity);
  }
}

// The fraction of the step after which the shot meets the bot's edge; 0 if it starts inside.
float time_to_hit(const Shot& shot, const Bot& bot) {
  const Vec from = shot.position - centre_for_shots(bot), path = shot.velocity - bot.displacement;
  const float outside = dot(from, from) - bot.radius * bot.radius;
  if (outside < 0) return 0;
  const float square = dot(path, path), along = dot(from, path);
  const float discriminant = along * along - square * outside;
  if (square == 0 || discriminant < 0) return kMiss;
  const float root = std::sqrt(discriminant);
  const float entry = (-along - root) / square;
  const float time = entry > 0 ? entry : (-along + root) / square;
  return time > 0 && time < 1 ? time : kMiss;
}

// Moves the shot to the point of impact, if it has a victim.
Bot* find_victim(State& state, Shot& shot) {
  const Bot* owner = shot.owner.get();
  const Vec half = shot.velocity * 0.5F;
  const DiscIndex::Disc path = {shot.position + half, std::sqrt(dot(half, half)),
                                owner != nullptr ? owner->slot : -1};
  Bot* victim = nullptr;
  float soonest = kMiss;
  for (Bot* bot : state.near(state.targets, path)) {
    if (bot == owner || longer_side(bot->position - shot.previous) >= state.rules.shot_search)
      continue;
    const float time = time_to_hit(shot, *bot);
    if (time == kMiss) continue;
    // Bots depend on it: the last bot found is hit, though another may be met sooner.
    victim = bot;
    soonest = at_most(soonest, time);
    if (time <= kEarlyHit) break;
  }
  if (victim != nullptr) shot.position += shot.velocity * soonest;
  return victim;
}

bool persists(const Rules& rules, const Shot& shot) {
  return (rules.energy_shots_persist && shot.type == kEnergyShot) ||
         (rules.waste_shots_persist && shot.type == kWasteShot);
}

// Little until the end of the range, where the charge drops to nothing.
float weakening(const Shot& shot) {
  const float spent = shot.range == 0 ? 40 * (shot.age + 1) : 40 * shot.age / shot.range;
  return bearing({1, 40 - spent}) / bearing({1, 40});
}

// Returns whether the shot flies on. A hit may add a shot to the end of the list.
bool step(State& state, Shot& shot) {
  const Rules& rules = state.rules;
  cross_edge(shot.position.x, shot.velocity.x, rules.field.x, rules.wrap_horizontal);
  cross_edge(shot.position.y, shot.velocity.y, rules.field.y, rules.wrap_vertical);
  Bot* victim = find_victim(state, shot);
  if (victim != nullptr &&
      (victim->age > kNewbornAge || victim->keeping->parent.serial != shot.owner.serial)) {
    Shot spent = std::move(shot);
    if (!persists(rules, spent)) spent.charge *= weakening(spent);
    hit(state, spent, *victim);
    state.targets.resize(victim->slot, sweep(*victim).radius);
    return false;
  }
  shot.previous = shot.position;
  shot.position += shot.velocity;
  if (!persists(rules, shot)) shot.age += 1;
  if (shot.age > shot.range) return false;
  if (shot.type == kEnergyShot) state.count_energy(shot.charge);
  return true;
}

}  // namespace

// A return shot joins the end of the list, and so has its first step in this pass too.
[[gnu::flatten]] void fly_shots(State& state) {
  std::vector<Shot>& shots = state.shots;
  if (shots.empty()) return;
  state.discs.clear();
  for (const Bot* bot : state.bots.roster()) state.discs.push_back(sweep(*bot));
  state.targets.file(state.discs, static_cast<int>(state.bots.slots().size()));

  std::size_t kept = 0;
  for (std::size_t i = 0; i < shots.size(); ++i) {
    if (!step(state, shots[i])) continue;
    if (kept != i) shots[kept] = std::move(shots[i]);
    ++kept;
  }
  shots.resize(kept);
}

}  // namespace palestra::darwinbots
