#include "core/worlds/darwinbots/state.hpp"

#include <algorithm>
#include <utility>

namespace palestra::darwinbots {

State::State(const RoundSetup& setup)
    : plain(setup.plain),
      in_contest(setup.in_contest()),
      disqualification_level(setup.rules.disqualification_level),
      rules(read_rules(setup.world)),
      mutation(setup.world),
      random(setup.seed),
      runner(plain ? dna::Path::kPlain : dna::Path::kTuned, rules.field.x, rules.field.y, random),
      cycle(setup.carry.clock),
      cost_multiplier(static_cast<float>(setup.carry.value.value_or(rules.cost_multiplier))) {
  runner.set_prices(rules.cost.tokens);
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
  // With nothing left to end it, a night would last for ever.
  const auto has_nights = [](const Rules& r) { return r.day_night || r.sun_down_enabled; };
  if (has_nights(before) && !has_nights(rules)) sun.day = true;
  if (rules.moving_sun != before.moving_sun) {
    sun.centre = 0.5F;
    sun.size = 1;
  }
}

std::span<Bot* const> State::near(const DiscIndex& index, const DiscIndex::Disc& probe, int after) {
  const std::vector<Bot*>& slots = bots.slots();
  if (found.size() < slots.size()) found.resize(2 * slots.size());
  if (plain) {
    return {found.begin(), std::copy_if(slots.begin() + (after + 1), slots.end(), found.begin(),
                                        [](const Bot* bot) { return bot != nullptr; })};
  }
  if (std::ssize(found_slots) < index.size() + kLanes)
    found_slots.resize(2 * index.size() + kLanes);
  const int count = kernels.overlapping(index, probe, after, found_slots.data());
  if (count == 0) return {};
  if (count > 1) std::sort(found_slots.begin(), found_slots.begin() + count);
  for (int i = 0; i < count; ++i) found[i] = slots[static_cast<int>(found_slots[i])];
  return {found.data(), static_cast<std::size_t>(count)};
}

}  // namespace palestra::darwinbots
