#include "core/round/presets.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"

namespace palestra {

Preset resolve_preset(const WorldInfo& world, const std::string& name, const Location& where) {
  const SettingTable species = species_table(world);
  Preset resolved{"", Settings::defaults(world.world_settings), Settings::defaults(contest_table()),
                  Settings::defaults(species)};
  const auto apply = [&](const Preset& preset) {
    resolved.name = preset.name;
    resolved.world.apply(world.world_settings, preset.world);
    resolved.contest.apply(contest_table(), preset.contest);
    resolved.species.apply(species, preset.species);
    if (!preset.plants.empty()) resolved.plants = preset.plants;
  };
  apply(world.base);
  const std::string wanted = lower_case(name);
  if (wanted.empty() || wanted == "none") return resolved;
  Texts known;
  for (const Preset& preset : world.presets) {
    if (preset.name == wanted) {
      apply(preset);
      return resolved;
    }
    known.push_back(preset.name);
  }
  throw InputError(where, "the " + world.name + " world has no preset " + in_quotes(name),
                   known.empty() ? "leave the preset out" : "give one of " + join(known, ", "));
}

Founders load_founders(const WorldType& type, const Preset& preset, const SpeciesEntry& entry,
                       Diagnostics& warnings) {
  const SettingTable table = species_table(type.info());
  Founders founders{type.load(entry.source, warnings), preset.species};
  founders.settings.apply(table, founders.parsed->implied);
  founders.settings.apply(table, entry.settings);
  if (founders.settings.has("at") && founders.settings.has("count")) {
    const auto placed = static_cast<std::int64_t>(founders.settings.points("at").size());
    if (placed > 0) founders.settings.set("count", placed);
  }
  return founders;
}

Role role_of(const Founders& founders) {
  const Settings& settings = founders.settings;
  if (settings.flag("plant")) return Role::kPlant;
  const bool absent = settings.has("count") && settings.integer("count") == 0;
  return settings.flag("competes") && !absent ? Role::kContestant : Role::kBystander;
}

bool wants_preset_plants(const Settings& world, const std::vector<Species>& species) {
  if (world.has("default_plant") && !world.flag("default_plant")) return false;
  return std::none_of(species.begin(), species.end(),
                      [](const Species& one) { return one.role == Role::kPlant; });
}

std::size_t add_founders(std::vector<Species>& species, const std::string& name,
                         Founders founders) {
  std::size_t index = 0;
  while (index < species.size() && species[index].name != name) ++index;
  if (index == species.size()) species.push_back({name, role_of(founders), {}});
  species[index].founders.push_back(std::move(founders));
  return index;
}

}  // namespace palestra
