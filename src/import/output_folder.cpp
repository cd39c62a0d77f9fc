#include "import/output_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <stdexcept>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace palestra::darwinbots::files {

namespace fs = std::filesystem;

OutputFolder::OutputFolder(const std::string& folder) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError({folder}, "this cannot be written (" + cause + ")", "name another folder");
  };
  std::error_code error;
  target_ = fs::weakly_canonical(fs::absolute(folder), error);
  if (error) refuse(error.message());
  if (!target_.has_filename()) target_ = target_.parent_path();
  const auto is_there = [&](const fs::path& path) {
    return fs::exists(fs::symlink_status(path, error));
  };
  if (is_there(target_) && !(fs::is_directory(target_, error) && fs::is_empty(target_, error))) {
    throw InputError({folder}, "this exists and is no empty folder, and import never overwrites",
                     "name a new folder");
  }
  fs::path nearest = target_;
  while (!is_there(nearest)) nearest = nearest.parent_path();
  std::string hidden = (nearest / ".palestra-import-XXXXXX").string();
  if (mkdtemp(hidden.data()) == nullptr) refuse(std::strerror(errno));
  hidden_ = hidden;
  // The hidden folder is private to its maker, while this one gets the usual permissions.
  staged_ = hidden_ / "files";
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(hidden_, ignored);
}

std::string OutputFolder::write(const std::string& name, std::string_view bytes) {
  const fs::path path = staged_ / name;
  fs::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  file.write(bytes.data(), std::ssize(bytes));
  file.close();
  if (!file) {
    throw std::runtime_error("cannot write " + in_quotes((target_ / name).string()) + " (" +
                             std::strerror(errno) + ")");
  }
  return path.string();
}

// A folder that exists may be a mount point or somebody's working directory, so it is filled and
// not replaced. The jobs go in after their bots.
void OutputFolder::commit() {
  if (!fs::exists(target_)) {
    fs::create_directories(target_.parent_path());
    return fs::rename(staged_, target_);
  }
  if (std::distance(fs::directory_iterator(target_), {}) >
      (hidden_.parent_path() == target_ ? 1 : 0)) {
    throw InputError({target_.string()}, "something else has written to this folder meanwhile",
                     "name a new folder");
  }
  std::vector<fs::path> parts(fs::directory_iterator(staged_), {});
  std::partition(parts.begin(), parts.end(),
                 [](const fs::path& part) { return fs::is_directory(part); });
  for (const fs::path& part : parts) fs::rename(part, target_ / part.filename());
}

std::string safe_file_name(const std::string& text) {
  std::string name = text;
  std::ranges::replace_if(
      name, [](char c) { return std::strchr("/\\:*?\"<>|", c) != nullptr; }, '_');
  if (name.empty() || std::strchr(".-~ ", name.front()) != nullptr) name.insert(0, "_");
  return name;
}

}  // namespace palestra::darwinbots::files
