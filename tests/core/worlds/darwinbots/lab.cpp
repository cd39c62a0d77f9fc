#include "core/worlds/darwinbots/lab.hpp"

#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/biology/heredity.hpp"
#include "core/worlds/darwinbots/biology/seeding.hpp"
#include "core/worlds/darwinbots/dna/text/loader.hpp"
#include "core/worlds/darwinbots/passes/passes.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

// A species needs a founder to be a contestant.
RoundSpec token_duel(Settings world, const Settings& contest, Settings our_species) {
  if (!world.has("min_plant_units")) world.set("min_plant_units", 0.0);
  our_species.set("count", 1.0);
  return {"f1",
          world,
          contest,
          {species("plant", "", {{"plant", true}, {"count", 0.0}}), species("us", "", our_species),
           species("them", "", {{"count", 1.0}})}};
}

RoundSetup probed(const RoundSpec& spec) {
  RoundSetup setup = set_up(world_type(), spec);
  setup.probed = true;
  return setup;
}

}  // namespace

SpeciesEntry species(const std::string& name, const std::string& dna, Settings settings) {
  return {name, {name, dna}, std::move(settings)};
}

testing::AssertionResult about(const Reals& actual, const Reals& expected, double tolerance) {
  const auto close = [&](double a, double b) {
    return std::fabs(a - b) <= tolerance + 1e-7 * std::fabs(b);
  };
  if (std::equal(actual.begin(), actual.end(), expected.begin(), expected.end(), close))
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "got " << toml_text(actual) << " for " << toml_text(expected);
}

Ints cells_of(const Bot& bot, const Ints& addresses) {
  Ints values;
  for (const int address : addresses) values.push_back(bot.cells[address]);
  return values;
}

void store(Bot& bot, const std::vector<std::pair<int, int>>& values) {
  for (const auto& [address, value] : values) bot.cells[address] = static_cast<Cell>(value);
}

Lab::Lab(const Settings& world, const Settings& contest, const Settings& our_species)
    : Lab(token_duel(world, contest, our_species)) {
  for (const int founder : {kUs, kThem}) this->world.eliminate(founder);
}

Lab::Lab(const RoundSpec& spec) : setup(probed(spec)), world(setup), state(world.state()) {
  stir_water(state);
}

Bot& Lab::put(Vec at, int lineage, float radius) {
  Bot& bot = *create_bot(state, lineage);
  const FounderTemplate& founder = state.templates[lineage][0];
  bot.traits = founder.traits;
  bot.active = founder.active;
  bot.cold->rates = founder.rates;
  bot.position = at;
  bot.radius = radius;
  bot.age = 5;
  bot.remembered_energy = bot.energy = 3000;
  bot.remembered_body = bot.combined_body = bot.body = 1000;
  bot.mass = 1;
  bot.face(0);
  bot.cells[kFixang] = kNoAngle;
  give_dna(bot, founder.dna);
  refile();
  return bot;
}

dna::CompiledGenomePtr Lab::genome(const std::string& dna) {
  Diagnostics ignored;
  return state.runner.adopt(dna::load_genome({"test", dna}, ignored));
}

void Lab::teach(Bot& bot, const std::string& dna) { give_dna(bot, genome(dna)); }

void Lab::tie(Bot& maker, Bot& target, int port, bool hard) {
  const float energy = maker.energy;
  store(maker, {{kTie, port}});
  fire_tie(state, maker, &target);
  maker.energy = energy;
  if (!hard) return;
  maker.ties().back().timer = target.ties().back().timer = -2;
  pull_ties(maker);
  pull_ties(target);
}

void Lab::make_corpse(Bot& bot) {
  state.rules.corpses = true;
  bot.energy = 0;
  check_death(state, bot);
}

void Lab::run(int cycles) {
  refile();
  for (int cycle = 0; cycle < cycles; ++cycle) {
    world.begin_cycle();
    world.finish_cycle();
  }
}

void Lab::refile() {
  state.bots.tidy();
  survey(state);
}

}  // namespace palestra::darwinbots
