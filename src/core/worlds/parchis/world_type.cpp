#include "core/worlds/parchis/world_type.hpp"

#include "core/weighted_rules/breeder.hpp"
#include "core/weighted_rules/decision.hpp"
#include "core/worlds/parchis/features.hpp"
#include "core/worlds/parchis/sample_rounds.hpp"
#include "core/worlds/parchis/species.hpp"
#include "core/worlds/parchis/world.hpp"

namespace palestra::parchis {
namespace {

class ParchisType final : public WorldType {
 public:
  const WorldInfo& info() const override {
    static const WorldInfo info{
        .name = "parchis",
        .extensions = {".toml"},
        .rules_version = 1,
        .world_settings = {Setting::flag("six_counts_seven", false,
                                         "a 6 moves 7 squares for a player whose yard is empty")},
        // The margin rule needs over half of all the wins, which hardly any strategy gets here.
        .crowd_contest = {{"rule", std::string("fixed")}, {"min_rounds", std::int64_t{1000}}},
        .vocabulary = {.cycle = "turn",
                       .population = "pieces out",
                       .energy = "progress",
                       .goal = "getting all four home",
                       .attacks = "captures",
                       .energy_is_score = true},
        .statistics = ParchisWorld::statistics(),
        .most_contestants = kSeats,
        .populations = false,
    };
    return info;
  }

  // A rule file that names a kind is an animal's.
  bool recognises(const Source& source) const override { return !rules::sets_key(source, "kind"); }

  std::shared_ptr<const ParsedSpecies> load(const Source& source,
                                            Diagnostics& warnings) const override {
    return read_species(source, warnings);
  }

  std::vector<Objection> validate(const RoundSetup& setup, int contestants) const override {
    std::vector<Objection> objections;
    if (contestants < 1 || contestants > kSeats) {
      objections.push_back({"tournament.format", kNobody, "a game of parchis seats 1 to 4 players",
                            "list that many species, or choose a format of duels"});
    }
    for (int i = 0; i < std::ssize(setup.species); ++i) {
      const Species& species = setup.species[i];
      if (species.role != Role::kContestant) {
        objections.push_back({species.role == Role::kPlant ? "species.plant" : "species.competes",
                              i, "in parchis every species is a player", "leave the setting out"});
      }
      if (species.founders.size() > 1) {
        objections.push_back({"species.name", i, "a parchis player has one strategy",
                              "give each entry a name of its own"});
      }
    }
    return objections;
  }

  std::unique_ptr<World> create(const RoundSetup& setup) const override {
    return std::make_unique<ParchisWorld>(setup);
  }

  std::unique_ptr<World> restore(const RoundSetup& setup, const Settings& /*settings*/,
                                 Decoder& snapshot) const override {
    return std::make_unique<ParchisWorld>(setup, snapshot);
  }

  std::unique_ptr<Breeder> breeder(const std::vector<Donor>& donors) const override {
    return rules::make_breeder(questions(), donors);
  }

  Texts probe_columns(const Texts& cells) const override {
    return rules::DecisionLog::columns(ParchisWorld::own_columns(), questions(), cells);
  }

  std::vector<SampleRound> signature_rounds() const override { return sample_rounds(); }
  std::vector<RoundSpec> bench_rounds() const override { return bench_specs(); }
};

}  // namespace

const WorldType& world_type() {
  static const ParchisType type;
  return type;
}

}  // namespace palestra::parchis
