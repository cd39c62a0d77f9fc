#include "core/worlds/darwinbots/picture.hpp"
#include "core/worlds/darwinbots/biology/sunlight.hpp"

namespace palestra::darwinbots {
namespace {

void draw_sun(const State& state, Scene& scene) {
  const auto light = [&](float left, float right) {
    left = at_least(left, 0);
    right = at_most(right, scene.width);
    if (left < right)
      scene.areas.push_back({left, 0, right - left, scene.height, Scene::kNeutral, 0.12F});
  };
  const Band band = sun_band(state);
  for (const float turn : {-scene.width, 0.0F, scene.width})
    light(band.left + turn, band.right + turn);
}

}  // namespace

Scene draw(const State& state) {
  Scene scene{state.rules.field.x, state.rules.field.y};
  const auto colour = [&](int lineage) {
    return lineage < 0 ? Scene::kNeutral : state.lineages[lineage].species;
  };
  if (state.sun.day) {
    draw_sun(state, scene);
  } else {
    scene.caption = "night";
  }
  for (const Bot* bot : state.bots.roster()) {
    const auto [x, y] = bot->position;
    scene.discs.push_back({x, y, bot->radius, colour(bot->lineage), !bot->corpse(), bot->aim});
    for (const TieEnd& end : bot->ties()) {
      if (end.maker)
        scene.lines.push_back(
            {x, y, end.partner->position.x, end.partner->position.y, colour(bot->lineage)});
    }
  }
  for (const Shot& shot : state.shots)
    scene.dots.push_back({shot.position.x, shot.position.y, colour(shot.lineage)});
  return scene;
}

}  // namespace palestra::darwinbots
