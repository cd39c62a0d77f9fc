#pragma once

#include <string>
#include <vector>

#include "core/round/world_type.hpp"

namespace palestra::darwinbots::files {

struct DraftEntry {
  std::string name;
  std::string file;  // within the job's folder
  Settings settings;
  bool inert = false;  // as ParsedSpecies::inert
};

// A job as the imported files give it, with every value within its range.
struct JobDraft {
  Texts heading;       // sentences for the comment at the top
  std::string preset;  // where the files give no world
  Settings settings;   // by the names of top_table()
  bool contest = false;
  std::vector<DraftEntry> entries;
};

// Changes what DarwinBots allows and a job may not have, such as a plant and an animal of one name.
void make_playable(JobDraft& draft, const WorldInfo& world, const Location& where,
                   Diagnostics& warnings);

// The job as TOML, with only the settings that differ from the defaults.
std::string job_toml(const JobDraft& draft, const WorldInfo& world);

}  // namespace palestra::darwinbots::files
