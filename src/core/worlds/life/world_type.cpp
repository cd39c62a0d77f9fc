#include "core/worlds/life/world_type.hpp"

#include "core/worlds/life/breeding.hpp"
#include "core/worlds/life/checks.hpp"
#include "core/worlds/life/pattern_format.hpp"
#include "core/worlds/life/probe.hpp"
#include "core/worlds/life/rle.hpp"
#include "core/worlds/life/sample_rounds.hpp"
#include "core/worlds/life/species.hpp"
#include "core/worlds/life/world.hpp"

namespace palestra::life {
namespace {

WorldInfo describe_life() {
  WorldInfo life;
  life.name = "life";
  life.extensions = {std::begin(kExtensions), std::end(kExtensions)};
  life.vocabulary = {
      .cycle = "generation", .population = "live cells", .energy = "", .attacks = "crowdings"};
  life.statistics = LifeWorld::statistics();
  life.survivors = true;
  life.world_settings = {
      Setting::integer("width", 0, 0, kLongestSide,
                       "columns of the board; 0 suits it to each round's patterns, from 128 up"),
      Setting::integer("height", 0, 0, kLongestSide,
                       "rows of the board; 0 suits it to each round's patterns, from 128 up"),
      Setting::text("rule", "B3/S23",
                    "the numbers of live neighbours with which a cell is born and survives"),
      Setting::flag("wrap", false, "joins opposite edges into a torus; otherwise beyond is dead"),
  };
  life.species_settings = {
      Setting::real("soup", 0, 0, 1,
                    "for an entry with no file, the chance that each cell of its region starts "
                    "alive; 0.5 if not given"),
      Setting::integer("count", 1, 1, kMostCopies, "copies of the pattern in the species' region"),
      Setting::points("at", 0, kLongestSide - 1,
                      "[[column, row], ...] from 0: fixes each copy's top left cell, unturned"),
  };
  // By now most rounds on the smallest fitted board have settled.
  life.base.contest = {{"round_cycle_cap", std::int64_t{2000}}};
  life.most_contestants = kMostColours;
  life.needs_source = false;
  return life;
}

class LifeType final : public WorldType {
 public:
  const WorldInfo& info() const override { return info_; }

  bool claims(const Source& source) const override { return is_pattern(source.text); }

  std::shared_ptr<const ParsedSpecies> load(const Source& source,
                                            Diagnostics& warnings) const override {
    return std::make_shared<LifeSpecies>(read_species(source, warnings));
  }

  std::string written(const ParsedSpecies& design) const override {
    const auto& pattern = static_cast<const LifeSpecies&>(design);
    return pattern.is_soup() ? "" : rle_text(pattern.runs, pattern.rule.value_or(Rule{}).text());
  }

  void advise(const Source& source, const Founders& founders, const RoundSetup& setup,
              Diagnostics& warnings) const override {
    find_doubts(source, founders, setup, warnings);
  }

  std::vector<Objection> validate(const RoundSetup& setup, int contestants) const override {
    return find_objections(setup, contestants);
  }

  std::unique_ptr<World> create(const RoundSetup& setup) const override {
    return std::make_unique<LifeWorld>(setup);
  }

  std::unique_ptr<World> restore(const RoundSetup& setup, const Settings& /*settings*/,
                                 Decoder& snapshot) const override {
    return std::make_unique<LifeWorld>(setup, snapshot);
  }

  std::unique_ptr<Breeder> breeder(const std::vector<Donor>& donors) const override {
    return make_breeder(donors);
  }

  Texts probe_columns(const Texts& cells) const override { return probe_headings(cells); }

  std::vector<SampleRound> signature_rounds() const override { return sample_rounds(); }

  std::vector<RoundSpec> bench_rounds() const override { return bench_specs(); }

 private:
  WorldInfo info_ = describe_life();
};

}  // namespace

const WorldType& world_type() {
  static const LifeType type;
  return type;
}

}  // namespace palestra::life
