#pragma once

#include "core/round/world_type.hpp"

// From presets and [[species]] entries to the settings and species of a round.
namespace palestra {

// The named preset on top of the world's base, with every row of the three tables filled in.
// "" names the base alone. Throws InputError.
Preset resolve_preset(const WorldInfo& world, const std::string& name, const Location& where = {});

// Loads an entry's founders. Its settings go on top of the file's own, and those on top of the
// preset's. Throws InputError.
Founders load_founders(const WorldType& type, const Preset& preset, const SpeciesEntry& entry,
                       Diagnostics& warnings);

// A species with no founders is no contestant.
Role role_of(const Founders& founders);

// Whether the preset's plants join these species: none is a plant, and the world does not object.
bool wants_preset_plants(const Settings& world, const std::vector<Species>& species);

// Adds the founders to the species of that name, or as a new one. Returns the species' position.
std::size_t add_founders(std::vector<Species>& species, const std::string& name, Founders founders);

}  // namespace palestra
