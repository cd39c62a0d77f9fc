#pragma once

#include "import/readers/bot_record.hpp"
#include "import/readers/saved_world.hpp"

namespace palestra::darwinbots::files {

// A saved simulation, but for its bots.
struct SavedSim {
  SavedWorld world;
  int bots = 0, cycles = 0, teleporters = 0;
  int shots = 0;       // records, spent shots included
  int pair_bytes = 8;  // of a place or a velocity; up to 2.44.1 they had a third coordinate
};

// Reads a .sim of DarwinBots 2.43 to 2.48.32, and hands over its bots one at a time. Throws
// InputError, with the byte offset. Stale bytes after its end are left unread.
SavedSim read_sim(BinaryItems& in, const BotVisitor& visit, Diagnostics& warnings);

}  // namespace palestra::darwinbots::files
