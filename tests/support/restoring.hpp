#pragma once

// Checks of World::save and WorldType::restore that suit any world.

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "core/base/random.hpp"
#include "core/round/world_type.hpp"

namespace palestra::restoring {

inline std::string saved(const World& world) {
  std::string bytes;
  Encoder snapshot(bytes);
  world.save(snapshot);
  return bytes;
}

inline std::unique_ptr<World> restored(const WorldType& type, const RoundSetup& setup,
                                       const Settings& settings, const std::string& bytes) {
  Decoder snapshot(bytes);
  std::unique_ptr<World> world = type.restore(setup, settings, snapshot);
  Decoder::require(snapshot.at_end());
  return world;
}

// A hash of all that a referee or a viewer can learn from a world.
inline std::uint64_t observed(const World& world, const RoundSetup& setup) {
  Hash hash;
  world.hash_state(hash);
  for (int species = 0; species < std::ssize(setup.species); ++species) {
    hash.add(world.population(species)).add(world.energy(species)).add(world.still_in(species));
  }
  const Scene scene = world.scene();
  for (const Scene::Disc& disc : scene.discs) hash.add(disc.x).add(disc.y);
  return hash.add(scene.caption).add(world.winner()).add(world.agent_cycles()).value();
}

// Plays a round twice side by side, with the setup's changes and with culls and eliminations at
// random. One of the two is replaced by its own snapshot at random cycles, as a plain or a tuned
// world, and must never differ from the other.
inline void expect_to_play_on(const WorldType& type, const RoundSetup& setup, int cycles,
                              Random& random) {
  RoundSetup twin = setup;
  twin.plain = !setup.plain;
  Settings settings = setup.world;
  const std::unique_ptr<World> undisturbed = type.create(setup);
  std::unique_ptr<World> world = type.create(setup);
  const auto on_both = [&](const auto& act) {
    act(*undisturbed);
    act(*world);
  };
  for (int cycle = 1; cycle <= cycles; ++cycle) {
    SCOPED_TRACE("cycle " + std::to_string(cycle));
    if (random.chance(8.0 / cycles)) {
      const std::string bytes = saved(*world);
      world = restored(type, random.coin() ? setup : twin, settings, bytes);
      ASSERT_EQ(observed(*world, setup), observed(*undisturbed, setup));
      ASSERT_TRUE(saved(*world) == bytes);
    }
    for (const Change& change : setup.changes) {
      if (change.cycle != cycle) continue;
      for (const auto& [name, value] : change.values.all()) settings.set(name, value);
      on_both([&](World& each) { each.change(settings); });
    }
    on_both([](World& each) { each.begin_cycle(); });
    on_both([](World& each) { each.finish_cycle(); });
    if (setup.probed) {
      ASSERT_TRUE(world->probe({}) == undisturbed->probe({}));
    }
    const auto species = static_cast<int>(random.below(setup.species.size()));
    if (setup.species[species].role != Role::kContestant) continue;
    if (type.info().culls && random.chance(0.1))
      on_both([&](World& each) { each.cull(species, 2); });
    if (random.chance(1.5 / cycles)) on_both([&](World& each) { each.eliminate(species); });
  }
  ASSERT_EQ(observed(*world, setup), observed(*undisturbed, setup));
}

// A snapshot that is cut short must be refused. One with a bit flipped may instead give another
// world, which must then be whole: it plays on, and comes back from its own snapshot.
inline void expect_damage_to_do_no_harm(const WorldType& type, const RoundSetup& setup,
                                        int cycles) {
  const std::unique_ptr<World> world = type.create(setup);
  for (int cycle = 0; cycle < cycles; ++cycle) {
    world->begin_cycle();
    world->finish_cycle();
  }
  const std::string bytes = saved(*world);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(restored(type, setup, setup.world, bytes.substr(0, size)), BadBytes) << size;
  }
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    std::string damaged = bytes;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    std::unique_ptr<World> other;
    try {
      other = restored(type, setup, setup.world, damaged);
    } catch (const BadBytes&) {
      continue;
    }
    for (int cycle = 0; cycle < 2; ++cycle) {
      const auto again = restored(type, setup, setup.world, saved(*other));
      ASSERT_EQ(observed(*again, setup), observed(*other, setup)) << "bit " << bit;
      other->begin_cycle();
      other->finish_cycle();
    }
  }
}

}  // namespace palestra::restoring
