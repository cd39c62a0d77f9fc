#include <algorithm>
#include <tuple>

#include "core/base/text.hpp"
#include "core/worlds/darwinbots/breeding/breeder.hpp"
#include "core/worlds/darwinbots/dna/text/constants.hpp"
#include "core/worlds/darwinbots/dna/text/listing.hpp"
#include "core/worlds/darwinbots/dna/text/loader.hpp"
#include "core/worlds/darwinbots/dna/text/writer.hpp"
#include "core/worlds/darwinbots/limits.hpp"
#include "core/worlds/darwinbots/presets.hpp"
#include "core/worlds/darwinbots/records/statistics.hpp"
#include "core/worlds/darwinbots/sample_rounds.hpp"
#include "core/worlds/darwinbots/settings.hpp"
#include "core/worlds/darwinbots/shapes/mazes.hpp"
#include "core/worlds/darwinbots/world.hpp"

namespace palestra::darwinbots {
namespace {

void check_entry(const RoundSetup& setup, int species, const Settings& founders,
                 std::vector<Objection>& objections) {
  const auto object = [&](const char* key, std::string message, std::string remedy) {
    objections.push_back(
        {std::string("species.") + key, species, std::move(message), std::move(remedy)});
  };
  const Numbers& area = founders.numbers("area");
  if (area.size() != 4 || area[0] > area[2] || area[1] > area[3]) {
    object("area", "area " + toml_text(area) + " is not a rectangle",
           "give [left, top, right, bottom], such as [0, 0, 0.5, 1] for the left half");
  }
  const double width = setup.world.real("field_width"), height = setup.world.real("field_height");
  for (const Numbers& at : founders.points("at")) {
    if (at.size() != 2 && at.size() != 3) {
      object("at", "a place in at has " + counted(std::ssize(at), "number"),
             "give [x, y] or [x, y, heading in radians]");
      break;
    }
    if (at[0] < 0 || at[0] > width || at[1] < 0 || at[1] > height) {
      object("at", "the place " + toml_text(at) + " is outside the field",
             "give x from 0 to " + number_text(width) + " and y from 0 to " + number_text(height));
      break;
    }
  }
  if (founders.flag("plant") != (setup.species[species].role == Role::kPlant)) {
    object("plant", "only some of the entries of this name are plants",
           "give the plants a name of their own");
  }
  if (founders.flag("plant") && founders.flag("no_chloroplasts")) {
    object("no_chloroplasts", "a plant cannot do without chloroplasts",
           "leave no_chloroplasts out");
  }
}

// The fullest round has all who do not compete, and the most numerous of those who do.
void check_founders(const RoundSetup& setup, int contestants, std::vector<Objection>& objections) {
  std::vector<std::int64_t> rivals;
  std::int64_t total = 0, most = -1;
  int largest = kNobody;
  for (int species = 0; species < std::ssize(setup.species); ++species) {
    std::int64_t count = 0;
    for (const Founders& founders : setup.species[species].founders)
      count += founders.settings.integer("count");
    (setup.species[species].role == Role::kContestant ? rivals.emplace_back() : total) += count;
    if (count > most) std::tie(most, largest) = std::pair(count, species);
  }
  std::sort(rivals.rbegin(), rivals.rend());
  rivals.resize(contestants);
  for (const std::int64_t count : rivals) total += count;
  if (total <= kMostBots) return;
  objections.push_back({"species.count", largest,
                        "a round would start with " + std::to_string(total) + " bots",
                        "seed at most " + std::to_string(kMostBots) + " in all"});
}

// Any text with the word "start" or "else" in it has a gene.
bool is_prose(const Source& source) {
  const std::vector<dna::Word> words = dna::read_listing(source).words;
  return 3 * std::ranges::count(words, false, &dna::Word::known) > 2 * std::ssize(words);
}

class DarwinBots final : public WorldType {
 public:
  DarwinBots() {
    info_.name = "darwinbots";
    info_.rules_version = 2;
    info_.extensions = {".txt"};
    info_.world_settings = world_settings();
    info_.species_settings = species_settings();
    info_.presets = presets();
    info_.usual_preset = "modern";
    info_.switches = switches();
    info_.statistics = statistics();
    info_.fouls = info_.culls = info_.survivors = info_.lineage = true;
  }

  const WorldInfo& info() const override { return info_; }

  std::shared_ptr<const ParsedSpecies> load(const Source& source,
                                            Diagnostics& warnings) const override {
    auto parsed = std::make_shared<ParsedBot>();
    const std::size_t earlier_warnings = warnings.size();
    parsed->genome = dna::load_genome(source, warnings);
    parsed->inert = parsed->genome.gene_count() == 0 ||
                    (warnings.size() > earlier_warnings && is_prose(source));
    if (std::ranges::count(parsed->genome.code(), dna::Token::number(cell::kMrepro)) > 0) {
      parsed->bypasses = {"species.mutations"};
    }
    parsed->fingerprint = parsed->genome.fingerprint();
    parsed->summary = counted(parsed->genome.length(), "token") + ", " +
                      counted(parsed->genome.gene_count(), "gene");
    return parsed;
  }

  std::string written(const ParsedSpecies& design) const override {
    return dna::bot_file(static_cast<const ParsedBot&>(design).genome);
  }

  std::vector<Constant> constants(const Source& source) const override {
    return dna::find_constants(source);
  }

  void advise(const Source& source, const Founders& founders, const RoundSetup& setup,
              Diagnostics& warnings) const override {
    const bool punished = founders.settings.flag("die_on_foul") || !founders.settings.flag("plant");
    if (punished) dna::advise_on_fouls(source, setup.rules.disqualification_level, warnings);
  }

  std::vector<Objection> validate(const RoundSetup& setup, int contestants) const override {
    std::vector<Objection> objections;
    for (int species = 0; species < std::ssize(setup.species); ++species) {
      for (const Founders& founders : setup.species[species].founders)
        check_entry(setup, species, founders.settings, objections);
    }
    check_founders(setup, contestants, objections);
    check_shapes(setup.world, objections);
    return objections;
  }

  std::unique_ptr<World> create(const RoundSetup& setup) const override {
    return std::make_unique<DarwinBotsWorld>(setup);
  }

  std::unique_ptr<World> restore(const RoundSetup& setup, const Settings& settings,
                                 Decoder& snapshot) const override {
    return std::make_unique<DarwinBotsWorld>(setup, settings, snapshot);
  }

  bool carries(const Settings& world) const override { return world.flag("dynamic_costs"); }

  bool reads_clock(const Settings& world) const override {
    return world.flag("dynamic_costs") || world.integer("tide_period") > 0 ||
           world.text("mutation_oscillation") != "off" || !starting_shapes(world).empty();
  }

  std::unique_ptr<Breeder> breeder(const std::vector<Donor>& donors) const override {
    return make_breeder(donors);
  }

  Texts probe_columns(const Texts& cells) const override {
    Texts columns = {"bot", "species", "x", "y", "energy", "body"};
    for (const std::string& cell : cells) {
      probed_address(cell);
      columns.push_back(cell);
    }
    return columns;
  }

  std::vector<SampleRound> signature_rounds() const override { return signature_specs(); }
  std::vector<RoundSpec> bench_rounds() const override { return bench_specs(); }

 private:
  WorldInfo info_;
};

}  // namespace

const WorldType& world_type() {
  static const DarwinBots type;
  return type;
}

}  // namespace palestra::darwinbots
