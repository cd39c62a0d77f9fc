#pragma once

#include <optional>
#include <string>

#include "job/job_keys.hpp"
#include "job/roster.hpp"

// species.NAME.file and species.NAME.def.CONSTANT, which change a species' text where other keys
// change its settings.
namespace palestra {

// What a key sets, if it is one of those two.
std::optional<JobKeys::Target> edit_target(const std::string& key);

// Makes the edits of the command line in the roster, so that the resolved job holds the edited
// texts, and loads those of the sweep into `job`.
void edit_species(const WorldType& type, const RawJob& raw, Roster& roster, Job& job,
                  Faults& faults);

// The [[swept_file]] tables, by which a resolved job needs none of the files that it sweeps over.
std::string swept_files_text(const Job& job);

}  // namespace palestra
