#include <algorithm>

#include "core/worlds/darwinbots/physics/physics.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kBorderMargin = 50;
constexpr float kWallDamping = 0.05F;
constexpr int kLargestOrganism = 50;

// Moves the bot to just short of the target, and with it all that a multibot is tied to.
void wrap_organism(State& state, Bot& bot, Vec target) {
  std::array<Bot*, kLargestOrganism> members = {&bot};
  int count = 1;
  const Bot* anchor = &bot;
  float least = length(target - bot.position);
  for (int i = 0; i < count; ++i) {
    const float distance = length(target - members[i]->position);
    if (distance <= least) {
      least = distance;
      anchor = members[i];
    }
    if (!members[i]->multibot) continue;
    for (const TieEnd& end : members[i]->ties()) {
      if (count < kLargestOrganism &&
          std::count(members.begin(), members.begin() + count, end.partner) == 0) {
        members[count++] = end.partner;
      }
    }
  }
  Vec jump = target - anchor->position;
  jump += Vec{sign(jump.x), sign(jump.y)} * (bot.radius - anchor->radius - 1);
  for (Bot* member : std::span(members.data(), count)) {
    state.shift(*member, member->position + jump);
    member->saved_position = member->position;
  }
}

[[gnu::noinline]] Vec cross_borders(State& state, Bot& bot) {
  const Rules& rules = state.rules;
  // DarwinBots quirk: this margin is wider than the one that brought the bot here, so near a corner
  // one axis drags the other in, where one expects each axis to act alone.
  const float margin = bot.radius + kBorderMargin;
  const Vec start = bot.position;
  Vec damping;
  bot.cells[cell::kEdge] = 0;
  for (float Vec::*axis : {&Vec::x, &Vec::y}) {
    const float size = rules.field.*axis;
    const bool low = start.*axis < margin;
    if (!low && start.*axis <= size - margin) continue;
    Vec target = bot.position;
    if (axis == &Vec::x ? rules.wrap_horizontal : rules.wrap_vertical) {
      target.*axis = low ? size - margin : margin;
      wrap_organism(state, bot, target);
    } else {
      bot.cells[cell::kEdge] = 1;
      target.*axis = limit(target.*axis, bot.radius, size - bot.radius);
      state.shift(bot, target);
      damping.*axis = kWallDamping * (bot.velocity.*axis);
    }
  }
  return damping;
}

}  // namespace

Vec meet_borders(State& state, Bot& bot) {
  const Vec at = bot.position, room = state.rules.field - Vec{bot.radius, bot.radius};
  const bool inside = at_most(at.x, at.y) > bot.radius && at.x < room.x && at.y < room.y;
  return inside ? Vec{} : cross_borders(state, bot);
}

}  // namespace palestra::darwinbots
