#include "core/worlds/darwinbots/dna/bot_files.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "support/restoring.hpp"

namespace palestra::darwinbots {
namespace {

using restoring::restored;
using restoring::saved;

std::uint64_t digest_of(const World& world) {
  Hash hash;
  world.hash_state(hash);
  for (const Foul& foul : world.fouls()) hash.add(foul.species).add(foul.cycle).add(foul.act);
  return hash.add(world.agent_cycles()).add(world.carry()).value();
}

// Drives a world as the referee would: with the spec's changes, and culls within and between
// cycles.
struct Driver {
  explicit Driver(const RoundSpec& spec, bool plain = false) : setup(set_up(world_type(), spec)) {
    setup.plain = plain;
    settings = setup.world;
    world = world_type().create(setup);
  }

  void step() {
    ++cycle;
    for (const Change& change : setup.changes) {
      if (change.cycle != cycle) continue;
      for (const auto& [name, value] : change.values.all()) settings.set(name, value);
      world->change(settings);
    }
    const int last = static_cast<int>(setup.species.size()) - 1;
    world->begin_cycle();
    if (cycle % 30 == 0) world->cull(last, world->population(last) / 8);
    world->finish_cycle();
    for (int species = 0; species <= last; ++species)
      world->cull(species, std::max<std::int64_t>(world->population(species) - 40, 0));
  }

  RoundSetup setup;
  Settings settings;
  std::unique_ptr<World> world;
  int cycle = 0;
};

// One of two equal rounds is replaced by its own snapshot at about every `gap`th cycle.
void expect_undisturbed(const RoundSpec& spec, int cycles, int gap, bool plain = false) {
  Driver undisturbed(spec), disturbed(spec, plain);
  Random random(spec.seed);
  for (int cycle = 0; cycle < cycles; ++cycle) {
    if (cycle == 0 || random.below(gap) == 0) {
      const std::string bytes = saved(*disturbed.world);
      disturbed.world = restored(world_type(), disturbed.setup, disturbed.settings, bytes);
      ASSERT_TRUE(saved(*disturbed.world) == bytes) << "after cycle " << cycle;
    }
    undisturbed.step();
    disturbed.step();
    ASSERT_EQ(digest_of(*disturbed.world), digest_of(*undisturbed.world)) << "cycle " << cycle + 1;
  }
}

// Between them these have mutation, ties, viruses, sperm, corpses, fouls and changed settings.
TEST(Snapshot, TheSampleRoundsPlayOnAsIfNeverSaved) {
  for (const SampleRound& sample : world_type().signature_rounds()) {
    SCOPED_TRACE(sample.name);
    RoundSpec spec = sample.spec;
    expect_undisturbed(spec, 130, 1);
    spec.seed = 2;
    expect_undisturbed(spec, 130, 25);
    expect_undisturbed(spec, 130, 9, true);
  }
}

TEST(Snapshot, RealBotsPlayOnAsIfNeverSaved) {
  const std::vector<Source> bots = bots_in(kRealBots);
  if (bots.empty()) GTEST_SKIP() << "no " << kRealBots;
  for (std::size_t i = 0; i < bots.size(); i += 2) {
    const Source &first = bots[i], &second = bots[(i + 11) % bots.size()];
    SCOPED_TRACE(first.file + " v " + second.file);
    const Settings mutating = {{"mutations", i % 4 == 0}};
    expect_undisturbed({"f1", {}, {}, {{"a", first, mutating}, {"b", second}}, {}, i}, 200, 15);
  }
}

// In cycle 21, the spies start to read an eye of bots that have never looked with it.
TEST(Snapshot, AnEyeThatWasSkippedBeforeItCanBeReadAfterIt) {
  const std::string spy =
      "start 15 .up store 9 .aimdx store *.memval 50 addstore *.tmemval 51 addstore "
      "1 .tie store *.robage 19 > .eye5 .memloc store .eye2 .tmemloc store";
  const SpeciesEntry drifters =
      species("drifter", "start 9 .up store 20 rnd .aimdx store", {{"count", 25.0}});
  const Settings small = {{"field_width", 2500.0}, {"field_height", 2500.0}};
  const RoundSpec spec = {"modern", small, {}, {drifters, species("spy", spy, {{"count", 15.0}})}};
  Driver undisturbed(spec), disturbed(spec);
  while (undisturbed.cycle < 25) {
    if (disturbed.cycle == 20) {
      const State& state = static_cast<DarwinBotsWorld&>(*disturbed.world).state();
      ASSERT_EQ(state.bots.roster()[20]->cells[kEye5], kUnseen);
      disturbed.world =
          restored(world_type(), disturbed.setup, disturbed.settings, saved(*disturbed.world));
    }
    undisturbed.step();
    disturbed.step();
  }
  EXPECT_EQ(digest_of(*disturbed.world), digest_of(*undisturbed.world));
}

TEST(Snapshot, KeepsALevelOfFoulsThatWasChanged) {
  Lab lab({}, {{"disqualification_level", 0.0}});
  lab.teach(lab.put(), "start 1 .mkshell store");
  lab.world.set_foul_level(2);
  const auto world = restored(world_type(), lab.setup, lab.setup.world, saved(lab.world));
  world->begin_cycle();
  world->finish_cycle();
  EXPECT_EQ(world->fouls().size(), 1);
}

TEST(Snapshot, HoldsEachGenomeOnce) {
  std::string dna = "start";
  for (int i = 0; i < 2000; ++i) dna += " 5 50 store";
  const Driver driver({"", {}, {{"cycles", 1.0}}, {species("a", dna, {{"count", 100.0}})}});
  EXPECT_LT(saved(*driver.world).size(), 3 * 6000 + 100 * 500);
}

TEST(Snapshot, DamagedBytesAreRefusedOrAtLeastSafeToPlay) {
  Random random(1);
  for (const SampleRound& sample : world_type().signature_rounds()) {
    Driver driver(sample.spec);
    while (driver.cycle < 28) driver.step();
    const std::string bytes = saved(*driver.world);
    int refused = 0;
    for (int trial = 0; trial < 100; ++trial) {
      const std::size_t place = random.below(bytes.size());
      EXPECT_THROW(restored(world_type(), driver.setup, driver.settings, bytes.substr(0, place)),
                   BadBytes);
      std::string damaged = bytes;
      damaged[place] = static_cast<char>(damaged[place] ^ 1 << random.below(8));
      try {
        const auto world = restored(world_type(), driver.setup, driver.settings, damaged);
        world->scene();
        world->begin_cycle();
        world->finish_cycle();
      } catch (const BadBytes&) {
        ++refused;
      }
    }
    EXPECT_GT(refused, 0) << sample.name;
  }
}

}  // namespace
}  // namespace palestra::darwinbots
