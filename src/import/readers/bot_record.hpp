#pragma once

#include <functional>

#include "core/worlds/darwinbots/dna/token.hpp"
#include "import/readers/binary_items.hpp"

namespace palestra::darwinbots::files {

// The last version that wrote a bot's record as far as it goes. No file names its version.
enum class Era : std::uint8_t { k2_43, k2_45_02, k2_45_03, k2_46_00, k2_48_24, kLatest };

inline constexpr int kFirstInheritedCell = 971, kInheritedCells = 20;

// One bot of a .sim or a .dbo.
struct BotRecord {
  std::int64_t offset = 0;  // in its file
  Era era = Era::k2_43;
  std::string file;  // that its species was loaded from, such as "Alga.txt"
  bool living = true;
  int slot = 0, generation = 0, age = 0;
  double energy = 0, body = 0;
  dna::Tokens dna;         // from the hidden slot to an `end`, as a Genome takes them
  int unknown_tokens = 0;  // that the language has no word for, and that became `debugint`
  Numbers inherited;       // its cells from kFirstInheritedCell on
  bool new_move = false;   // its thrust was not multiplied by its mass
  Settings settings;       // its own values of the species' settings
};

using BotVisitor = std::function<void(const BotRecord&)>;

// Each of these throws InputError.
BotRecord read_bot(BinaryItems& in);

// Reads a count and that many records, with which both a .sim and a .dbo begin. Returns the count.
int read_bots(BinaryItems& in, const BotVisitor& visit);

// Reads a .dbo, one organism, and returns the number of its bots.
int read_dbo(BinaryItems& in, const BotVisitor& visit);

}  // namespace palestra::darwinbots::files
