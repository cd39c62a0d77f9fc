#include "core/worlds/life/life.hpp"

#include "core/worlds/life/checks.hpp"
#include "core/worlds/life/life_world.hpp"
#include "core/worlds/life/probe.hpp"
#include "core/worlds/life/reader.hpp"

namespace palestra::life {
namespace {

WorldInfo describe_life() {
  WorldInfo life;
  life.name = "life";
  life.extensions = {".rle", ".cells"};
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

RoundSpec spec_on(std::int64_t width, std::int64_t height, const std::string& rule, bool wrap,
                  std::int64_t cap) {
  RoundSpec spec;
  spec.world = {{"width", width}, {"height", height}, {"rule", rule}, {"wrap", wrap}};
  spec.contest = {{"round_cycle_cap", cap}};
  return spec;
}

RoundSpec with_soups(RoundSpec spec, int count) {
  for (int i = 0; i < count; ++i) spec.species.push_back({"soup " + std::to_string(i), {}, {}});
  return spec;
}

class LifeType final : public WorldType {
 public:
  const WorldInfo& info() const override { return info_; }

  std::shared_ptr<const ParsedSpecies> load(const Source& source,
                                            Diagnostics& warnings) const override {
    return std::make_shared<Pattern>(read_pattern(source, warnings));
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

  Texts probe_columns(const Texts& cells) const override { return probe_headings(cells); }

  std::vector<SampleRound> signature_rounds() const override {
    RoundSpec patterns = spec_on(0, 0, "B3/S23", false, 60);
    patterns.contest.set("round_cap_decider", std::string("growth"));
    patterns.species = {
        {"r", {"", "b2o$2o$bo!"}, {{"count", std::int64_t{12}}}},
        {"glider", {"", ".O\n..O\nOOO"}, {{"at", Points{{30, 60}, {100, 3}}}}},
        {"dust", {}, {{"soup", 0.2}, {"competes", false}}},
    };
    return {{"patterns", patterns},
            {"two soups", with_soups(spec_on(21, 15, "B3/S23", false, 400), 2)},
            {"every colour", with_soups(spec_on(45, 70, "B3/S23", true, 60), kMostColours)},
            {"another rule", with_soups(spec_on(33, 31, "B368/S238", true, 60), 2)},
            {"birth on zero", with_soups(spec_on(20, 20, "B024/S13", false, 20), 3)}};
  }

  std::vector<RoundSpec> bench_rounds() const override {
    std::vector<RoundSpec> rounds(12, with_soups(spec_on(1024, 1024, "B3/S23", false, 2000), 2));
    for (std::size_t i = 0; i < rounds.size(); ++i) rounds[i].seed = i + 1;
    return rounds;
  }

 private:
  WorldInfo info_ = describe_life();
};

}  // namespace

const WorldType& world_type() {
  static const LifeType type;
  return type;
}

}  // namespace palestra::life
