#pragma once

#include "core/base/source.hpp"
#include "job/darwinbots/items.hpp"

namespace palestra::darwinbots::files {

// The files have places for this many mutation operators, of which the first 11 exist.
inline constexpr int kOperatorPlaces = 21;

// Reads the rates of the first `count` operators.
void read_rates(Items& in, Item item, int count, Settings& species);

// Reads the mean and the deviation of every operator.
void read_sizes(Items& in, Item item, Settings& species);

// Reads the value shares of the copy error and of the point mutation, in that order.
void read_shares(Items& in, Item item, Settings& species);

// Switches off the four operators that need `extra_mutations`.
void clear_extra_rates(Settings& species);

// DarwinBots saves rates as they act, so a world that scales rates by the length of the DNA must
// leave these alone.
void keep_rates_unscaled(const Settings& world, Settings& species);

// The species' settings that a .mrate gives: its rates, and mutations switched on.
Settings read_mrate(const Source& source, Diagnostics& warnings);

}  // namespace palestra::darwinbots::files
