#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compare/seasons.hpp"
#include "compare/versions.hpp"
#include "job/load_job.hpp"

// What `palestra compare` finds.
namespace palestra {

struct Comparison {
  struct SettingChange {
    std::string key;
    std::optional<std::string> before, after;  // as TOML
  };

  bool complete = true;  // both tournaments are
  std::vector<SettingChange> settings;
  std::set<std::string> edited;  // species whose text or own settings differ, plants too
  std::optional<SeasonComparison> seasons;
  std::optional<VersionComparison> versions;
};

// Gauntlets of one challenger each compare those two as versions, and so do duels against one
// opponent. Anything else is two seasons, and also two versions if the only change among the
// contestants is that one was edited. `variant` says which point to take from a file that holds a
// sweep. Throws InputError.
Comparison compare_files(const Worlds& worlds, const std::string& old_path,
                         const std::string& new_path, std::optional<int> variant);

// A gauntlet in which two versions each play so many rounds against each of a field.
class VersionGauntlet {
 public:
  // The field is files, folders and globs, and never includes the two. Throws InputError.
  VersionGauntlet(const std::string& old_file, const std::string& new_file, const Texts& field,
                  std::int64_t rounds);

  const JobRequest& request() const { return request_; }
  // Of that job's results. Throws InputError if they hold no such gauntlet.
  Comparison compare(const Summary& summary) const;

 private:
  JobRequest request_;
  Texts names_;
};

}  // namespace palestra
