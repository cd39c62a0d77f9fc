#include "support/scripted_world.hpp"

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>

#include "core/base/random.hpp"
#include "core/round/presets.hpp"
#include "core/round/round_spec.hpp"

namespace palestra::scripted {
namespace {

struct Script : ParsedSpecies {
  double strength = 1, throws = 0;
};

int number_in_environment(const char* name) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::atoi(text) : 0;
}

void add_to_log(const char* name, std::uint64_t number) {
  if (const char* log = std::getenv(name))
    std::ofstream(log, std::ios::app) << std::to_string(number) + "\n";
}

class ScriptedWorld final : public World {
 public:
  explicit ScriptedWorld(const RoundSetup& setup)
      : alive_(setup.species.size(), true), carry_(setup.carry.value.value_or(0)) {
    Random random(Hash().add(setup.seed).add(carry_).add(setup.carry.clock).value());
    double total = 0;
    for (int species = 0; species < std::ssize(setup.species); ++species) {
      const auto& script = static_cast<const Script&>(*setup.species[species].founders[0].parsed);
      if (script.throws > 0 && random.chance(script.throws))
        throw std::runtime_error("as scripted");
      if (setup.species[species].role != Role::kContestant) continue;
      total += script.strength;
      if (random.uniform() * total < script.strength) survivor_ = species;
    }
    if (random.chance(setup.world.real("void_chance"))) survivor_ = kNobody;
    last_cycle_ = random.between(1, static_cast<int>(setup.world.integer("cycles")));
    nap_ = std::chrono::duration<double>(setup.world.real("cycle_seconds"));
    state_ = random.bits();
    carry_ += random.uniform();
  }

  void save(Encoder& snapshot) const override {
    snapshot(cycle_, alive_, std::string(number_in_environment("SCRIPTED_BALLAST"), 'x'));
  }
  void restore(Decoder& snapshot) {
    snapshot(cycle_, alive_);
    snapshot.read<std::string>();
    add_to_log("SCRIPTED_RESTORE_LOG", cycle_);
  }

  void begin_cycle() override {
    if (nap_.count() > 0) std::this_thread::sleep_for(nap_);
    if (++cycle_ != last_cycle_) return;
    for (int species = 0; species < std::ssize(alive_); ++species)
      alive_[species] = static_cast<char>(species == survivor_);
  }
  std::int64_t population(int species) const override {
    return alive_[species] ? 1 + cycle_ % 7 : 0;
  }
  double energy(int species) const override { return 0.5 * (species + 1) * population(species); }
  void eliminate(int species) override { alive_[species] = false; }
  std::int64_t agent_cycles() const override { return cycle_; }
  void hash_state(Hash& hash) const override { hash.add(state_); }
  double carry() const override { return carry_; }
  Scene scene() const override { return {}; }
  void open_books(Books& /*books*/) override {}
  std::vector<ProbeRow> probe(const Texts& /*cells*/) const override { return {}; }

 private:
  std::vector<char> alive_;
  double carry_;
  int survivor_ = kNobody;
  std::int64_t cycle_ = 0, last_cycle_ = 0;
  std::chrono::duration<double> nap_{};
  std::uint64_t state_ = 0;
};

class ScriptedType final : public WorldType {
 public:
  ScriptedType() {
    info_.name = "scripted";
    info_.extensions = {".script"};
    if (const char* version = std::getenv("SCRIPTED_RULES_VERSION")) {
      info_.rules_version = std::atoi(version);
    }
    info_.world_settings = {
        Setting::integer("cycles", 10, 1, 1e6, "the most that a round lasts"),
        Setting::real("cycle_seconds", 0, 0, 100, "that each cycle sleeps"),
        Setting::real("void_chance", 0, 0, 1, "that nobody is left").changeable(),
        Setting::flag("carries", false, "each round depends on the one before"),
    };
    info_.species_settings = {Setting::integer("count", 1, 0, 100, "has no effect")};
  }

  const WorldInfo& info() const override { return info_; }

  std::shared_ptr<const ParsedSpecies> load(const Source& source,
                                            Diagnostics& /*warnings*/) const override {
    std::this_thread::sleep_for(
        std::chrono::seconds(number_in_environment("SCRIPTED_LOAD_SECONDS")));
    auto script = std::make_shared<Script>();
    std::istringstream words(source.text);
    for (std::string word; words >> word;) {
      if ((word != "strength" && word != "throws") ||
          !(words >> (word == "strength" ? script->strength : script->throws))) {
        throw InputError(source.at(1), "this is no script", "write strength S or throws P");
      }
    }
    script->fingerprint = Hash().add(script->strength).add(script->throws).value();
    return script;
  }

  std::unique_ptr<World> create(const RoundSetup& setup) const override {
    auto world = std::make_unique<ScriptedWorld>(setup);
    add_to_log("SCRIPTED_LOG", setup.seed);
    return world;
  }
  std::unique_ptr<World> restore(const RoundSetup& setup, const Settings& /*settings*/,
                                 Decoder& snapshot) const override {
    auto world = std::make_unique<ScriptedWorld>(setup);
    world->restore(snapshot);
    return world;
  }
  bool carries(const Settings& world) const override { return world.flag("carries"); }
  Texts probe_columns(const Texts& /*cells*/) const override { return {}; }
  std::vector<SampleRound> signature_rounds() const override {
    const char* listed = std::getenv("SCRIPTED_SAMPLES");
    std::istringstream items(listed != nullptr ? listed : "");
    std::vector<SampleRound> samples;
    for (std::string name, seed;
         std::getline(items, name, ':') && std::getline(items, seed, ',');) {
      const bool later = name.starts_with('+');
      const RoundSpec spec{.species = {{"one"}, {"other"}}, .seed = std::stoull(seed)};
      samples.push_back({name.substr(later ? 1 : 0), spec, later});
    }
    return samples;
  }
  std::vector<RoundSpec> bench_rounds() const override { return {}; }

 private:
  WorldInfo info_;
};

}  // namespace

const WorldType& world_type() {
  static const ScriptedType type;
  return type;
}

Plan plan(const std::vector<double>& strengths, const Settings& tournament, const Settings& contest,
          const Settings& world, std::int64_t seed, std::vector<SweepAxis> sweep) {
  Job job{seed, "", world, contest, Settings::defaults(tournament_table()), {}, std::move(sweep)};
  job.tournament.apply(tournament_table(), tournament);
  const Preset preset = resolve_preset(world_type().info(), "");
  std::vector<Species> species;
  Diagnostics ignored;
  for (const double strength : strengths) {
    const std::string name = (species.size() < 10 ? "s0" : "s") + std::to_string(species.size());
    job.entries.push_back({name, {name, "strength " + std::to_string(strength)}});
    add_founders(species, name, load_founders(world_type(), preset, job.entries.back(), ignored));
  }
  return {world_type(), std::move(job), std::move(species)};
}

}  // namespace palestra::scripted
