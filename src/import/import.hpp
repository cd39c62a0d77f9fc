#pragma once

#include <string>

#include "core/round/world_type.hpp"

namespace palestra {

struct ImportRequest {
  std::string file;    // a DarwinBots .set, .sim or .dbo, or a bot file or its .mrate
  std::string folder;  // to write to: new or empty
  Texts bot_folders;   // to look for bot files in, and below, before looking beside `file`
};

// What an import did.
struct ImportReport {
  Texts taken;        // the other files that were read
  Texts jobs;         // their names in the folder, job.toml first
  int bot_files = 0;  // how many were written
  Texts left_behind;  // each a phrase: "1 teleporter"
  Diagnostics warnings;
};

// Writes a job and the bot files that it names: all of them or, if it throws, nothing.
// `type` is the DarwinBots world. Throws InputError for bad input.
ImportReport import_file(const WorldType& type, const ImportRequest& request);

}  // namespace palestra
