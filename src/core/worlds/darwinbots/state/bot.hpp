#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "core/worlds/darwinbots/dna/mutation/mutation.hpp"
#include "core/worlds/darwinbots/dna/run/runner.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"
#include "core/worlds/darwinbots/space/geometry.hpp"

namespace palestra::darwinbots {

using Cell = std::int16_t;

inline constexpr float kFixedRadius = 60;
inline constexpr float kUnsized = 1e30F;  // more than any body
inline constexpr int kMostTies = 9;
inline constexpr int kDelayedCells = 15;
inline constexpr int kMessages = 10;  // .out1 to .out10, and likewise .tout
// The most cycles that a bot which must be a multibot can live alone.
inline constexpr int kLonerCycles = 210;
inline constexpr Cell kNoAngle = 32000;   // in .fixang: no command
inline constexpr int kVisibleCounts = 9;  // the counts of a dna::Signature that other bots see
// The lineage of all corpses. See Lineage in state.hpp.
inline constexpr int kCorpses = -1;

constexpr bool is_address(int number) { return number >= 1 && number <= dna::kCells; }

// Spelt so that each compiles to a few vector moves.
[[gnu::always_inline]] inline void clear_cells(Cell* cells, int first, int last) {
  std::memset(cells + first, 0, (last + 1 - first) * sizeof(Cell));
}
[[gnu::always_inline]] inline void copy_cells(Cell* to, const Cell* from, int count) {
  std::memcpy(to, from, count * sizeof(Cell));
}

// The radius of a body with these chloroplasts, unless radii are fixed.
float radius_of(float body, float chloroplasts);

struct Bot;

// A bot that may since have gone, and left its slot to another. See Bots::find.
struct BotRef {
  int slot = 0;
  std::int64_t serial = -1;

  static void fields(auto& self, auto& code) { code(self.slot, self.serial); }
};

// The species' flags, of which each bot has a copy.
struct Traits {
  bool plant : 1, no_chloroplasts : 1, blind : 1, movement_disabled : 1, sterile : 1;
  bool virus_immune : 1, must_be_multibot : 1, die_on_foul : 1, mutates : 1;
};

// Paralysis or poisoning: a value forced into a cell until the countdown runs out.
struct Affliction {
  float countdown = 0;
  Cell target = -1;  // negative while the bot is not afflicted
  Cell value = 0;

  static void fields(auto& self, auto& code) { code(self.countdown, self.target, self.value); }
  bool on() const { return target >= 0; }
};

// One bot's end of a tie.
struct TieEnd {
  Bot* partner;
  float rest_length, stiffness, damping;
  float locked_angle;
  Cell port;
  std::int16_t timer;  // counts up to hardening, or down to the end of a birth tie
  bool maker, hard, locked;

  // All but the partner.
  static void fields(auto& self, auto& code) {
    code(self.rest_length, self.stiffness, self.damping, self.locked_angle, self.port, self.timer,
         self.maker, self.hard, self.locked);
  }
};

// The parts of a bot that most cycles never touch.
struct ColdFields {
  std::array<TieEnd, kMostTies> ties;
  dna::CompiledGenomePtr sperm;
  dna::CompiledGenomePtr virus;  // the DNA that its gene was copied from
  int virus_gene = 0;
  std::array<Cell, kDelayedCells> delayed{};  // inherited values yet to arrive
  dna::MutationRates rates;
  int mutations = 0;
  int generation = 0;         // births since its founder
  std::int64_t genotype = 0;  // in the Ancestry, if there is one
  double epigenetic_score = 0;
  int decay_timer = 0;
  int loner_timer = 0;
  Vec point_on_shape;  // what .refxpos and .refypos report while a shape is in focus

  // All but the ties, the DNA and the rates, which a snapshot writes in ways of their own.
  static void fields(auto& self, auto& code) {
    code(self.virus_gene, self.delayed, self.mutations, self.epigenetic_score, self.decay_timer,
         self.loner_timer, self.point_on_shape, self.generation, self.genotype);
  }
};

// A cell that reports an amount is only a copy of the member here.
struct alignas(64) Bot {
  Vec position, velocity;
  Vec saved_position;  // as the cycle began
  Vec displacement;    // how far it really moved in the cycle before that
  float energy = 0, body = 0, chloroplasts = 0;
  float radius = 1;
  Cell* cells = nullptr;  // from 1 to 1000; cell 0 is a harmless place to write
  int age = 0;
  bool present = false;
  bool active = false;  // alive, and its DNA is not disabled
  Traits traits{};

  Vec impulse;
  Vec facing;         // direction(aim)
  Vec thrust_facing;  // the same, but for a repopulated plant before its first turn
  float aim = 0, spin = 0;
  float mass = 0, added_mass = 0;
  float shell = 0, slime = 0, venom = 0, poison = 0, waste = 0, permanent_waste = 0;

  dna::CompiledGenomePtr dna;
  Bot* touched = nullptr;
  int slot = 0;  // its place in the order of bots
  int lineage = kCorpses;
  Cell dna_length = 0, gene_count = 0;
  std::int16_t tie_count = 0;
  std::int16_t virus_timer = 0, fertility = 0, sharing_delay = 0;
  std::uint16_t interests = 0;  // the senses that its DNA can read; see sight.hpp
  std::uint8_t tie_marks = 0;   // stores to .tieang1 to .tielen4
  bool fixed = false, multibot = false;
  bool dead = false;  // marked: it acts as usual until it is removed
  float remembered_energy = 0, remembered_body = 0;
  float combined_body = 0;

  Affliction paralysis, poisoning;
  ColdFields* cold = nullptr;
  int watched = 0;              // the slot last in its focus eye; only a hint for the cache
  float sized_body = kUnsized;  // the body that gave the radius, if it had no chloroplasts then
  std::int64_t serial = 0;
  float buoyancy = 0;
  Cell kills = 0;
  std::array<Cell, kVisibleCounts> signature{};  // the counts of its DNA that others see

  // The plain values that last from one cycle to the next. A member that is added to Bot must join
  // them, or else be saved by snapshot.cpp or worked out again there.
  static void fields(auto& self, auto& code) {
    code(self.position, self.velocity, self.saved_position, self.displacement, self.impulse);
    code(self.facing, self.thrust_facing, self.aim, self.spin, self.radius, self.mass,
         self.added_mass);
    code(self.energy, self.body, self.chloroplasts, self.shell, self.slime, self.venom, self.poison,
         self.waste, self.permanent_waste, self.remembered_energy, self.remembered_body,
         self.combined_body, self.buoyancy, self.paralysis, self.poisoning);
    code(self.lineage, self.age, self.kills, self.signature, self.tie_count, self.tie_marks,
         self.virus_timer, self.fertility, self.sharing_delay, self.active, self.fixed,
         self.multibot, self.dead);
  }

  bool corpse() const { return lineage == kCorpses; }
  float worth() const { return energy + 10 * body; }
  BotRef ref() const { return {slot, serial}; }
  std::span<TieEnd> ties() const {
    return {cold->ties.data(), static_cast<std::size_t>(tie_count)};
  }

  // Shows an amount in a cell, rounded and clamped to what a cell holds.
  void set_cell(int address, float amount) const { cells[address] = cell_value(amount); }
  // The same for an amount that is known to fit.
  void set_cell_unclamped(int address, float amount) const {
    cells[address] = static_cast<Cell>(nearest(amount));
  }
  // Reads a command and clears it.
  int take(int address) const {
    const int command = cells[address];
    cells[address] = 0;
    return command;
  }
  void face(float angle) {
    aim = angle;
    thrust_facing = facing = direction(angle);
  }
};
static_assert(sizeof(Bot) == 256, "each pass reads every bot, so a cache line more shows");

}  // namespace palestra::darwinbots
