#include "import/readers/saved_world.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "core/base/text.hpp"
#include "job/darwinbots/rates.hpp"

namespace palestra::darwinbots::files {
namespace {

constexpr int kCostEntries = 71;

// The entries of the table of costs that are settings as they stand.
constexpr std::pair<int, const char*> kPlainCosts[] = {{0, "cost.number"},
                                                       {1, "cost.star_number"},
                                                       {2, "cost.basic"},
                                                       {3, "cost.advanced"},
                                                       {4, "cost.bitwise"},
                                                       {5, "cost.condition"},
                                                       {6, "cost.logic"},
                                                       {7, "cost.store"},
                                                       {8, "cost.chloroplast"},
                                                       {9, "cost.flow"},
                                                       {20, "cost.move"},
                                                       {21, "cost.turn"},
                                                       {22, "cost.tie"},
                                                       {23, "cost.shot"},
                                                       {24, "cost.dna_upkeep"},
                                                       {25, "cost.dna_copy"},
                                                       {26, "cost.venom"},
                                                       {27, "cost.poison"},
                                                       {28, "cost.slime"},
                                                       {29, "cost.shell"},
                                                       {30, "cost.body_upkeep"},
                                                       {31, "cost.age"},
                                                       {33, "age_cost_slope"},
                                                       {54, "cost_multiplier"},
                                                       {57, "dynamic_upper_percent"},
                                                       {58, "dynamic_lower_percent"}};

// Those that are whole numbers in Palestra.
constexpr std::pair<int, const char*> kWholeCosts[] = {{32, "age_cost_start"},
                                                       {52, "zero_cost_below"},
                                                       {53, "dynamic_target"},
                                                       {59, "restore_cost_above"}};

}  // namespace

void expect_species(Items& in, double count, SavedWorld& world) {
  if (count < 0 || count > kMostSavedSpecies) {
    in.refuse(number_text(count) + " species are announced",
              "the limit is " + std::to_string(kMostSavedSpecies) + ", so the file is damaged");
  }
  world.species.resize(static_cast<std::size_t>(count));
}

void read_for_species(Items& in, SavedWorld& world, std::initializer_list<Field> fields) {
  for (SavedSpecies& species : world.species) in.read(species.settings, fields);
}

void read_species_sizes(Items& in, Item whole, Item real, SavedWorld& world) {
  for (SavedSpecies& species : world.species) {
    read_shares(in, whole, species.settings);
    read_sizes(in, real, species.settings);
  }
}

void read_costs(Items& in, Item item, double usual_sensitivity, Settings& world) {
  std::array<double, kCostEntries> entries{};
  for (double& entry : entries) entry = in.number(item);
  for (const auto& [entry, key] : kPlainCosts) world.set(key, entries[entry]);
  for (const auto& [entry, key] : kWholeCosts) world.set(key, std::nearbyint(entries[entry]));
  world.set("age_cost_mode", std::string(entries[51] == 1   ? "log"
                                         : entries[60] == 1 ? "linear"
                                                            : "flat"));
  world.set("dynamic_sensitivity", entries[55] == 0 ? usual_sensitivity : entries[55]);
  world.set("dynamic_costs", entries[56] != 0);
  world.set("dynamic_count_plants", entries[61] != 0);
  world.set("allow_negative_costs", entries[62] == 1);
}

void read_areas(Items& in, Item item, SavedWorld& world) {
  for (SavedSpecies& species : world.species) {
    const double left = in.number(item), right = in.number(item);
    const double top = in.number(item), bottom = in.number(item);
    species.settings.set("area", Numbers{left, top, right, bottom});
  }
}

void read_opposite(Items& in, const char* key, Settings& world) {
  if (in.more()) world.set(key, !in.flag());
}

void read_oscillation(Items& in, Settings& world) {
  world.set("mutation_oscillation", std::string(in.flag() ? "square" : "off"));
}

void read_sine(Items& in, Settings& world) {
  if (in.more() && in.flag() && world.text("mutation_oscillation") != "off") {
    world.set("mutation_oscillation", std::string("sine"));
  }
}

void set_shapes(Points shapes, const Location& where, Settings& world, Diagnostics& warnings) {
  const std::size_t empty =
      std::erase_if(shapes, [](const Numbers& shape) { return !(shape[2] > 0 && shape[3] > 0); });
  if (empty > 0) {
    warnings.push_back(
        {where, "shapes with no width or no height are left out (" + std::to_string(empty) + ")"});
  }
  world.set("shapes", std::move(shapes));
}

void warn_of_odd_end(const Items& in, const Location& where, Diagnostics& warnings) {
  if (!in.ended_oddly()) return;
  warnings.push_back({where,
                      "the file ends where no known version of DarwinBots ends one, so it may have "
                      "been cut short",
                      "the settings that it lacks keep their defaults"});
}

}  // namespace palestra::darwinbots::files
