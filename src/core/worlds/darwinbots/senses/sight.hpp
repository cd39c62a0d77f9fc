#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/worlds/darwinbots/space/eyes.hpp"
#include "core/worlds/darwinbots/state/bot.hpp"

// A bot looks only with the eyes that something can read, and if it looks at all, also with its
// focus eye. No result depends on which eyes it skips.
//
// Its own DNA's reads are known beforehand. Others read it through .memloc and .tmemloc. A skipped
// eye's cell holds kUnseen, and if anyone reads that, the value is worked out from a record of
// the scene. The reference cells cannot be recovered so, but last only until the next cycle's DNA
// has run, so they are filled in any pass in which somebody's .memloc could point at them.
//
// Among shapes nothing is skipped: what a bot saw of them stays with it, and a bump reads its
// .eyef.
namespace palestra::darwinbots {

struct State;

// Bits 0 to 8 of a set of interests are the eyes.
inline constexpr unsigned kEveryEye = (1U << kEyes) - 1;
inline constexpr unsigned kFocusValue = 1U << kEyes;        // .eyef
inline constexpr unsigned kReferences = 1U << (kEyes + 1);  // .ref*, .in* and .memval
inline constexpr unsigned kSeenSpeed = 1U << (kEyes + 2);   // of those, .refvelscalar
inline constexpr unsigned kEveryReference = kReferences | kSeenSpeed;
inline constexpr unsigned kEverySense = kEveryEye | kFocusValue | kEveryReference;

// Joins the interests of a bot whose DNA the compiler has not yet looked at, which are every sense.
inline constexpr unsigned kProvisional = kEverySense + 1;

// No rule and no DNA can put this in a cell.
inline constexpr Cell kUnseen = -32768;

// What the bots of one cycle had before their eyes. An earlier bot is seen as it is after its
// actions, and a later one as it was before them.
struct SightRecord {
  struct Turn {
    DiscIndex::Disc after;
    // These matter only for a bot that skipped an eye.
    Vec facing;
    float strength;
    Cell focus;
    EyeSettings settings;

    static void fields(auto& self, auto& code) {
      code(self.after, self.facing, self.strength, self.focus, self.settings);
    }
  };

  std::vector<DiscIndex::Disc> before;  // both lists are in the order of bots
  std::vector<Turn> turns;

  // The place of the bot in this slot, or of the next one.
  std::ptrdiff_t place_of(int slot) const {
    const auto earlier = [&](const DiscIndex::Disc& disc) { return disc.number < slot; };
    return std::partition_point(before.begin(), before.end(), earlier) - before.begin();
  }
  static void fields(auto& self, auto& code) { code(self.before, self.turns); }
};

// Between cycles only records[0], `turn` and `always_wanted` matter: the next survey overwrites the
// older record before anything reads it.
struct Sight {
  std::array<SightRecord, 2> records;  // this cycle's and the one before
  int turn = 0;                        // the bots that have had theirs in records[0]
  unsigned always_wanted = 0;          // senses that every bot fills for the rest of the round
  unsigned wanted = 0;                 // senses that every bot fills in this cycle
  const ShapeList* screen = nullptr;   // shapes that hide bots in this cycle
  OpticsCache optics;
};

// The senses that this DNA can read.
unsigned interests_of(const dna::CompiledGenome& compiled);

// Indexes the bots where they stand, for everything that looks for neighbours until they next move.
void survey(State& state);

// The senses that the bot must fill in this cycle.
unsigned senses_wanted(const State& state, const Bot& bot);
// Writes the bot's eyes, and its reference cells if a shape is in focus. Returns the bot in its
// focus eye, or null, which it also does if nothing is wanted.
Bot* look(State& state, Bot& bot, unsigned wanted = kEverySense);
// To be called for each bot of the survey in turn, once it has acted.
void finish_turn(State& state, const Bot& bot);

// Reads a cell of another bot.
Cell peek(State& state, const Bot& bot, int address);

}  // namespace palestra::darwinbots
