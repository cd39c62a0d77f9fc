#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/base/random.hpp"
#include "core/round/setup.hpp"
#include "core/round/world.hpp"
#include "core/worlds/darwinbots/records/ancestry.hpp"
#include "core/worlds/darwinbots/senses/sight.hpp"
#include "core/worlds/darwinbots/space/pair_lists.hpp"
#include "core/worlds/darwinbots/state/bots.hpp"
#include "core/worlds/darwinbots/state/rules.hpp"
#include "core/worlds/darwinbots/state/shot.hpp"

namespace palestra::darwinbots {

// A bot file, loaded.
struct ParsedBot : ParsedSpecies {
  dna::Genome genome;
};

// What a seeded or repopulated bot of one Founders starts with.
struct FounderTemplate {
  dna::CompiledGenomePtr dna;
  dna::MutationRates rates;
  Traits traits;
  bool active, fixed;
  float energy;
  Vec low, high;              // the corners of its seeding area
  std::int64_t genotype = 0;  // in the Ancestry
};

// A species as the rules see it: one of the round's, or one that has split off from it.
struct Lineage {
  int species;    // of the round
  int split = 0;  // numbers the splits from 1
  bool plant = false;
  int living = 0;
  int at_census = 0;

  static void fields(auto& self, auto& code) {
    code(self.species, self.split, self.plant, self.living, self.at_census);
  }
};

// How many bots a species has ever had.
struct Arrivals {
  std::int64_t founders = 0, births = 0;

  static void fields(auto& self, auto& code) { code(self.founders, self.births); }
};

struct Census {
  int bots = 0, plants = 0, animals = 0;
  int new_plants = 0;  // births and tries at repopulation later in that cycle

  static void fields(auto& self, auto& code) {
    code(self.bots, self.plants, self.animals, self.new_plants);
  }
};

// The band of light, as fractions of the field's width, and the time of day.
struct Sun {
  float centre = 0.5F, size = 1;
  int drift = 0, growth = 1;
  bool day = true;
  int clock = 0;
  float shade = 0;

  static void fields(auto& self, auto& code) {
    code(self.centre, self.size, self.drift, self.growth, self.day, self.clock, self.shade);
  }
};

struct Water {
  float tide = 1;
  float y_gravity = 0, brownian_motion = 0;  // the settings, unless tides override them
  bool calm = false;  // it has no density, and neither jostles bots nor lets them sink
};

// What dynamic costs remember.
struct Steering {
  std::array<int, 10> populations{};  // oldest first
  int stall = 0;
  std::optional<float> saved_multiplier;

  static void fields(auto& self, auto& code) {
    code(self.populations, self.stall, self.saved_multiplier);
  }
};

struct BirthRequest {
  BotRef parent;
  bool sexual;
};

class Audit;

// Everything in a round. The passes of cycle.cpp work on it.
struct State {
  // An empty world; see seed_world.
  explicit State(const RoundSetup& setup);

  // Takes up new settings in mid-round.
  void change(const Settings& world);

  // The bots in order whose discs in `index` overlap the probe, and whose slots come after its
  // number. The plain twin gives all bots after that slot.
  std::span<Bot* const> near(DiscIndex& index, const DiscIndex::Disc& probe) {
    if (plain) return all_after(probe.number);
    const int count = kernels.overlapping(index, probe);
    return count == 0 ? std::span<Bot* const>()
                      : in_order({index.scratch(0), static_cast<std::size_t>(count)});
  }

  // Whether one of those in `neighbours` passes a test, which spares putting them in order.
  bool any_near(const DiscIndex::Disc& probe, auto test) {
    if (plain) return std::ranges::any_of(all_after(probe.number), test);
    const int count = kernels.overlapping(neighbours, probe);
    return std::any_of(neighbours.scratch(0), neighbours.scratch(0) + count,
                       [&](float slot) { return test(bots.slots()[static_cast<int>(slot)]); });
  }

  // The bots in these slots, each once. Both lists are good until the next call.
  std::span<Bot* const> in_order(std::span<float> slots);

  // The species that a lineage counts towards. In a contest, one that has split off counts for
  // nobody.
  int counted_as(int lineage) const {
    if (lineage < 0 || (in_contest && lineages[lineage].split > 0)) return kNobody;
    return lineages[lineage].species;
  }
  float priced(float cost) const { return cost * cost_multiplier; }
  float radius_for(float body, float chloroplasts) const {
    return rules.fixed_radii ? kFixedRadius : radius_of(body, chloroplasts);
  }
  void refresh_radius(Bot& bot) {
    const bool bare = bot.chloroplasts == 0;
    if (bare && bot.body == bot.sized_body) return;
    bot.sized_body = bare ? bot.body : kUnsized;
    bot.radius = radius_for(bot.body, bot.chloroplasts);
    neighbours.resize(bot.slot, bot.radius);
  }
  // Moves a bot and its disc in `neighbours`. Only move_bots may move a bot without this.
  void shift(Bot& bot, Vec position) {
    const Vec step = position - bot.position;
    bot.position = position;
    neighbours.move(bot.slot, position);
    close_pairs.note_move(neighbours, kernels, bot.slot, step);
  }
  void count_energy(float amount) { energy_total = maths::round_even(energy_total + amount); }

  // The saved members, but for the bots, the shots, the shapes and sight, which snapshot.cpp takes
  // apart.
  static void fields(auto& self, auto& code) {
    code(self.random, self.cycle, self.bot_cycles, self.disqualification_level, self.lineages,
         self.splits, self.fouls, self.cost_multiplier, self.steering, self.census,
         self.previous_census, self.energy_total, self.last_energy_total, self.chloroplast_units,
         self.repopulation_counter, self.sun, self.fresh_dna, self.overrun, self.arrivals,
         self.ancestry);
  }

  // Saved: the round's history. Nothing else between two cycles bears on what happens next.
  Random random;
  std::int64_t cycle = 0;
  std::int64_t bot_cycles = 0;
  int disqualification_level;
  Bots bots;
  std::vector<Shot> shots;        // oldest first
  std::vector<Lineage> lineages;  // the round's species come first
  int splits = 0;
  std::vector<Foul> fouls;
  float cost_multiplier = 1;
  Steering steering;
  Census census, previous_census;
  double energy_total = 0, last_energy_total = 0;
  int chloroplast_units = 0, repopulation_counter = 0;
  Sun sun;
  ShapeList shapes;
  Sight sight;
  std::int64_t fresh_dna = 0;  // tokens of genomes made since the DNA was last measured
  bool overrun = false;
  std::vector<Arrivals> arrivals;    // by species
  std::optional<Ancestry> ancestry;  // under contest.lineage

  // Derived: these follow from the setup, the present settings and what is saved.
  const bool plain, in_contest;
  Audit* audit = nullptr;  // in a round that keeps books
  Rules rules;
  dna::MutationRules mutation;
  dna::Runner runner;
  std::vector<std::vector<FounderTemplate>> templates;  // by species, one for each of its entries
  Kernels kernels = choose_kernels();
  DiscIndex neighbours;  // the bots, numbered by slot; stale from move_bots until the survey

  // Scratch: a cycle writes each of these before it reads it.
  Water water;
  PairLists close_pairs;  // of `neighbours`; open during apply_forces
  std::vector<BirthRequest> births;
  std::vector<BotRef> deaths;
  DiscIndex targets;                   // all that each bot covers while shots take their step
  std::vector<DiscIndex::Disc> discs;  // the bots' sweeps, and then the paths of a volley
  std::vector<Contacts> contacts;      // the bots that each of those paths may meet

 private:
  std::span<Bot* const> all_after(int slot);

  std::vector<Bot*> found_;
};

}  // namespace palestra::darwinbots
