#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/settings.hpp"

namespace palestra {

// What a world made of a species file. Each world derives its own. Rounds on several threads
// share one, so it never changes after loading.
struct ParsedSpecies {
  virtual ~ParsedSpecies() = default;

  std::uint64_t fingerprint = 0;  // of what was parsed, not of the file's bytes
  std::string summary;            // for `palestra check`: "56 tokens, 4 genes"
  Settings implied;               // species settings that the file itself gives
  bool inert = false;             // it can do nothing, so the file is probably no species at all
  Texts bypasses;                 // the keys of the Switches that its text gets round
};

enum class Role : std::uint8_t {
  kPlant,      // feeds the others
  kBystander,  // takes part without competing
  kContestant,
};

// One [[species]] entry's founders.
struct Founders {
  std::shared_ptr<const ParsedSpecies> parsed;
  Settings settings;  // every row of WorldType's species table
};

struct Species {
  std::string name;  // for people only: nothing in a round may depend on it
  Role role = Role::kContestant;
  std::vector<Founders> founders;  // several where entries share a name
};

enum class Decider : std::uint8_t { kPopulation, kEnergy, kGrowth };

enum class Mode : std::uint8_t {
  kContest,   // until one contestant is left
  kStudy,     // for `cycles` cycles, whoever is left
  kSurvival,  // for `cycles` cycles, or until only plants are left
};

// The part of [contest] that a round knows. A cap of 0 is off. A new member joins a round's key
// through later_rules().
struct RoundRules {
  Mode mode = Mode::kContest;
  std::int64_t cycles = 0;
  std::int64_t duel_cycle_cap = 0;
  std::int64_t duel_population_cap = 0;
  std::int64_t round_cycle_cap = 0;
  Decider round_cap_decider = Decider::kPopulation;
  std::int64_t species_population_cap = 0;
  std::int64_t round_cycle_limit = 0;
  int disqualification_level = 0;
  std::int64_t trace_every = 0;
  double resign_ratio = 0;  // both are set, or neither
  std::int64_t resign_cycles = 0;
  // What is recorded beside the trace. None of it bears on the play or on the digest.
  bool statistics = false, lineage = false;
  std::int64_t keep_genomes = 0;
};

// New values of live settings, which hold from the start of a cycle on.
struct Change {
  std::int64_t cycle = 0;
  Settings values;  // of the world
  Settings contest;
  std::int64_t round = 1;  // the first of a match in which it is made
};

// What a round takes over from the round before it, in a match that is a chain.
struct Carry {
  std::optional<double> value;  // World::carry of that round
  std::int64_t clock = 0;       // cycles already counted: the first cycle is number clock + 1

  static void fields(auto& self, auto& code) { code(self.value, self.clock); }
  bool operator==(const Carry&) const = default;
};

// Everything that a round depends on.
struct RoundSetup {
  Settings world;  // every row of WorldType's world table
  RoundRules rules;
  std::vector<Change> changes;   // those made in this round, in order of cycle
  std::vector<Species> species;  // in seeding order: plants, bystanders, contestants
  std::uint64_t seed = 0;
  Carry carry;

  // These two never change a result.
  bool plain = false;   // use the plain twin of every tuned routine
  bool probed = false;  // World::probe will be called: skip and forget nothing it could show

  bool in_contest() const { return rules.mode == Mode::kContest; }
};

}  // namespace palestra
