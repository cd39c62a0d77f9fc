#include "import/importer.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <utility>

#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"
#include "job/darwinbots/gset_file.hpp"
#include "job/darwinbots/ranges.hpp"
#include "job/load_job.hpp"
#include "job/species_files.hpp"
#include "job/text_file.hpp"

namespace palestra::darwinbots::files {

Importer::Importer(const WorldType& type, const ImportRequest& request)
    : type_(type),
      request_(request),
      top_table_(top_table(type.info())),
      species_table_(species_table(type.info())),
      search_(request.bot_folders, request.file),
      output_(request.folder) {}

void Importer::warn(std::string message, std::string remedy) {
  report_.warnings.push_back({{file()}, std::move(message), std::move(remedy)});
}

Source Importer::take(const std::string& path) {
  if (path != file()) report_.taken.push_back(path);
  return read_source(path, {});
}

JobDraft Importer::begin_draft(const SavedWorld* world) {
  JobDraft draft{{"Imported from " + in_quotes(bot_file_name(file())) +
                  ". Settings that are not given have their defaults."}};
  if (world == nullptr) {
    draft.preset = "f1";
  } else {
    draft.settings = within_ranges(world->settings, top_table_, {file()}, warnings());
    draft.contest = world->contest;
    if (world->before_chloroplasts) {
      warn(
          "this is from before DarwinBots 2.46, when plants had no chloroplasts, so the ecosystem "
          "will not be the one that its author saw",
          "sun_energy was then each plant's income, and the plant limits counted heads");
    }
  }
  take_globals(draft);
  return draft;
}

// DarwinBots keeps Global.gset in its own folder, one above its settings, saves and bots.
void Importer::take_globals(JobDraft& draft) {
  FileFinder finder;
  const std::string folder = folder_of(file());
  const std::optional<std::string> path = finder.find(folder, kGlobalsName);
  if (!path) {
    leave_behind("the program-wide settings, as no Global.gset lies beside the file");
    if (const auto above =
            finder.find((std::filesystem::path(folder) / "..").string(), kGlobalsName)) {
      warnings().push_back(
          {{*above},
           "this is not read",
           "copy it beside " + in_quotes(file()) + " if its settings should apply"});
    }
    return;
  }
  const Settings globals =
      within_ranges(read_gset(take(*path), warnings()), top_table_, {*path}, warnings());
  for (const auto& [key, value] : globals.all()) draft.settings.set(key, value);
}

DraftEntry Importer::entry(std::string name, std::string bot_file, const Settings& settings,
                           const Location& where) {
  return {std::move(name), std::move(bot_file),
          within_ranges(settings, species_table_, where, warnings())};
}

std::string Importer::copy_bot(const std::string& path, const std::string& subfolder) {
  if (copies_.contains(path)) return copies_[path];
  Diagnostics for_check_to_give;
  type_.load(take(path), for_check_to_give);
  const std::string stem = subfolder + "/" + safe_file_name(species_in(path));
  std::string name = stem + ".txt";
  for (int number = 2; !copy_names_.insert(folded_case(name)).second; ++number) {
    name = stem + "-" + std::to_string(number) + ".txt";
  }
  std::ifstream original(path, std::ios::binary);
  write_bot(name, {std::istreambuf_iterator<char>(original), {}});
  return copies_[path] = name;
}

void Importer::write_bot(const std::string& name, const std::string& text) {
  output_.write(name, text);
  ++report_.bot_files;
}

void Importer::write_job(const std::string& name, JobDraft draft) {
  const bool is_main = report_.jobs.empty();
  report_.jobs.push_back(name);
  if (draft.entries.empty()) {
    throw InputError({file()}, "it has no species to play",
                     "add one in DarwinBots, and save it again");
  }
  Diagnostics said_already;
  make_playable(draft, type_.info(), {file()}, is_main ? warnings() : said_already);
  for (DraftEntry& entry : draft.entries) {
    Diagnostics for_check_to_give;
    entry.inert =
        type_.load(read_source(output_.path_of(entry.file), {}), for_check_to_give)->inert;
  }
  if (is_main && !report_.left_behind.empty())
    draft.heading.push_back("Left behind: " + join(report_.left_behind, "; ") + ".");
  const std::string path = output_.write(name, job_toml(draft, type_.info()));
  try {
    if (is_main) load_job({&type_}, {.job_file = path});
  } catch (const InputError& error) {
    throw InputError({file()}, "its world cannot be played here: " + error.faults().front().message,
                     error.faults().front().remedy);
  }
}

ImportReport Importer::finish() && {
  output_.commit();
  return std::move(report_);
}

}  // namespace palestra::darwinbots::files
