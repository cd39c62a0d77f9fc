#pragma once

#include "core/base/source.hpp"
#include "import/readers/saved_world.hpp"

namespace palestra::darwinbots::files {

// Reads a .set of DarwinBots 2.43 to 2.48.32. Throws InputError, with the line.
SavedWorld read_set(const Source& source, Diagnostics& warnings);

}  // namespace palestra::darwinbots::files
