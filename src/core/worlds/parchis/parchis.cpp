#include "core/worlds/parchis/parchis.hpp"

#include "core/weighted_rules/decision.hpp"
#include "core/worlds/parchis/features.hpp"
#include "core/worlds/parchis/game.hpp"

namespace palestra::parchis {
namespace {

// Weighs every feature, so that a change to any of them shows in the engine signature.
constexpr const char* kAllRounder = R"toml(
noise = 0.1
base = "progress + steps * roll / 6 + pieces_home * in_lane - pieces_in_yard * starts_safe"
rule = [
  {when = "in_yard or reaches_goal", set = 90},
  {when = "captures", add = "30 + victim_progress"},
  {add = "20 * (ends_safe + enters_lane + makes_barrier - in_barrier) + 9 * targets_after"},
  {when = "threats_after > threats_before", forbid = true},
])toml";

// Games of two, three and four players in turn.
std::vector<RoundSpec> sample_games(int count) {
  std::vector<RoundSpec> games(count);
  for (int i = 0; i < count; ++i) {
    games[i].seed = i;
    games[i].world.set("six_counts_seven", i % 2 == 1);
    for (int player = 0; player < 2 + i % 3; ++player) {
      games[i].species.push_back({std::to_string(player), {"sample", kAllRounder}});
    }
  }
  return games;
}

class Parchis final : public WorldType {
 public:
  const WorldInfo& info() const override {
    static const WorldInfo info{
        .name = "parchis",
        .extensions = {".toml"},
        .rules_version = 1,
        .world_settings = {Setting::flag("six_counts_seven", false,
                                         "a 6 moves 7 squares for a player whose yard is empty")},
        .most_contestants = kSeats,
    };
    return info;
  }

  // A rule file that names a kind is an animal's.
  bool recognises(const Source& source) const override { return !rules::sets_key(source, "kind"); }

  std::shared_ptr<const ParsedSpecies> load(const Source& source,
                                            Diagnostics& warnings) const override {
    const TomlNode file = parse_toml(source);
    if (file.children.empty()) {
      throw InputError(source.at(1), "the strategy is empty",
                       "give a base or a [[rule]], or noise = 1 for a player that moves at random");
    }
    auto parsed = std::make_shared<Temperament>();
    parsed->strategies = rules::read_strategies(file, questions(), {}, warnings);
    parsed->fingerprint = rules::fingerprint(parsed->strategies);
    parsed->summary = rules::summary(parsed->strategies);
    return parsed;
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
    return start_game(setup);
  }

  Texts probe_columns(const Texts& cells) const override {
    return rules::DecisionLog::columns(own_columns(), questions(), cells);
  }

  std::vector<SampleRound> signature_rounds() const override {
    std::vector<SampleRound> samples;
    for (const RoundSpec& game : sample_games(6))
      samples.push_back({"game " + std::to_string(game.seed), game});
    return samples;
  }
  std::vector<RoundSpec> bench_rounds() const override { return sample_games(1500); }
};

}  // namespace

const WorldType& world_type() {
  static const Parchis parchis;
  return parchis;
}

}  // namespace palestra::parchis
