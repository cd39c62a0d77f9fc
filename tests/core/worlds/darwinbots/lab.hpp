#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/darwinbots/world.hpp"

namespace palestra::darwinbots {

using namespace cell;
using testing::ElementsAre;
using Reals = std::vector<double>;
using Ints = std::vector<int>;

SpeciesEntry species(const std::string& name, const std::string& dna, Settings settings = {});

// Compares each number to about the third decimal.
testing::AssertionResult about(const Reals& actual, const Reals& expected,
                               double tolerance = 0.0015);
#define EXPECT_ABOUT(...) EXPECT_TRUE(about(__VA_ARGS__))

Ints cells_of(const Bot& bot, const Ints& addresses);
// Pairs of address and value.
void store(Bot& bot, const std::vector<std::pair<int, int>>& values);

// A world to run single steps in. By default it has the F1 settings, no repopulation and no bots.
class Lab {
 public:
  static constexpr int kPlants = 0, kUs = 1, kThem = 2;

  explicit Lab(const Settings& world = {}, const Settings& contest = {},
               const Settings& our_species = {});
  explicit Lab(const RoundSpec& spec);

  // At rest with heading 0: age 5, energy 3000, body 1000, mass 1, and this radius.
  Bot& put(Vec at = {1000, 1000}, int lineage = kUs, float radius = 100);
  void teach(Bot& bot, const std::string& dna);
  dna::CompiledGenomePtr genome(const std::string& dna);
  // Fires a tie, for nothing, and perhaps hardens it.
  void tie(Bot& maker, Bot& target, int port = 7, bool hard = false);
  void make_corpse(Bot& bot);

  void run(int cycles = 1);
  // Brings the roster and the index up to date with what a test has changed.
  void refile();
  Bot& bot(int place) { return *state.bots.roster().at(place); }
  int count() const { return state.bots.count(); }

  RoundSetup setup;
  DarwinBotsWorld world;
  State& state;
};

}  // namespace palestra::darwinbots
