#include "job/species_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "core/base/text.hpp"
#include "core/base/toml.hpp"
#include "job/text_file.hpp"

namespace palestra {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool has_extension(const fs::path& path, const Texts& extensions) {
  const std::string extension = lower_case(path.extension().string());
  return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

// Brackets are common in bots' names, so they are tried as plain text too.
bool fits_glob(const std::string& typed, const std::string& found) {
  const std::string pattern = composed(typed), name = composed(found);
  std::string literal;
  for (const char c : pattern) literal += c == '[' ? "\\[" : std::string(1, c);
  return fnmatch(literal.c_str(), name.c_str(), FNM_CASEFOLD | FNM_PERIOD) == 0 ||
         fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD | FNM_PERIOD) == 0;
}

Texts names_in(const fs::path& folder) {
  Texts names;
  std::error_code ignored;
  for (const auto& item : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    names.push_back(item.path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<fs::path> expand_glob(const fs::path& base, const fs::path& pattern) {
  std::vector<fs::path> found = {base};
  for (const fs::path& part : pattern) {
    std::vector<fs::path> deeper;
    for (const fs::path& folder : found) {
      if (is_there(folder / part)) {
        deeper.push_back(folder / part);
        continue;
      }
      for (const std::string& name : names_in(folder)) {
        if (fits_glob(part.string(), name)) deeper.push_back(folder / name);
      }
    }
    found = std::move(deeper);
  }
  return found;
}

[[noreturn]] void refuse_missing(const std::string& pattern, const fs::path& path,
                                 const Location& where) {
  const bool backslash = std::any_of(pattern.begin(), pattern.end(), [](unsigned char c) {
    return c == '\\' || c < ' ';  // in a TOML text, "\t" of "bots\tiger.txt" became a tab
  });
  if (backslash) {
    throw InputError(where, in_quotes(pattern) + " is a path with backslashes",
                     "write paths with '/'");
  }
  throw InputError(where, "there is no file " + in_quotes(path.string()),
                   suggest(path.filename().string(), names_in(path.parent_path()),
                           "check the path; in a job it starts from the job's folder"));
}

// A glob of `exclude` is for a file's name, with or without its extension, or for the end of its
// path.
bool is_excluded_by(const std::string& glob, const fs::path& file) {
  const fs::path wanted = fs::path(glob).lexically_normal();
  const fs::path whole = fs::absolute(file).lexically_normal();
  auto part = whole.end();
  for (auto own = wanted.end(); own != wanted.begin() && *std::prev(own) != "..";) {
    if (part == whole.begin()) return false;
    const bool is_name = part-- == whole.end();
    const std::string piece = (--own)->string();
    if (!fits_glob(piece, part->string()) && !(is_name && fits_glob(piece, part->stem().string())))
      return false;
  }
  return part != whole.end();
}

}  // namespace

FileList find_species_files(const std::string& pattern, const std::string& folder,
                            const Texts& extensions, const Texts& exclude, const Location& where) {
  const char* home = std::getenv("HOME");
  const fs::path wanted = pattern.starts_with("~/") && home ? home + pattern.substr(1) : pattern;
  const fs::path path = folder / wanted;
  if (pattern.empty()) throw InputError(where, "the file name is empty", "give a path");
  const bool glob = !is_there(path), single = !glob && !is_folder(path);
  const std::vector<fs::path> found = single ? std::vector{path}
                                      : glob ? expand_glob(folder, wanted)
                                             : expand_glob(path, "*");
  if (glob && found.empty()) refuse_missing(pattern, path, where);
  FileList list{{}, glob ? pattern.find_first_of("*?[") != pattern.npos : !single};
  const bool any_extension =
      !list.picked || (glob && wanted.has_extension() && wanted.extension() != ".*");
  Texts unused = exclude, names;
  for (const fs::path& file : found) {
    if (is_folder(file)) continue;
    const auto excludes = [&](const std::string& out) { return is_excluded_by(out, file); };
    names.push_back(file.stem().string());
    std::erase_if(unused, excludes);
    if (std::ranges::any_of(exclude, excludes)) continue;
    (any_extension || has_extension(file, extensions) ? list.paths : list.others)
        .push_back(file.string());
  }
  for (const std::string& out : unused) {
    list.idle_excludes.push_back(
        {where, in_quotes(out) + " in exclude matches no file of " + in_quotes(pattern),
         suggest(fs::path(out).stem().string(), names, "take it out")});
  }
  if (list.paths.empty()) {
    throw InputError(where, in_quotes(path.string()) + " gives no species files",
                     "their names end in " + join(extensions, " or "));
  }
  return list;
}

// Jobs and what their runs write are no surprise in a folder of species.
void note_others(const FileList& files, const Texts& extensions, const Location& where,
                 Diagnostics& notices) {
  constexpr std::size_t kMostNamed = 5;
  Texts names;
  for (const std::string& path : files.others) {
    const std::string name = path.substr(path.rfind('/') + 1);
    if (name.find(".h5") == name.npos && !name.ends_with(".toml")) names.push_back(in_quotes(name));
  }
  if (names.empty()) return;
  const std::string count = counted(std::ssize(names), "file");
  names.resize(std::min(names.size(), kMostNamed));
  notices.push_back({where, "left out " + count + " not ending in " + join(extensions, " or ") +
                                ", such as " + join(names, ", ")});
}

std::string species_name(const std::string& path) {
  return composed(as_utf8(fs::path(path).stem().string()));
}

std::string file_identity(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return error ? path : real.string();
}

std::string folder_of(const std::string& path) { return fs::path(path).parent_path().string(); }

bool is_job(const Source& source) {
  const bool has_table = source.text.find("[[species]]") != std::string::npos;
  if (!has_table && !has_extension(source.file, {".toml"})) return false;
  try {
    const TomlNode root = parse_toml(source);
    return std::any_of(root.children.begin(), root.children.end(), [](const TomlNode& node) {
      const std::string key = lower_case(node.key);
      return key == "species" || key == "world" || key == "contest" || key == "tournament";
    });
  } catch (const InputError&) {
    return false;
  }
}

Texts all_extensions(const Worlds& worlds) {
  Texts extensions;
  for (const WorldType* type : worlds) {
    const Texts& own = type->info().extensions;
    extensions.insert(extensions.end(), own.begin(), own.end());
  }
  return extensions;
}

const WorldType* world_of(const Worlds& worlds, const Source& source) {
  for (const WorldType* type : worlds) {
    if (type->claims(source)) return type;
  }
  const WorldType* fallback = nullptr;
  for (const WorldType* type : worlds) {
    if (!has_extension(source.file, type->info().extensions)) continue;
    if (type->recognises(source)) return type;
    if (fallback == nullptr) fallback = type;
  }
  return fallback;
}

}  // namespace palestra
