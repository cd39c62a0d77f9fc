#include "core/worlds/darwinbots/presets.hpp"

namespace palestra::darwinbots {
namespace {

// League bots know food by this plant's .dnalen of 13.
constexpr const char* kLeaguePlant =
    "cond *.nrg 6000 > start 50 .repro store 15 .aimdx store stop\n";

constexpr const char* kModernPlant =
    "cond *.nrg 5000 > start 50 .repro store stop\n"
    "cond *.fixpos 0 = start 628 rnd 314 sub .aimdx store stop\n";

SpeciesEntry built_in_plant(const char* name, const char* dna, std::int64_t count) {
  return {name, {std::string("the preset's ") + name, dna}, {{"plant", true}, {"count", count}}};
}

Preset f1() {
  return {"f1",
          {{"field_width", 9237.0},      {"field_height", 6928.0},  {"wrap_horizontal", true},
           {"wrap_vertical", true},      {"max_velocity", 180.0},   {"brownian_motion", 0.0},
           {"z_gravity", 2.0},           {"static_friction", 0.6},  {"kinetic_friction", 0.4},
           {"sun_energy", 40.0},         {"feeding_to_body", 0.5},  {"moving_sun", true},
           {"max_plant_units", 25.0},    {"min_plant_units", 10.0}, {"repop_cooldown", 25.0},
           {"waste_threshold", 10000.0}, {"cost.condition", 0.004}, {"cost.store", 0.04},
           {"cost.move", 0.05},          {"cost.tie", 2.0},         {"cost.shot", 2.0},
           {"cost.venom", 0.01},         {"cost.poison", 0.01},     {"cost.slime", 0.1},
           {"cost.shell", 0.1},          {"cost.chloroplast", 0.2}, {"cost.body_upkeep", 0.00001},
           {"cost.age", 0.01},           {"zero_cost_below", 0.0}},
          {{"duel_cycle_cap", 15000.0}, {"duel_population_cap", 700.0}},
          {{"mutations", false}},
          {built_in_plant("Alga", kLeaguePlant, 5)}};
}

Preset varied(Preset preset, const char* name, const Settings& world,
              const Settings& contest = {}) {
  preset.name = name;
  for (const auto& [key, value] : world.all()) preset.world.set(key, value);
  for (const auto& [key, value] : contest.all()) preset.contest.set(key, value);
  return preset;
}

}  // namespace

std::vector<Preset> presets() {
  const Settings dimmer = {{"sun_energy", 30.0}};
  Preset modern = varied(f1(), "modern", {{"mutations_enabled", false}});
  modern.contest = {
      {"win_cap", 3.0}, {"round_cycle_cap", 5000.0}, {"species_population_cap", 500.0}};
  modern.plants = {built_in_plant("Alga_Minimalis", kModernPlant, 15)};
  return {
      f1(),
      varied(f1(), "f2", dimmer, {{"disqualification_level", 1.0}}),
      varied(f1(), "f3", dimmer, {{"disqualification_level", 2.0}}),
      varied(f1(), "mb", dimmer),
      varied(f1(), "sb", {{"field_width", 16000.0}, {"field_height", 12000.0}}),
      modern,
      varied(modern, "aggressive", {{"cost.age", 1.0}},
             {{"round_cap_decider", std::string("energy")}, {"species_population_cap", 100.0}})};
}

}  // namespace palestra::darwinbots
