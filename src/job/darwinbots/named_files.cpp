#include "job/darwinbots/named_files.hpp"

#include <filesystem>

#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"
#include "job/darwinbots/file_finder.hpp"
#include "job/darwinbots/gset_file.hpp"
#include "job/darwinbots/ranges.hpp"
#include "job/darwinbots/rates.hpp"
#include "job/text_file.hpp"

namespace palestra::darwinbots::files {
namespace {

constexpr const char* kEachBotsOwn = "*.mrate";

// Takes a file's name out of the settings, so that the resolved job needs no file.
std::optional<std::string> take_file_name(Settings& settings, const std::string& key) {
  if (!settings.has(key)) return std::nullopt;
  std::string name = settings.text(key);
  settings.erase(key);
  return name;
}

class NamedFiles {
 public:
  NamedFiles(const WorldInfo& world, const RawJob& raw, Diagnostics& notices)
      : world_(world), raw_(raw), notices_(notices) {}

  void take_gset(Job& job, const std::vector<SpeciesEntry>& entries) {
    const std::optional<std::string> name = take_file_name(job.world, "gset");
    if (!name) return notice_gset(entries);
    if (name->empty()) return;
    const Source source = read_source(path_of(*name), raw_.top.place_of("world.gset"));
    const SettingTable table = top_table(world_);
    // What the user never changed in DarwinBots must not undo a preset.
    const Settings changed =
        within_ranges(read_gset(source, notices_), table, {source.file}, notices_)
            .without_defaults(table);
    for (const auto& [key, value] : changed.all()) {
      const bool of_contest = key.starts_with(kContestPrefix);
      Settings& settings = of_contest ? job.contest : job.world;
      const std::string own = key.substr(of_contest ? kContestPrefix.size() : 0);
      if (!settings.has(own)) settings.set(own, value);
    }
  }

  void take_mrate(const Job& job, SpeciesEntry& entry, Founders& founders) {
    const std::optional<std::string> name = take_file_name(entry.settings, "mrate");
    founders.settings.set("mrate", std::string());
    const std::optional<std::string> own =
        has_file(entry) ? finder_.rates_beside(entry.source.file) : std::nullopt;
    if (!name && own) unread_rates_.insert(*own);
    if (!name || name->empty() || (*name == kEachBotsOwn && !own)) return;

    const Source source =
        read_source(*name == kEachBotsOwn ? *own : path_of(*name), place_of_mrate(*name));
    Settings rates = within_ranges(read_mrate(source, notices_), world_.species_settings,
                                   {source.file}, notices_);
    keep_rates_unscaled(job.world, rates);
    for (const auto& [key, value] : rates.all()) {
      if (entry.settings.has(key)) continue;
      entry.settings.set(key, value);
      founders.settings.set(key, value);
    }
  }

  void notice_mrate() {
    if (unread_rates_.empty()) return;
    const std::string& first = *unread_rates_.begin();
    const std::size_t others = unread_rates_.size() - 1;
    notices_.push_back(
        {{first},
         "DarwinBots would give these mutation rates to the bot beside them, but here they are not "
         "read" +
             (others > 0 ? ", nor are " + std::to_string(others) + " more such files" : ""),
         has_job_file()
             ? "add mrate = " + toml_text(others > 0 ? kEachBotsOwn : name_in_job(first)) +
                   " under [[species]] to take them, or mrate = \"\" to do without"
             : std::string("add --set 'species.mrate=") + kEachBotsOwn + "' to take them"});
  }

 private:
  void notice_gset(const std::vector<SpeciesEntry>& entries) {
    for (const SpeciesEntry& entry : entries) {
      if (!has_file(entry)) continue;
      const auto path = finder_.find(folder_of(entry.source.file), kGlobalsName);
      if (!path) continue;
      notices_.push_back(
          {{*path},
           "DarwinBots would apply these settings to every world, but here they are not read",
           has_job_file() ? "add gset = " + toml_text(name_in_job(*path)) +
                                " under [world] to take them, or gset = \"\" to do without"
                          : "add --set world.gset=FILE to take them"});
      return;
    }
  }

  bool has_job_file() const { return !raw_.top.where.file.empty(); }

  // As against a text in the job, or a preset's plant.
  bool has_file(const SpeciesEntry& entry) const {
    std::error_code ignored;
    return entry.source.file != raw_.top.where.file &&
           std::filesystem::is_regular_file(entry.source.file, ignored);
  }

  std::string path_of(const std::string& name) const {
    return (std::filesystem::path(raw_.folder) / name).string();
  }

  std::string name_in_job(const std::string& path) const {
    return as_utf8(std::filesystem::path(path).lexically_proximate(raw_.folder).string());
  }

  Location place_of_mrate(const std::string& name) const {
    for (const Assignments& given : raw_.species) {
      const TomlNode* node = given.find("mrate");
      if (node != nullptr && node->value == Value(name)) return node->where;
    }
    return {};
  }

  const WorldInfo& world_;
  const RawJob& raw_;
  Diagnostics& notices_;
  FileFinder finder_;
  std::set<std::string> unread_rates_;
};

}  // namespace

void read_named_files(const WorldInfo& world, const RawJob& raw, Job& job, Roster& roster,
                      Faults& faults, Diagnostics& notices) {
  if (find_setting(world.world_settings, "gset") == nullptr) return;
  for (const SweepAxis& axis : job.sweep) {
    if (axis.setting != "gset" && axis.setting != "mrate") continue;
    faults.add({raw.sweep.place_of(lower_case(axis.key)), axis.key + " cannot be swept",
                "sweep the settings that the files give"});
  }
  NamedFiles files(world, raw, notices);
  faults.attempt([&] { files.take_gset(job, roster.entries); });

  // A species has one Founders for each of the entries of its name, in their order.
  std::map<std::string, std::vector<Founders>::iterator> founders;
  for (Species& species : roster.species) founders[species.name] = species.founders.begin();
  for (SpeciesEntry& entry : roster.entries) {
    faults.attempt([&] { files.take_mrate(job, entry, *founders[entry.name]++); });
  }
  files.notice_mrate();
}

}  // namespace palestra::darwinbots::files
