#include "core/round/round_spec.hpp"

#include <algorithm>

#include "core/round/contest_settings.hpp"
#include "core/round/presets.hpp"

namespace palestra {

RoundSetup set_up(const WorldType& type, const RoundSpec& spec) {
  Preset preset = resolve_preset(type.info(), spec.preset);
  preset.world.apply(type.info().world_settings, spec.world);
  preset.contest.apply(contest_table(), spec.contest);

  RoundSetup setup;
  Diagnostics ignored;
  const auto add = [&](const SpeciesEntry& entry) {
    add_founders(setup.species, entry.name, load_founders(type, preset, entry, ignored));
  };
  const auto count = [&](Role role) {
    return static_cast<int>(std::count_if(setup.species.begin(), setup.species.end(),
                                          [&](const Species& s) { return s.role == role; }));
  };
  std::for_each(spec.species.begin(), spec.species.end(), add);
  if (wants_preset_plants(preset.world, setup.species)) {
    std::for_each(preset.plants.begin(), preset.plants.end(), add);
  }
  std::stable_sort(setup.species.begin(), setup.species.end(),
                   [](const Species& a, const Species& b) { return a.role < b.role; });
  setup.world = preset.world;
  setup.rules = round_rules(preset.contest, count(Role::kContestant));
  setup.changes = spec.changes;
  setup.seed = spec.seed;
  for (const Objection& objection : type.validate(setup, count(Role::kContestant))) {
    throw InputError({objection.key}, objection.message, objection.remedy);
  }
  return setup;
}

}  // namespace palestra
