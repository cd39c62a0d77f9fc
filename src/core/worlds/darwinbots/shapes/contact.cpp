#include "core/worlds/darwinbots/senses/senses.hpp"
#include "core/worlds/darwinbots/shapes/shapes.hpp"

namespace palestra::darwinbots {
namespace {

using Axis = float Vec::*;

// Against shapes a bot is a square.
Box square_of(const Bot& bot) { return Box::around(bot.position, bot.radius); }

// How far the bot would have to go to be free, towards 0 and away from it.
struct WaysOut {
  float back, on;

  WaysOut(const Box& bot, const Box& shape, Axis axis)
      : back(bot.high.*axis - shape.low.*axis), on(shape.high.*axis - bot.low.*axis) {}
  float shorter() const { return at_most(back, on); }
};

// Returns the damping along the axis. A shape that reaches an edge pushes nobody towards that edge.
float push_out(State& state, Bot& bot, const Box& shape, Axis axis) {
  const Box square = square_of(bot);
  const WaysOut ways(square, shape, axis);
  const bool back =
      shape.low.*axis > 0 && (ways.back <= ways.on || shape.high.*axis >= state.rules.field.*axis);
  Vec place = bot.position;
  place.*axis = back ? shape.low.*axis - bot.radius : shape.high.*axis + bot.radius;
  state.shift(bot, place);
  if (bot.cells[cell::kEyef] == 0) bot.cells[cell::kReftype] = 1;

  const bool stuck_out =
      back ? square.low.*axis < shape.low.*axis : square.high.*axis > shape.high.*axis;
  if (!stuck_out) return (back ? ways.back : -ways.on) / 2;
  place.*axis += back ? bot.radius : -bot.radius;
  feel_touch_at(bot, place);
  // DarwinBots quirk: a bot that is already moving away is slowed too, where one expects a wall to
  // stop only motion into it.
  return bot.velocity.*axis / 2;
}

// A bot that is caught between three shapes jumps in a direction that goes by the clock.
void jump_clear(State& state, Bot& bot) {
  constexpr float kJump = 200;
  const Vec way = {sign(static_cast<float>(state.cycle % 40 - 20)),
                   sign(static_cast<float>(state.cycle % 50 - 25))};
  state.shift(bot, bot.position + way * kJump);
}

}  // namespace

[[gnu::noinline, gnu::flatten]] Vec meet_shapes(State& state, Bot& bot) {
  Vec damping;
  Axis axis = nullptr;
  for (int overlaps = 1, place = -1;; ++overlaps) {
    const Box square = square_of(bot);
    place = state.shapes.find(
        square, [&](const Shape& shape) { return shape.box().overlaps(square); }, place + 1);
    if (place < 0) return damping;
    if (overlaps == 3) {
      jump_clear(state, bot);
      return damping;
    }
    // The second overlap is resolved on the other axis, however far that is.
    const Box shape = state.shapes.all()[place].box();
    const bool sideways = overlaps == 1 ? WaysOut(square, shape, &Vec::x).shorter() <
                                              WaysOut(square, shape, &Vec::y).shorter()
                                        : axis == &Vec::y;
    axis = sideways ? &Vec::x : &Vec::y;
    damping.*axis = push_out(state, bot, shape, axis);
  }
}

// DarwinBots quirk: only the position is tested, so a shot can step over a thin wall, and one that
// enters two shapes at once is turned twice, where one expects every wall to stop it.
[[gnu::noinline, gnu::flatten]] bool shot_survives_shapes(const State& state, Shot& shot) {
  const Box point = {shot.position, shot.position};
  if (state.rules.shapes_absorb_shots) return !state.shapes.any_touch(point);
  state.shapes.for_each(point, [&](const Shape& shape) {
    const Box box = shape.box();
    for (const Axis axis : {&Vec::x, &Vec::y}) {
      if (shot.previous.*axis < box.low.*axis || shot.previous.*axis > box.high.*axis)
        shot.velocity.*axis = -(shot.velocity.*axis);
    }
  });
  return true;
}

}  // namespace palestra::darwinbots
