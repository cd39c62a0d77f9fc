#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/settings.hpp"
#include "core/base/source.hpp"
#include "core/round/breeder.hpp"
#include "core/round/setup.hpp"
#include "core/round/vocabulary.hpp"
#include "core/round/world.hpp"

namespace palestra {

// What a format that breeds does with a species: the field is played against and gives parts, a
// donor only gives parts, and a holdout rival is met only in the proof.
enum class Use : std::uint8_t { kField, kHoldout, kDonor };
inline constexpr const char* kUseNames[] = {"field", "holdout", "donor"};

// A [[species]] entry, not yet loaded.
struct SpeciesEntry {
  std::string name;
  Source source;
  Settings settings;  // only those given
  Use use = Use::kField;
};

// Values for the three tables, and the plants that come with them.
struct Preset {
  std::string name;
  Settings world, contest, species;
  std::vector<SpeciesEntry> plants;
};

// A round in a few words, for signatures, benchmarks and tests; see set_up in round_spec.hpp.
struct RoundSpec {
  std::string preset;
  Settings world, contest;
  std::vector<SpeciesEntry> species;
  std::vector<Change> changes;
  std::uint64_t seed = 1;
};

// A round that is played to tell one release of a world's rules from another.
struct SampleRound {
  std::string name;  // stored in users' files, so it never changes
  RoundSpec spec;
  // It came with a feature that leaves every earlier round as it was, so it is kept out of the
  // signature's number, by which the oldest files are judged.
  bool added_later = false;
};

// A setting that does not go with the others. The job's reader finds its file and line.
struct Objection {
  std::string key;        // "world.width", "contest.round_cap_decider" or "species.at"
  int species = kNobody;  // whose, for a species key
  std::string message, remedy;
};

// A named number in a species' text, which species.NAME.def.CONSTANT can replace.
struct Constant {
  std::string name;
  std::size_t offset = 0, length = 0;  // of its value in the text
};

// A setting without which some others have no effect.
struct Switch {
  std::string key;  // "world.day_night"; a species' key is on if it is for any species
  Value on;
  Texts governs;             // keys; one that ends in '_' or '.' is the start of some
  std::optional<Value> off;  // if given, every other value counts as on

  bool is_on(const Value& value) const { return off ? value != *off : value == on; }
  bool bears_on(const std::string& other) const {
    return std::ranges::any_of(governs, [&](const std::string& start) {
      return start.ends_with('_') || start.ends_with('.') ? other.starts_with(start)
                                                          : other == start;
    });
  }
};

// A figure that a world can give about each species: a column of /statistics.
struct Statistic {
  std::string name, unit, meaning;
};

// The fixed facts about a world.
struct WorldInfo {
  std::string name;
  Texts extensions;  // of its species files, in lower case: ".txt"
  // Raised by hand with any change of behaviour; part of the engine signature.
  int rules_version = 1;

  SettingTable world_settings;
  // Beside `plant` and `competes`, which every world has. `at`, if present, sets `count`.
  SettingTable species_settings;
  Preset base;  // what a job with no preset gets; presets go on top, and replace its plants
  std::vector<Preset> presets;
  std::string usual_preset;  // for species that are played with no job file
  Settings crowd_contest;    // how a match of more than two is decided, unless the job says
  std::vector<Switch> switches;

  Vocabulary vocabulary;
  std::vector<Statistic> statistics;  // in the order of World::measure

  int most_contestants = 20;  // in one round
  bool fouls = false;         // it obeys disqualification_level
  bool culls = false;         // it implements World::cull, so the population caps apply
  bool populations = true;    // a species that does well grows, so a rival can resign
  bool survivors = false;     // designs change in play, and World::survivors writes them out
  bool lineage = false;       // it implements World::lineage
  bool needs_source = true;   // if not, an entry with no file is loaded from an empty text
};

// A kind of world: reads its species and seeds its rounds. It has no state that changes.
class WorldType {
 public:
  virtual ~WorldType() = default;

  virtual const WorldInfo& info() const = 0;

  // Whether a file with one of its extensions looks like its own, where worlds share one.
  virtual bool recognises(const Source& /*source*/) const { return true; }

  // Whether a text is unmistakably its own, whatever its file is called.
  virtual bool claims(const Source& /*source*/) const { return false; }

  // Parses a species. Throws InputError, and appends what is merely doubtful to `warnings`.
  virtual std::shared_ptr<const ParsedSpecies> load(const Source& source,
                                                    Diagnostics& warnings) const = 0;

  // A design as World::survivors would write it. Only for a world whose WorldInfo has `survivors`.
  virtual std::string written(const ParsedSpecies& /*design*/) const { return ""; }

  // Those of a species that loads, in the order of its text. Throws InputError for any other.
  virtual std::vector<Constant> constants(const Source& /*source*/) const { return {}; }

  // Appends warnings about a species that loads but may not do as meant under these settings.
  // `setup` holds all the job's species.
  virtual void advise(const Source& /*source*/, const Founders& /*founders*/,
                      const RoundSetup& /*setup*/, Diagnostics& /*warnings*/) const {}

  // Checks what the tables cannot. `setup` holds all the job's species, of whom at most
  // `contestants` contestants meet in one round. What passes here must not fail in create().
  virtual std::vector<Objection> validate(const RoundSetup& /*setup*/, int /*contestants*/) const {
    return {};
  }

  // Seeds a round. The setup outlives the world.
  virtual std::unique_ptr<World> create(const RoundSetup& setup) const = 0;

  // The world that World::save wrote under this setup, which plays on exactly as that one would.
  // `settings` are the world's after the changes made so far. Throws BadBytes.
  virtual std::unique_ptr<World> restore(const RoundSetup& setup, const Settings& settings,
                                         Decoder& snapshot) const = 0;

  // Whether, under these settings, a round hands World::carry to the next of its match.
  virtual bool carries(const Settings& /*world*/) const { return false; }
  // Whether, under these settings, a rule depends on the cycle's number.
  virtual bool reads_clock(const Settings& /*world*/) const { return false; }

  // The operators of `palestra evolve`, or null if the world has none. The donors' texts load.
  virtual std::unique_ptr<Breeder> breeder(const std::vector<Donor>& /*donors*/) const {
    return nullptr;
  }

  // The headings of World::probe's rows, which follow `cycle`. Throws InputError for a bad cell.
  virtual Texts probe_columns(const Texts& cells) const = 0;

  // A few rounds that between them use every rule. They are played at each start of the program,
  // so they should take a few hundredths of a second.
  virtual std::vector<SampleRound> signature_rounds() const = 0;
  // The workload of `palestra bench`: a second or so.
  virtual std::vector<RoundSpec> bench_rounds() const = 0;
};

using Worlds = std::vector<const WorldType*>;

}  // namespace palestra
