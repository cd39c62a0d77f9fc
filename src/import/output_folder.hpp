#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace palestra::darwinbots::files {

// A new or empty folder that gets all its files or none. Until commit() they lie in a hidden folder
// on the same disk.
class OutputFolder {
 public:
  // Throws InputError if the folder has anything in it, or cannot be made.
  explicit OutputFolder(const std::string& folder);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  // Where a file lies until commit().
  std::string path_of(const std::string& name) const { return (staged_ / name).string(); }
  // Returns its path_of.
  std::string write(const std::string& name, std::string_view bytes);
  void commit();

 private:
  std::filesystem::path target_, hidden_, staged_;
};

// A user's text as part of a file's name that is safe on any system: it names no folder, is not
// hidden, and is neither a glob nor an option.
std::string safe_file_name(const std::string& text);

}  // namespace palestra::darwinbots::files
