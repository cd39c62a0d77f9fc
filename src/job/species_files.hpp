#pragma once

#include <optional>
#include <string>

#include "core/round/world_type.hpp"

namespace palestra {

// The files that a [[species]] entry's `file` stands for.
struct FileList {
  Texts paths;                // in order of name
  bool picked = false;        // from a folder or a glob, as against named outright
  Texts others;               // what the folder also holds, under other extensions
  Diagnostics idle_excludes;  // a fault for each glob of `exclude` that matches nothing
};

// Expands a file, folder or glob, relative to `folder`. Folders give only the files with one of
// the extensions, as do globs that name none. Throws InputError if nothing is found.
FileList find_species_files(const std::string& pattern, const std::string& folder,
                            const Texts& extensions, const Texts& exclude, const Location& where);

// Appends a notice of what a folder holds under other extensions, if any of it may be a surprise.
void note_others(const FileList& files, const Texts& extensions, const Location& where,
                 Diagnostics& notices);

// The file's name without its folder and extension.
std::string species_name(const std::string& path);

// One spelling for all the paths of a file.
std::string file_identity(const std::string& path);

std::string folder_of(const std::string& path);

// Whether the text is a job, as against a species that is also written in TOML.
bool is_job(const Source& source);

// The extensions of every world's species files.
Texts all_extensions(const Worlds& worlds);

// The world whose species this file is, going by its content and its extension.
const WorldType* world_of(const Worlds& worlds, const Source& source);

}  // namespace palestra
