#include "core/worlds/grid/checks.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

#include "core/base/text.hpp"
#include "core/worlds/grid/seeding.hpp"
#include "core/worlds/grid/species.hpp"

namespace palestra::grid {
namespace {

constexpr std::size_t kMostKinds = 1000;

class Inspector {
 public:
  Inspector(const RoundSetup& setup, int contestants)
      : setup_(setup),
        contestants_(contestants),
        board_(board_of(setup.world)),
        kinds_(read_kinds(setup.world)) {
    for (const auto& [key, value] : setup.world.all()) {
      const auto [kind, trait] = split_kind_key(key);
      if (trait == "diet") defined_.push_back(kind);
    }
  }

  // Each stage relies on those before it.
  std::vector<Objection> inspect() {
    if (kinds_.size() > kMostKinds) {
      return {{"world.kinds", kNobody,
               "there are more than " + std::to_string(kMostKinds) + " kinds", "define fewer"}};
    }
    check_keys(setup_.world);
    for (const Change& change : setup_.changes) check_keys(change.values);
    if (!objections_.empty()) return objections_;
    for (const auto& [name, kind] : kinds_) check_body(name, kind);
    for (int species = 0; species < std::ssize(setup_.species); ++species) check_species(species);
    if (!objections_.empty()) return objections_;
    check_species_count();
    for (const bool plants : {true, false}) {
      check_places(plants);
      check_room(plants);
    }
    return objections_;
  }

 private:
  void object(const std::string& key, int species, std::string message, std::string remedy) {
    objections_.push_back({key, species, std::move(message), std::move(remedy)});
  }

  bool is_defined(const std::string& kind) const {
    return std::find(defined_.begin(), defined_.end(), kind) != defined_.end();
  }

  void object_to_kind(const std::string& key, int species, const std::string& kind) {
    object(key, species, "unknown kind " + in_quotes(kind),
           suggest(kind, defined_,
                   "define it with a diet in [world.kinds], or diet = [] for a plant"));
  }

  void check_keys(const Settings& settings) {
    for (const auto& [key, value] : settings.all()) {
      const auto [name, trait] = split_kind_key(key);
      if (trait.empty()) continue;
      if (!is_defined(name)) {
        object_to_kind("world." + key, kNobody, name);
      } else if (kind_name(key) != key) {
        // Under two keys, a trait would not yield to a sweep, a change or the command line.
        object("world." + key, kNobody, "the key " + in_quotes(key) + " has a space or hyphen",
               "write the kind as " + name);
      } else if (const Kind& kind = kinds_.at(name); !kind.has_trait(trait)) {
        object("world." + key, kNobody,
               in_quotes(name) + (kind.is_plant() ? " is a plant" : " is an animal") +
                   ", so it has no " + trait,
               "leave the setting out");
      } else if (trait == "diet") {
        for (const std::string& food : kind.diet) {
          if (!is_defined(food)) object_to_kind("world." + key, kNobody, food);
        }
      }
    }
  }

  void check_body(const std::string& name, const Kind& kind) {
    const auto require_less = [&](const std::string& low, int a, const std::string& high, int b) {
      if (a < b) return;
      object(key_for(name, low, high), kNobody,
             "the " + low + " of " + in_quotes(name) + ", " + std::to_string(a) +
                 ", is not below its " + high + ", " + std::to_string(b),
             "lower the one or raise the other");
    };
    if (kind.is_plant()) return require_less("gift", kind.gift, "capacity", kind.capacity);
    require_less("gift", kind.gift, "breeding_energy", kind.breeding_energy);
    require_less("maturity", kind.maturity, "lifespan", kind.lifespan);
  }

  // The key to blame when two traits clash: one that the job has set, if there is one.
  std::string key_for(const std::string& kind, const std::string& one, const std::string& other) {
    const Settings built_in = built_in_kinds();
    for (const auto& [key, value] : setup_.world.all()) {
      const auto [name, trait] = split_kind_key(key);
      const bool unchanged = built_in.has(key) && built_in.value(key) == value;
      if (name == kind && (trait == one || trait == other) && !unchanged) return "world." + key;
    }
    return "world.kinds." + kind + ".diet";
  }

  void check_species(int number) {
    const Species& species = setup_.species[number];
    const GridSpecies& parsed = parsed_of(species);
    if (!is_defined(parsed.kind)) return object_to_kind("species.kind", number, parsed.kind);
    const bool plant = kinds_.at(parsed.kind).is_plant();
    if (plant != (species.role == Role::kPlant)) {
      object("species.plant", number,
             in_quotes(species.name) + " is of the kind " + in_quotes(parsed.kind) +
                 (plant ? ", which is a plant" : ", which is an animal"),
             plant ? "set plant = true" : "to keep it out of the contest, set competes = false");
    }
    for (const Founders& founders : species.founders) {
      if (founders.parsed->fingerprint != parsed.fingerprint) {
        return object("species.name", number,
                      "the entries named " + in_quotes(species.name) + " differ in kind or rules",
                      "give each a name of its own");
      }
      if (plant && founders.settings.text("sex") != "mixed") {
        object("species.sex", number, "a plant has no sex", "leave the setting out");
      }
    }
  }

  void check_species_count() {
    const auto always_there = std::count_if(setup_.species.begin(), setup_.species.end(),
                                            [](auto& s) { return s.role != Role::kContestant; });
    if (always_there + contestants_ <= kMostSpecies) return;
    object("species.file", static_cast<int>(setup_.species.size()) - 1,
           "a round would hold more than " + std::to_string(kMostSpecies) + " species",
           "list fewer plants and bystanders");
  }

  void check_places(bool plants) {
    std::set<int> taken;
    for (int number = 0; number < std::ssize(setup_.species); ++number) {
      if ((setup_.species[number].role == Role::kPlant) != plants) continue;
      for (const Founders& founders : setup_.species[number].founders) {
        for (const Numbers& point : founders.settings.points("at")) {
          const std::optional<Place> place = place_named(point, board_);
          if (!place) {
            return object("species.at", number,
                          in_quotes(toml_text(point)) + " is no cell of the " + size_text(),
                          "give [cell], counted from 1, or [column, row], counted from 0");
          }
          if (!taken.insert(board_.number(*place)).second) {
            return object("species.at", number,
                          "two founders are put on cell " + std::to_string(board_.number(*place)),
                          "a cell holds one animal and one plant");
          }
        }
      }
    }
  }

  // The board must have room for the fullest round that the job can bring about.
  void check_room(bool plants) {
    std::int64_t needed = 0;
    std::vector<std::int64_t> entrants;
    int last = kNobody;
    for (int number = 0; number < std::ssize(setup_.species); ++number) {
      const Species& species = setup_.species[number];
      if ((species.role == Role::kPlant) != plants) continue;
      last = number;
      std::int64_t& sum = species.role == Role::kContestant ? entrants.emplace_back() : needed;
      for (const Founders& founders : species.founders) {
        sum += founder_count(founders, kinds_.at(parsed_of(founders).kind), board_);
      }
    }
    std::sort(entrants.begin(), entrants.end(), std::greater());
    entrants.resize(contestants_);
    needed = std::accumulate(entrants.begin(), entrants.end(), needed);
    if (needed <= board_.cell_count()) return;
    object("species.count", last,
           std::to_string(needed) + (plants ? " plants" : " animals") + " do not fit on the " +
               size_text(),
           "lower count or the kind's density, or raise width and height");
  }

  std::string size_text() const {
    return std::to_string(board_.width) + " x " + std::to_string(board_.height) + " board";
  }

  const RoundSetup& setup_;
  int contestants_;
  Board board_;
  Kinds kinds_;
  Texts defined_;  // the kinds that have a diet; any other is a slip of the pen
  std::vector<Objection> objections_;
};

}  // namespace

std::vector<Objection> find_objections(const RoundSetup& setup, int contestants) {
  return Inspector(setup, contestants).inspect();
}

void find_doubts(const Source& source, const Founders& founders, const RoundSetup& setup,
                 Diagnostics& warnings) {
  const GridSpecies& parsed = parsed_of(founders);
  const Kinds kinds = read_kinds(setup.world);
  const auto found = kinds.find(parsed.kind);
  if (found == kinds.end()) return;  // find_objections reports an unknown kind
  const Kind& kind = found->second;
  const Location where = source.at(parsed.kind_line);
  if (kind.is_plant()) {
    if (parsed.has_rules)
      warnings.push_back({where, "a plant decides nothing", "delete its rules"});
    return;
  }
  const auto is_food = [&](const Species& other) { return kind.eats(parsed_of(other).kind); };
  if (std::ranges::any_of(setup.species, is_food)) return;
  const auto is_animal = [](const Species& other) { return other.role != Role::kPlant; };
  // A file that is checked by itself may find its food in a job.
  if (std::ranges::count_if(setup.species, is_animal) >= 2) {
    warnings.push_back({where,
                        "it will starve: no species is " + in_quotes(join(kind.diet, " or ")),
                        "add one in a job, with competes = false if it is an animal"});
  }
}

}  // namespace palestra::grid
