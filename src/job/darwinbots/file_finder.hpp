#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace palestra::darwinbots::files {

inline constexpr const char* kGlobalsName = "Global.gset";

// A name out of a file, made fit for one line of a job: in UTF-8, with no control characters and
// no odd spaces.
std::string plain_name(std::string_view name);

// Finds files by name in any case, as Windows does. Each folder is listed once.
class FileFinder {
 public:
  // The path of the file of that name in the folder. The exact spelling goes before others.
  std::optional<std::string> find(const std::string& folder, const std::string& name);

  // The .mrate that DarwinBots would read with this bot file.
  std::optional<std::string> rates_beside(const std::string& bot);

 private:
  // For each folder, the names of its files by their folded form.
  std::map<std::string, std::multimap<std::string, std::string>> folders_;
};

}  // namespace palestra::darwinbots::files
