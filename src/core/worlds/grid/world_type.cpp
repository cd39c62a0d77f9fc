#include "core/worlds/grid/world_type.hpp"

#include "core/weighted_rules/breeder.hpp"
#include "core/worlds/grid/checks.hpp"
#include "core/worlds/grid/sample_rounds.hpp"
#include "core/worlds/grid/species.hpp"
#include "core/worlds/grid/world.hpp"

namespace palestra::grid {
namespace {

WorldInfo describe_grid() {
  constexpr double kMostCells = kLongestSide * kLongestSide;
  WorldInfo grid{.name = "grid", .extensions = {".toml"}, .rules_version = 1, .culls = true};
  grid.world_settings = {
      Setting::integer("width", 50, 1, kLongestSide, "cells in a row"),
      Setting::integer("height", 44, 1, kLongestSide, "rows"),
      Setting::flag("default_plant", true, "add Aloe Vera unless the job lists a plant"),
  };
  grid.world_settings.insert(grid.world_settings.end(), kind_settings().begin(),
                             kind_settings().end());
  grid.species_settings = {
      Setting::integer("count", -1, -1, kMostCells,
                       "founders; -1 leaves it to the kind's `density`"),
      Setting::integer("energy", 0, 0, kMostEnergy,
                       "energy of each founder; 0 is the kind's `start_energy`"),
      Setting::choice("sex", "mixed", {"mixed", "female", "male"},
                      "of the founders; `mixed` alternates, starting with a female"),
      Setting::points("at", 0, kMostCells,
                      "the founders' places, each [cell] from 1 or [column, row] from 0; sets "
                      "`count`"),
  };
  grid.vocabulary.attacks = "meals";
  grid.statistics = GridWorld::statistics();
  grid.base.world = built_in_kinds();
  grid.base.contest.set("round_cycle_cap", std::int64_t{1000});
  grid.base.plants = {{"Aloe Vera", {"Aloe Vera", "kind = \"aloe_vera\"\n"}}};
  grid.presets = {{"large", {{"width", std::int64_t{100}}, {"height", std::int64_t{100}}}}};
  return grid;
}

class GridType final : public WorldType {
 public:
  const WorldInfo& info() const override { return info_; }

  bool recognises(const Source& source) const override { return rules::sets_key(source, "kind"); }

  std::shared_ptr<const ParsedSpecies> load(const Source& source,
                                            Diagnostics& warnings) const override {
    return read_species(source, warnings);
  }

  void advise(const Source& source, const Founders& founders, const RoundSetup& setup,
              Diagnostics& warnings) const override {
    find_doubts(source, founders, setup, warnings);
  }

  std::vector<Objection> validate(const RoundSetup& setup, int contestants) const override {
    return find_objections(setup, contestants);
  }

  std::unique_ptr<World> create(const RoundSetup& setup) const override {
    return std::make_unique<GridWorld>(setup);
  }

  std::unique_ptr<World> restore(const RoundSetup& setup, const Settings& settings,
                                 Decoder& snapshot) const override {
    return std::make_unique<GridWorld>(setup, settings, snapshot);
  }

  std::unique_ptr<Breeder> breeder(const std::vector<Donor>& donors) const override {
    return rules::make_breeder(questions(), donors);
  }

  Texts probe_columns(const Texts& cells) const override {
    return rules::DecisionLog::columns(Mind::own_columns(), questions(), cells);
  }

  std::vector<SampleRound> signature_rounds() const override { return sample_rounds(); }
  std::vector<RoundSpec> bench_rounds() const override { return {bench_spec(100, 2000)}; }

 private:
  WorldInfo info_ = describe_grid();
};

}  // namespace

const WorldType& world_type() {
  static const GridType type;
  return type;
}

}  // namespace palestra::grid
