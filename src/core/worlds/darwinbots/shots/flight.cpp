#include <algorithm>
#include <utility>

#include "core/worlds/darwinbots/shapes/shapes.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kEarlyHit = 0.2F;  // a hit this soon in a step ends the search
constexpr float kMiss = 2;
// A bot's sweep has slack to cover rounding, and growth by up to kGrowthAllowed during the pass.
constexpr float kSweepSlack = 3;
constexpr float kGrowthAllowed = 1;
constexpr std::size_t kLargestVolley = 256;
constexpr std::size_t kShotsAhead = 8;  // how far ahead victims are fetched into the cache

// At least the length, and at most 9% more.
float rough_length(Vec a) {
  const float x = std::fabs(a.x), y = std::fabs(a.y);
  return at_least(x, y) + 0.42F * at_most(x, y);
}

// Where shots take a bot to be at the start of their step.
Vec centre_for_shots(const Bot& bot) { return bot.position - bot.velocity + bot.displacement; }

// A disc that holds the bot all through the step.
DiscIndex::Disc sweep(const Bot& bot) {
  const Vec half = bot.displacement * 0.5F;
  return {centre_for_shots(bot) + half, bot.radius + rough_length(half) + kSweepSlack, bot.slot};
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

// Takes the shot over any edge, and returns a disc that holds its next step.
DiscIndex::Disc begin_step(const State& state, Shot& shot) {
  const Rules& rules = state.rules;
  const Vec at = shot.position, room = rules.field - at;
  if (at_most(at_most(at.x, at.y), at_most(room.x, room.y)) < 0) {
    cross_edge(shot.position.x, shot.velocity.x, rules.field.x, rules.wrap_horizontal);
    cross_edge(shot.position.y, shot.velocity.y, rules.field.y, rules.wrap_vertical);
  }
  const Vec half = shot.velocity * 0.5F;
  return {shot.position + half, rough_length(half),
          state.bots.holds(shot.owner) ? shot.owner.slot : -1};
}

// Moves the shot to the point of impact, if one of the bots is its victim.
Bot* find_victim(const State& state, Shot& shot, std::span<Bot* const> bots) {
  Bot* victim = nullptr;
  float soonest = kMiss;
  for (Bot* bot : bots) {
    if (bot->slot == shot.owner.slot && state.bots.holds(shot.owner)) continue;
    if (longer_side(bot->position - shot.previous) >= state.rules.shot_search) continue;
    const float time = time_to_hit(shot, *bot);
    if (time == kMiss) continue;
    // DarwinBots quirk: the last bot found is hit, where one expects the one that is met soonest.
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
  static const float fresh = bearing({1, 40});
  return bearing({1, 40 - spent}) / fresh;
}

// Returns whether the shot is spent. A hit may add a shot to the end of the list.
bool strike(State& state, Shot& shot, std::span<Bot* const> bots, bool& outgrown) {
  Bot* victim = find_victim(state, shot, bots);
  if (victim == nullptr) return false;

  Shot spent = std::move(shot);
  if (!persists(state.rules, spent)) spent.charge *= weakening(spent);
  const float radius_before = victim->radius;
  hit(state, spent, *victim);
  if (victim->radius <= radius_before) return true;
  const float radius = sweep(*victim).radius;
  if (radius > state.targets.radius_of(victim->slot) + kGrowthAllowed) {
    state.targets.resize(victim->slot, radius);
    outgrown = true;
  }
  return true;
}

// Returns whether the shot flies on.
bool move_on(State& state, Shot& shot) {
  if (!state.shapes.empty() && !shot_survives_shapes(state, shot)) return false;
  shot.previous = shot.position;
  shot.position += shot.velocity;
  if (!persists(state.rules, shot)) shot.age += 1;
  if (shot.age > shot.range) return false;
  if (shot.type == kEnergyShot) state.count_energy(shot.charge);
  return true;
}

// Gives a step to `count` shots from `first` on, and moves those that last down to `kept`. All
// their paths are searched at once, which holds unless a bot outgrows its disc.
std::size_t fly_volley(State& state, std::size_t first, std::size_t count, std::size_t kept) {
  DiscIndex::Disc* paths = state.discs.data();
  Contacts* contacts = state.contacts.data();
  Shot* shots = state.shots.data();
  for (std::size_t i = 0; i < count; ++i) paths[i] = begin_step(state, shots[first + i]);
  bool search_again = state.plain;
  if (!state.plain) state.kernels.contacts(state.targets, {paths, count}, contacts);

  const std::size_t fetch_until = state.bots.crowded() && !state.plain ? count : 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (i + kShotsAhead < fetch_until) {
      for (const float slot : contacts[i + kShotsAhead].listed()) {
        state.bots.fetch_slot(static_cast<int>(slot), {cell::kShflav});
        state.neighbours.fetch(static_cast<int>(slot));
        state.targets.fetch(static_cast<int>(slot));
      }
    }
    Shot& shot = shots[first + i];
    if (search_again || contacts[i].count > 0) {
      const std::span<Bot* const> bots =
          search_again || !contacts[i].complete()
              ? state.near(state.targets, {paths[i].centre, paths[i].radius, -1})
              : state.in_order(contacts[i].listed());
      if (strike(state, shot, bots, search_again)) {
        shots = state.shots.data();
        continue;
      }
    }
    if (!move_on(state, shot)) continue;
    if (kept != first + i) shots[kept] = std::move(shot);
    ++kept;
  }
  return kept;
}

}  // namespace

// A return shot joins the end of the list, and so has its first step in this pass too.
[[gnu::flatten]] void fly_shots(State& state) {
  if (state.shots.empty()) return;
  const std::size_t bots = state.bots.roster().size();
  state.discs.resize(std::max(bots, kLargestVolley));
  state.contacts.resize(kLargestVolley);
  state.bots.for_each(
      [disc = state.discs.data()](const Bot& bot) mutable { *disc++ = sweep(bot); });
  state.targets.rebuild({state.discs.data(), bots}, static_cast<int>(state.bots.slots().size()));

  std::size_t kept = 0;
  for (std::size_t first = 0; first < state.shots.size();) {
    const std::size_t count = std::min(state.shots.size() - first, kLargestVolley);
    kept = fly_volley(state, first, count, kept);
    first += count;
  }
  state.shots.resize(kept);
}

}  // namespace palestra::darwinbots
