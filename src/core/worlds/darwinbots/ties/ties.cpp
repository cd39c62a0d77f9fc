#include <algorithm>
#include <cassert>

#include "core/worlds/darwinbots/fouls.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

// The reach and the breaking gap are measured between the two bots' edges.
constexpr float kTieReach = 480;
constexpr float kBreakingGap = 1000;
constexpr float kTieSlack = 20;
constexpr float kTwistSlack = 5 * kHalfTurn / 180;
constexpr float kSlimeRubbedOff = 20;
constexpr std::int16_t kHardeningTimer = -20, kBirthTimer = 100;

// The place of the end that leads to `partner`, or the number of ends.
int end_towards(const Bot& bot, const Bot& partner) {
  int index = 0;
  while (index < bot.tie_count && bot.cold->ties[index].partner != &partner) ++index;
  return index;
}

// Takes the parts of an end, since the CPU would stall on copying one that was just put together.
void add_end(Bot& bot, Bot& partner, float rest, Cell port, std::int16_t timer, bool maker) {
  assert(bot.tie_count < kMostTies);
  bot.cold->ties[bot.tie_count++] = {&partner, rest, 0.01F, 0.02F, 0, port, timer, maker};
  bot.cells[cell::kNumties] = bot.tie_count;
  bot.cells[cell::kTiepres] = port;
}

// DarwinBots quirk: losing the first end leaves .tiepres 0, where one expects the port of an end
// that remains.
void drop_end(Bot& bot, int index) {
  assert(index < bot.tie_count);
  const std::span<TieEnd> ends = bot.ties();
  Cell& present = bot.cells[cell::kTiepres];
  if (present == ends[index].port) present = index > 0 ? ends[index - 1].port : Cell{0};
  std::copy(ends.begin() + index + 1, ends.end(), ends.begin() + index);
  bot.cells[cell::kNumties] = --bot.tie_count;
}

void join(State& state, Bot& maker, Bot& target, Cell port, std::int16_t timer) {
  if (const int old = end_towards(maker, target); old < maker.tie_count) remove_tie(maker, old);
  if (maker.tie_count == kMostTies || target.tie_count == kMostTies) return;
  const float rest = rounded(length(target.position - maker.position));
  add_end(maker, target, rest, port, timer, true);
  // DarwinBots quirk: the maker reads before the target has its end, so .tmemval shows the old
  // .numties and .tiepres, where one expects the new ones.
  read_partner(state, maker, target);
  add_end(target, maker, rest, static_cast<Cell>(target.tie_count + 1), timer, false);
}

void pay_for_tie(State& state, Bot& maker) {
  charge(state, maker, item::kTying,
         state.priced(state.rules.cost.tie) / static_cast<float>(maker.tie_count + 1));
}

void harden(Bot& bot, TieEnd& end, float distance) {
  end.hard = true;
  end.stiffness = 0.05F;
  end.damping = 0.1F;
  end.rest_length = distance;
  if (end.maker) {
    end.locked = true;
    end.locked_angle = signed_angle(bearing(end.partner->position - bot.position) - bot.aim);
  }
  bot.multibot = true;
  bot.cells[cell::kMulti] = 1;
}

}  // namespace

[[gnu::noinline]] void fire_tie(State& state, Bot& bot, Bot* seen) {
  const auto port = static_cast<Cell>(bot.take(cell::kTie));
  Bot* target = seen != nullptr ? seen : bot.touched;
  if (target == nullptr || !target->present || state.rules.disable_ties) return;
  const float radii = bot.radius + target->radius,
              distance = length(target->position - bot.position);
  if (distance > radii + kTieReach) return;

  const bool too_far = rounded(distance) > 1.5F * rounded(radii + kTieReach / 2);
  if (!too_far && static_cast<float>(state.random.between(2, 92)) >= target->slime) {
    join(state, bot, *target, port, kHardeningTimer);
    if (state.audit != nullptr && target->lineage != bot.lineage)
      state.audit->attack(bot.lineage, *target);
  }
  target->slime = at_least(target->slime - kSlimeRubbedOff, 0);
  pay_for_tie(state, bot);
  judge(state, bot, Act::kFireTie);
}

void make_birth_tie(State& state, Bot& parent, Bot& child) {
  join(state, parent, child, 0, kBirthTimer);
  pay_for_tie(state, parent);
}

[[gnu::noinline, gnu::flatten]] void remove_tie(Bot& bot, int index) {
  Bot& partner = *bot.cold->ties[index].partner;
  drop_end(partner, end_towards(partner, bot));
  drop_end(bot, index);
}

TieEnd& far_end(const Bot& bot, const TieEnd& end) {
  return end.partner->cold->ties[end_towards(*end.partner, bot)];
}

// DarwinBots quirk: the end after one that is removed misses its turn, where one expects every end
// to pull.
[[gnu::noinline, gnu::flatten]] void pull_ties(Bot& bot) {
  for (int i = 0; i < bot.tie_count; ++i) {
    TieEnd& end = bot.cold->ties[i];
    const Bot& partner = *end.partner;
    const Vec offset = bot.position - partner.position;
    const float distance = length(offset);
    end.timer = static_cast<std::int16_t>(end.timer - int{end.timer > 1} + int{end.timer < 0});
    if (distance - bot.radius - partner.radius > kBreakingGap || end.timer == 1) {
      remove_tie(bot, i);
      continue;
    }
    if (end.timer == -1) harden(bot, end, distance);
    const float squeeze = end.rest_length - distance;
    if (distance == 0 || std::fabs(squeeze) <= kTieSlack) continue;
    const Vec away = offset * (1 / distance);
    bot.impulse += away * (end.stiffness * (squeeze - std::copysign(kTieSlack, squeeze)) -
                           end.damping * dot(bot.velocity - partner.velocity, away));
  }
}

[[gnu::noinline, gnu::flatten]] void twist_ties(Bot& bot) {
  constexpr float kMostForce = 100;
  float total = 0;
  for (const TieEnd& end : bot.ties()) {
    if (!end.locked) continue;
    const Vec offset = end.partner->position - bot.position;
    float error = signed_angle(bearing(offset) - bot.aim - end.locked_angle);
    if (std::fabs(error) <= kTwistSlack) continue;
    error -= std::copysign(kTwistSlack, error);
    Vec force = Vec{offset.y, -offset.x} * (error / 100);
    force.x = limit(force.x, -kMostForce, kMostForce);
    // DarwinBots quirk: a large y takes the sign of x, where one expects its own.
    if (std::fabs(force.y) > kMostForce) force.y = kMostForce * sign(force.x);
    bot.impulse += force;
    end.partner->impulse -= force;
    total += error;
  }
  if (total != 0 && std::fabs(total) <= kWholeTurn)
    bot.spin = limit(total, -kHalfTurn / 4, kHalfTurn / 4);
}

}  // namespace palestra::darwinbots
