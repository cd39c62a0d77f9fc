#include "core/worlds/darwinbots/picture.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/worlds/darwinbots/biology/sunlight.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kSunOpacity = 0.2F, kShapeOpacity = 0.6F;

// Draws the part of a box that is in the field.
void draw_box(Scene& scene, const Box& box, int colour, float opacity) {
  const float left = at_least(box.low.x, 0), right = at_most(box.high.x, scene.width);
  const float top = at_least(box.low.y, 0), bottom = at_most(box.high.y, scene.height);
  if (left < right && top < bottom)
    scene.areas.push_back({left, top, right - left, bottom - top, colour, opacity});
}

void draw_sun(const State& state, Scene& scene) {
  const Band band = sun_band(state);
  for (const float turn : {-scene.width, 0.0F, scene.width}) {
    draw_box(scene, {{band.left + turn, 0}, {band.right + turn, scene.height}}, Scene::kSunlight,
             kSunOpacity);
  }
}

std::string state_of(const State& state, const Bot& bot) {
  if (bot.corpse()) return "corpse";
  Texts words;
  if (bot.paralysis.on()) words.emplace_back("paralysed");
  if (bot.poisoning.on()) words.emplace_back("poisoned");
  if (state.audit != nullptr && state.audit->is_infected(bot)) words.emplace_back("infected");
  if (bot.multibot) words.emplace_back("multibot");
  if (bot.fixed) words.emplace_back("fixed");
  return join(words, ", ");
}

std::vector<std::int64_t> facts_of(const Bot& bot) {
  return {bot.age,
          nearest(bot.energy),
          nearest(bot.body),
          nearest(bot.shell),
          nearest(bot.slime),
          nearest(bot.venom),
          nearest(bot.poison),
          bot.tie_count};
}

void write_key(const State& state, Scene& scene) {
  using Mark = Scene::Mark;
  const auto explain = [&](bool drawn, Scene::KeyLine line) {
    if (drawn) scene.key.push_back(std::move(line));
  };
  const bool corpses = std::any_of(scene.discs.begin(), scene.discs.end(),
                                   [](const Scene::Disc& disc) { return !disc.has_heading; });
  explain(true, {Mark::kHeadedDisc, Scene::kAnySpecies, "a bot, and the way that it faces"});
  explain(corpses, {Mark::kDisc, Scene::kNeutral, "a corpse"});
  explain(!scene.lines.empty(), {Mark::kLine, Scene::kAnySpecies, "a tie between two bots"});
  explain(!scene.dots.empty(), {Mark::kDot, Scene::kAnySpecies, "a shot"});
  explain(state.sun.day,
          {Mark::kArea, Scene::kSunlight, "the sun's band, where chloroplasts feed", kSunOpacity});
  explain(!state.shapes.empty(), {Mark::kArea, Scene::kNeutral, "a shape", kShapeOpacity});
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
  for (const Shape& shape : state.shapes.all())
    draw_box(scene, shape.box(), Scene::kNeutral, kShapeOpacity);
  for (const Bot* bot : state.bots.roster()) {
    const auto [x, y] = bot->position;
    scene.discs.push_back({x, y, bot->radius, colour(bot->lineage), !bot->corpse(), bot->aim,
                           bot->serial, facts_of(*bot), state_of(state, *bot)});
    for (const TieEnd& end : bot->ties()) {
      if (end.maker)
        scene.lines.push_back(
            {x, y, end.partner->position.x, end.partner->position.y, colour(bot->lineage)});
    }
  }
  for (const Shot& shot : state.shots)
    scene.dots.push_back({shot.position.x, shot.position.y, colour(shot.lineage)});
  scene.fact_headings = {"age", "energy", "body", "shell", "slime", "venom", "poison", "ties"};
  write_key(state, scene);
  return scene;
}

}  // namespace palestra::darwinbots
