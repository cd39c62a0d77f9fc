#pragma once

#include <string>
#include <vector>

#include "core/base/toml.hpp"

namespace palestra {

// Values by dotted key, as typed: each node's `key` is its whole path within the table.
struct Assignments {
  Location where;
  std::vector<TomlNode> nodes;

  // The last value given for a key, in any case, or null.
  const TomlNode* find(std::string_view key) const;
  // Where the key was given, else where the table starts.
  Location place_of(std::string_view key) const;
};

// A job as typed, with the command line's changes, before anything is checked against a world.
struct RawJob {
  std::string folder;  // that species files are relative to
  Assignments top;     // seed, world.*, contest.*, tournament.*, and species.* from --set
  Assignments sweep;
  std::vector<Assignments> species, swept_files;
  std::vector<Assignments> changes;
  // It is a text that job_text() wrote, and is not held to the limits on what people write.
  bool resolved = false;
  bool one_world = false;  // as JobRequest::one_world
};

// Throws InputError.
RawJob raw_job_from_toml(const Source& source, bool resolved = false);

// One entry for each file, folder or glob.
RawJob raw_job_from_files(const Texts& paths);

// Adds such entries, which have that `use` in a format that breeds.
void add_files(RawJob& raw, const Texts& paths, const std::string& use);

// Gives every name of a species one spelling of its accents, as species_name does.
void compose_names(RawJob& raw);

// Applies "table.key=value", where a value that is not TOML is a text. Throws InputError.
void override_raw_job(RawJob& raw, const std::string& assignment);

}  // namespace palestra
