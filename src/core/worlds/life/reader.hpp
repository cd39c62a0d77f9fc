#pragma once

#include "core/round/world_type.hpp"
#include "core/worlds/life/pattern.hpp"

namespace palestra::life {

// Reads RLE or plaintext, which it tells apart by content, since a job may hold either inline.
// An entry with no file and no text is a soup. Throws InputError.
Pattern read_pattern(const Source& source, Diagnostics& warnings);

}  // namespace palestra::life
