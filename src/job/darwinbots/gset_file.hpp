#pragma once

#include "core/base/settings.hpp"
#include "core/base/source.hpp"

namespace palestra::darwinbots::files {

// The program-wide settings in a Global.gset, by the names of top_table(). Throws InputError.
Settings read_gset(const Source& source, Diagnostics& warnings);

}  // namespace palestra::darwinbots::files
