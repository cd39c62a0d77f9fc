#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "job/job_keys.hpp"
#include "job/species_files.hpp"

namespace palestra {

// The species of a job, loaded.
struct Roster {
  std::vector<SpeciesEntry> entries;
  std::vector<Species> species;
  std::vector<const Assignments*> origins;  // each species' first [[species]]; null for a preset's
  Diagnostics warnings;                     // about the species' own text
  Diagnostics notices;                      // about files in folders that are no species
  Diagnostics skipped;                      // faults of the files that were left out
  std::set<std::string> skipped_names;
  const Assignments* first_skipped = nullptr;
};

// Finds, reads and loads every [[species]] entry, and adds the preset's plants if none is listed.
// With `skip_bad`, a file that does not load is left out and is no fault.
Roster load_roster(const Worlds& worlds, const WorldType& type, const JobKeys& keys,
                   const RawJob& raw, const Job& job, bool skip_bad, Faults& faults);

// The world that world.type names, or else the one that most of the species files are for.
// Throws InputError.
const WorldType& choose_world(const Worlds& worlds, const RawJob& raw);

}  // namespace palestra
