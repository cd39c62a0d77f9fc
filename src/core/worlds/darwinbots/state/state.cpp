#include "core/worlds/darwinbots/state/state.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/worlds/darwinbots/settings.hpp"

namespace palestra::darwinbots {

namespace {

[[gnu::noinline]] void sort_bots(const Bots& bots, std::span<float> slots,
                                 std::vector<Bot*>& sorted) {
  if (slots.size() == 2) {
    std::tie(slots[0], slots[1]) =
        std::pair(at_most(slots[0], slots[1]), at_least(slots[0], slots[1]));
  } else {
    std::sort(slots.begin(), slots.end());
  }
  sorted.clear();
  float previous = -1;
  for (const float slot : slots) {
    if (std::exchange(previous, slot) != slot)
      sorted.push_back(bots.slots()[static_cast<int>(slot)]);
  }
}

}  // namespace

State::State(const RoundSetup& setup)
    : random(setup.seed),
      cycle(setup.carry.clock),
      disqualification_level(setup.rules.disqualification_level),
      shapes({static_cast<float>(setup.world.real("field_width")),
              static_cast<float>(setup.world.real("field_height"))},
             setup.plain),
      plain(setup.plain),
      in_contest(setup.in_contest()),
      rules(read_rules(setup.world)),
      mutation(setup.world),
      runner(plain ? dna::Path::kPlain : dna::Path::kTuned, rules.field.x, rules.field.y, random) {
  cost_multiplier = static_cast<float>(setup.carry.value.value_or(rules.cost_multiplier));
  runner.set_prices(rules.cost.tokens);
  arrivals.resize(setup.species.size());
  if (setup.rules.lineage) ancestry.emplace();
  if (setup.plain || setup.probed) sight.always_wanted = kEverySense;
}

void State::change(const Settings& world) {
  const Rules before = std::exchange(rules, read_rules(world));
  mutation = dna::MutationRules(world);
  runner.set_prices(rules.cost.tokens);
  if (rules.cost_multiplier != before.cost_multiplier) {
    cost_multiplier = rules.cost_multiplier;
    steering.saved_multiplier.reset();
  }
  for (Bot* bot : bots.roster()) bot->sized_body = kUnsized;  // radii may no longer be fixed
  // With nothing left to end it, a night would last for ever.
  const auto has_nights = [](const Rules& r) { return r.day_night || r.sun_down_enabled; };
  if (has_nights(before) && !has_nights(rules)) sun.day = true;
  if (rules.moving_sun != before.moving_sun) {
    sun.centre = 0.5F;
    sun.size = 1;
  }
  shapes.edit([&](std::vector<Shape>& all) {
    for (Shape& shape : all) {
      if (before.shape_drift_horizontal && !rules.shape_drift_horizontal) shape.velocity.x = 0;
      if (before.shape_drift_vertical && !rules.shape_drift_vertical) shape.velocity.y = 0;
    }
  });
}

[[gnu::noinline]] std::span<Bot* const> State::all_after(int slot) {
  found_.assign(bots.slots().begin() + (slot + 1), bots.slots().end());
  std::erase(found_, nullptr);
  return found_;
}

std::span<Bot* const> State::in_order(std::span<float> slots) {
  if (slots.size() == 1) return {&bots.slots()[static_cast<int>(slots[0])], 1};
  sort_bots(bots, slots, found_);
  return found_;
}

}  // namespace palestra::darwinbots
