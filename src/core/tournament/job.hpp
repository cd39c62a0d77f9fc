#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/tournament/formats/format_table.hpp"

namespace palestra {

// One line of [sweep].
struct SweepAxis {
  std::string key;      // as written: "world.sun_energy"
  std::string table;    // "world", "contest" or "species"
  std::string species;  // for a species setting: whose, or "" for every contestant's
  std::string setting;
  std::vector<Value> values;
  bool edits_text = false;  // of a species, so its values are found in Job::editions

  bool applies_to(const Species& one) const {
    return table == "species" &&
           (species.empty() ? one.role == Role::kContestant : species == one.name);
  }
};

// What the user asked for, with every file read into it.
struct Job {
  std::int64_t seed = 1;
  std::string preset;
  Settings world, contest;      // only those given
  Settings tournament;          // every row of tournament_table()
  std::vector<Change> changes;  // in order of cycle, then of round
  std::vector<SweepAxis> sweep;
  std::vector<SpeciesEntry> entries;  // the preset's plants too

  // For each species whose text is swept, its founders in each variant.
  std::map<std::string, std::vector<std::vector<Founders>>> editions;
  // The texts behind a sweep of species.NAME.file, by that name and the value.
  std::map<std::pair<std::string, std::string>, Source> swept_files;

  int variant_count() const;
  // The value of each sweep axis in a variant. The last axis moves fastest.
  std::vector<Value> sweep_point(int variant) const;
};

}  // namespace palestra
