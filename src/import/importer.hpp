#pragma once

#include <map>
#include <set>
#include <string>

#include "import/bot_search.hpp"
#include "import/import.hpp"
#include "import/job_draft.hpp"
#include "import/output_folder.hpp"
#include "import/readers/saved_world.hpp"

namespace palestra::darwinbots::files {

// One import under way, and the steps that all kinds of file share. They throw InputError.
class Importer {
 public:
  Importer(const WorldType& type, const ImportRequest& request);

  const std::string& file() const { return request_.file; }
  Diagnostics& warnings() { return report_.warnings; }
  void warn(std::string message, std::string remedy = "");
  void leave_behind(std::string phrase) { report_.left_behind.push_back(std::move(phrase)); }

  // Reads a text file that goes with the imported one.
  Source take(const std::string& path);

  // A draft with no species. It has the world's settings or, without a world, a preset; and those
  // of a Global.gset beside the file.
  JobDraft begin_draft(const SavedWorld* world);
  // Brings the settings within their ranges.
  DraftEntry entry(std::string name, std::string bot_file, const Settings& settings,
                   const Location& where);

  std::optional<std::string> find_bot(std::string_view saved) { return search_.find(saved); }
  // Checks that the bot loads, copies it into a subfolder, and returns its path for a job.
  std::string copy_bot(const std::string& path, const std::string& subfolder);
  void write_bot(const std::string& name, const std::string& text);

  // The first job to be written is the main one, which is also loaded, to make sure that it plays.
  void write_job(const std::string& name, JobDraft draft);
  ImportReport finish() &&;

 private:
  void take_globals(JobDraft& draft);

  const WorldType& type_;
  const ImportRequest& request_;
  SettingTable top_table_, species_table_;
  BotSearch search_;
  OutputFolder output_;
  std::map<std::string, std::string> copies_;  // by the path of the original
  std::set<std::string> copy_names_;           // with their case folded
  ImportReport report_;
};

}  // namespace palestra::darwinbots::files
