#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// What shapes do. None of this is called in a world that has none. Where else they count: hiding is
// in ShapeList, births in has_room, and light in shade.
namespace palestra::darwinbots {

// contact.cpp
// Pushes the bot out of the shapes that it overlaps. Returns the damping to take from its impulse.
Vec meet_shapes(State& state, Bot& bot);
// Turns a shot that is in a shape. Returns false if it is absorbed instead.
bool shot_survives_shapes(const State& state, Shot& shot);

// drift.cpp
void move_shapes(State& state);

// seeing.cpp
// Shows the shapes to all nine eyes, whose cells hold what they saw of bots. Returns the shape that
// becomes the focus target, if any.
const Shape* look_at_shapes(const State& state, Bot& bot, const Gaze& gaze);

}  // namespace palestra::darwinbots
