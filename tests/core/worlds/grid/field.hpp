#pragma once

#include <gmock/gmock.h>

#include "core/weighted_rules/support.hpp"
#include "core/worlds/grid/world.hpp"
#include "core/worlds/grid/world_type.hpp"

namespace palestra::grid {

using Whole = std::int64_t;

// Rule files for animals that a test steers.
inline constexpr const char* kStill = "base = 'stays'";
inline constexpr const char* kEastward = "base = '2 * dx - abs(dy) - 3 * (dx < 0)'";

// Founders of a kind on the given cells.
inline SpeciesEntry placed(const std::string& name, const std::string& kind,
                           const std::string& rules, const Numbers& cells, Settings settings = {}) {
  Points at;
  for (const double cell : cells) at.push_back({cell});
  settings.set("at", at);
  return {name, {name + ".toml", "kind = '" + kind + "'\n" + rules}, settings};
}

// A probed 7 x 7 world with nothing on it but what a test puts there, where no prey escapes and
// no plant grows or spreads.
class Field {
 public:
  explicit Field(const std::vector<SpeciesEntry>& species, const Settings& changes = {})
      : setup_(setup_for(species, changes)), world_(setup_) {}

  GridWorld& run(int cycles = 1) {
    for (int i = 0; i < cycles; ++i) world_.begin_cycle();
    return world_;
  }
  const Land& land() const { return world_.land(); }

  // The animal on a cell, which the test expects to be there.
  const Animal& animal(int cell) const {
    const Cell& there = land().cells.at(cell - 1);
    return land().animals.at(there.occupant == kNone ? land().animals.size() : there.animal);
  }

  // For each cell that the species was offered in the last cycle, a feature's value.
  std::map<Whole, double> offered(const std::string& species, const std::string& feature,
                                  const std::string& decision = "move") const {
    std::map<Whole, double> values;
    for (const ProbeRow& row : world_.probe({feature})) {
      if (row[1] != ProbeField(species) || row[3] != ProbeField(decision)) continue;
      values[std::get<Whole>(row[4])] = std::get<double>(row.back());
    }
    return values;
  }

  static RoundSetup setup_for(const std::vector<SpeciesEntry>& species, const Settings& changes) {
    RoundSpec spec{.world = {{"width", Whole{7}},
                             {"height", Whole{7}},
                             {"default_plant", false},
                             {"kinds.aloe_vera.growth", Whole{0}},
                             {"kinds.aloe_vera.spread", 0.0},
                             {"kinds.aloe_vera.seeding", 0.0},
                             {"kinds.blable.escape", 0.0}},
                   .species = species};
    for (const auto& [name, value] : changes.all()) spec.world.set(name, value);
    RoundSetup setup = set_up(world_type(), spec);
    setup.probed = true;
    return setup;
  }

 private:
  RoundSetup setup_;
  GridWorld world_;
};

}  // namespace palestra::grid
