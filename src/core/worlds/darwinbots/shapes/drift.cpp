#include "core/worlds/darwinbots/limits.hpp"
#include "core/worlds/darwinbots/shapes/mazes.hpp"
#include "core/worlds/darwinbots/shapes/shapes.hpp"

namespace palestra::darwinbots {
namespace {

// DarwinBots quirk: a shape above the speed limit is sped up, and so flung to the edge of the
// field, where one expects it to be slowed.
void drift(Shape& shape, const Rules& rules, Random& random) {
  const auto step = [&] {
    const int size = random.between(-rules.shape_drift_rate, rules.shape_drift_rate);
    return static_cast<float>(size * random.uniform() / 100);
  };
  Vec& velocity = shape.velocity;
  if (rules.shape_drift_horizontal) velocity.x += step();
  if (rules.shape_drift_vertical) velocity.y += step();
  const float speed = length(velocity);
  if (speed <= rules.max_velocity) return;
  const float factor =
      rules.max_velocity == 0 ? 0 : at_most(speed / rules.max_velocity, kFastestShape);
  velocity = limit(velocity * factor, kFastestShape);
}

// The jaws close until they have passed each other by a little, open again, and start over.
void turn_jaws(Shape& left, Shape& right, const Rules& rules) {
  constexpr float kOverbite = 400;
  if (left.corner.x > right.corner.x + kOverbite) {
    left.velocity.x = -left.velocity.x;
    right.velocity.x = -right.velocity.x;
  }
  if (left.corner.x <= -left.size.x) {
    left.velocity.x = jaw_speed(rules);
    right.velocity.x = -jaw_speed(rules);
  }
}

// A shape that has left the field altogether is put back against it, and sent slowly inwards.
void glide(Shape& shape, const Rules& rules) {
  const float inwards = static_cast<float>(rules.shape_drift_rate) / 100;
  shape.corner += shape.velocity;
  for (float Vec::*axis : {&Vec::x, &Vec::y}) {
    const float place = shape.corner.*axis;
    shape.corner.*axis = limit(place, -(shape.size.*axis), rules.field.*axis);
    if (shape.corner.*axis != place) shape.velocity.*axis = place < 0 ? inwards : -inwards;
  }
}

}  // namespace

[[gnu::noinline]] void move_shapes(State& state) {
  const Rules& rules = state.rules;
  state.shapes.edit([&](std::vector<Shape>& shapes) {
    const std::size_t jaws = rules.maze == Rules::kCompactor && shapes.size() >= 2 ? 2 : 0;
    if (rules.shape_drift_horizontal || rules.shape_drift_vertical) {
      for (Shape& shape : std::span(shapes).first(shapes.size() - jaws))
        drift(shape, rules, state.random);
    }
    if (jaws > 0) turn_jaws(shapes.end()[-2], shapes.back(), rules);
    for (Shape& shape : shapes) glide(shape, rules);
  });
}

}  // namespace palestra::darwinbots
