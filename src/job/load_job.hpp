#pragma once

#include <string>

#include "core/tournament/plan.hpp"

namespace palestra {

// What a command line says to play.
struct JobRequest {
  std::string job_file;  // or else
  Texts species_files;
  Texts overrides;  // "table.key=value"
  bool skip_bad = false;
  Texts species_names;               // for the first few species, in place of their files' names
  Texts holdout_files, donor_files;  // beside `species_files`, for a format that breeds
  std::string best_file;             // in place of tournament.best
  bool usual_preset = false;         // species files with no preset get the world's usual one
  bool one_world = false;            // the command puts all the species into one, and has no format
};

struct LoadedJob {
  Plan plan;
  Diagnostics notices;    // about the job: what is switched off or has no effect
  Diagnostics warnings;   // about the species' text
  Diagnostics skipped;    // the faults of the files left out
  std::string best_file;  // tournament.best, which is a path and so is kept out of the plan
};

// Reads and checks everything, so that no round can fail on bad input. Throws InputError with
// every fault found.
LoadedJob load_job(const Worlds& worlds, const JobRequest& request,
                   const FormatTable& formats = built_in_formats());

// The plan with its species named as in an earlier one, where only the spelling of accents differs.
// Seeds follow from names, so this is what lets the earlier run go on.
Plan spelt_as(const Plan& plan, const Plan& earlier);

// The plan of a text that job_text() wrote, which needs no file. `origin` is for messages.
Plan plan_from_text(const Worlds& worlds, const std::string& text, const std::string& origin,
                    const FormatTable& formats = built_in_formats());

}  // namespace palestra
