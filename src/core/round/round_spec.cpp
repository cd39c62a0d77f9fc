#include "core/round/round_spec.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"
#include "core/round/referee.hpp"

namespace palestra {

Preset resolve_preset(const Description& world, const std::string& name, const Location& where) {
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

Stock load_stock(const WorldType& type, const Preset& preset, const Entry& entry,
                 Diagnostics& warnings) {
  const SettingTable table = species_table(type.description());
  Stock stock{type.load(entry.source, warnings), preset.species};
  stock.settings.apply(table, stock.design->implied);
  stock.settings.apply(table, entry.settings);
  if (stock.settings.has("at") && stock.settings.has("count")) {
    const auto placed = static_cast<std::int64_t>(stock.settings.points("at").size());
    if (placed > 0) stock.settings.set("count", placed);
  }
  return stock;
}

Role role_of(const Stock& stock) {
  const Settings& settings = stock.settings;
  if (settings.flag("plant")) return Role::kPlant;
  const bool absent = settings.has("count") && settings.integer("count") == 0;
  return settings.flag("competes") && !absent ? Role::kContestant : Role::kBystander;
}

bool wants_preset_plants(const Settings& world, const std::vector<Species>& species) {
  if (world.has("default_plant") && !world.flag("default_plant")) return false;
  return std::none_of(species.begin(), species.end(),
                      [](const Species& one) { return one.role == Role::kPlant; });
}

std::size_t add_stock(std::vector<Species>& species, const std::string& name, Stock stock) {
  std::size_t index = 0;
  while (index < species.size() && species[index].name != name) ++index;
  if (index == species.size()) species.push_back({name, role_of(stock), {}});
  species[index].stocks.push_back(std::move(stock));
  return index;
}

RoundSetup set_up(const WorldType& type, const Sketch& sketch) {
  Preset preset = resolve_preset(type.description(), sketch.preset);
  preset.world.apply(type.description().world_settings, sketch.world);
  preset.contest.apply(contest_table(), sketch.contest);

  RoundSetup setup;
  Diagnostics ignored;
  const auto add = [&](const Entry& entry) {
    add_stock(setup.species, entry.name, load_stock(type, preset, entry, ignored));
  };
  const auto count = [&](Role role) {
    return static_cast<int>(std::count_if(setup.species.begin(), setup.species.end(),
                                          [&](const Species& s) { return s.role == role; }));
  };
  std::for_each(sketch.species.begin(), sketch.species.end(), add);
  if (wants_preset_plants(preset.world, setup.species)) {
    std::for_each(preset.plants.begin(), preset.plants.end(), add);
  }
  std::stable_sort(setup.species.begin(), setup.species.end(),
                   [](const Species& a, const Species& b) { return a.role < b.role; });
  setup.world = preset.world;
  setup.rules = round_rules(preset.contest, count(Role::kContestant));
  setup.changes = sketch.changes;
  setup.seed = sketch.seed;
  for (const Objection& objection : type.validate(setup, count(Role::kContestant))) {
    throw InputError({objection.key}, objection.message, objection.remedy);
  }
  return setup;
}

std::uint64_t engine_signature(const WorldType& type, bool plain) {
  Hash hash;
  hash.add(type.description().name).add(type.description().rules_version).add(kRefereeVersion);
  for (const Sketch& sketch : type.signature_rounds()) {
    RoundSetup setup = set_up(type, sketch);
    setup.plain = plain;
    hash.add(play_round(type, setup).digest);
  }
  return hash.value();
}

}  // namespace palestra
