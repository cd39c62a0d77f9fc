#include "job/species_edits.hpp"

#include <algorithm>
#include <filesystem>

#include "core/base/text.hpp"
#include "core/round/presets.hpp"
#include "job/text_file.hpp"

namespace palestra {
namespace {

constexpr std::string_view kSpeciesPrefix = "species.", kConstantPrefix = "def.";
constexpr std::size_t kMostSweptBytes = 256 << 20;

// One of the two keys, with a value.
struct Edit {
  std::string setting;
  Value value;
  Location where;
};

// A file's name, unless two files share one. A results file is then passed on with no paths in it.
std::vector<Value> short_names(const std::vector<Value>& paths) {
  std::vector<Value> names;
  names.reserve(paths.size());
  for (const Value& path : paths) {
    names.emplace_back(std::filesystem::path(std::get<std::string>(path)).filename().string());
  }
  const auto different = [](const std::vector<Value>& all) {
    return std::set(all.begin(), all.end()).size();
  };
  return different(names) == different(paths) ? names : paths;
}

// Makes all the edits of one species.
class SpeciesEditor {
 public:
  SpeciesEditor(const WorldType& type, const RawJob& raw, Roster& roster, Job& job,
                Species& species)
      : type_(type),
        raw_(raw),
        roster_(roster),
        job_(job),
        species_(species),
        preset_(resolve_preset(type.info(), job.preset)) {
    preset_.world.apply(type.info().world_settings, job.world);
    for (const SpeciesEntry& entry : roster.entries) {
      if (entry.name == species.name) entries_.push_back(entry);
    }
    for (const TomlNode& node : raw.top.nodes) {
      const auto target = edit_target(node.key);
      if (!target || target->species != species.name) continue;
      given_.push_back({target->setting, node.as(*target->row), node.where});
    }
    std::stable_partition(given_.begin(), given_.end(),
                          [](const Edit& edit) { return edit.setting == "file"; });
  }

  // If its file is swept, the species as listed is the first of those files.
  void edit() {
    const auto files = std::ranges::find_if(job_.sweep, [&](const SweepAxis& axis) {
      return axis.applies_to(species_) && axis.setting == "file";
    });
    if (files != job_.sweep.end()) {
      read_swept_files(*files);
      replace_text(entries_, swept_file(files->values[0]));
    } else {
      for (const Edit& edit : given_) make(edit, entries_);
    }
    auto edited = entries_.begin();
    for (SpeciesEntry& entry : roster_.entries) {
      if (entry.name != species_.name) continue;
      if (entry.source.file != edited->source.file) {
        std::erase_if(roster_.warnings, [&](const Diagnostic& warning) {
          return warning.where.file == entry.source.file;
        });
        type_.load(edited->source, roster_.warnings);
      }
      entry = *edited++;
    }
    species_.founders = load(entries_);
    load_editions();
  }

 private:
  static void replace_text(std::vector<SpeciesEntry>& entries, const Source& source) {
    for (SpeciesEntry& entry : entries) entry.source = source;
  }

  Source& swept_file(const Value& name) {
    return job_.swept_files[{species_.name, std::get<std::string>(name)}];
  }

  Location place_of(const SweepAxis& axis) const {
    return raw_.sweep.place_of(lower_case(axis.key));
  }

  // A path from the command line starts from the working folder, and any other from the job's.
  Source read_file(const std::string& path, const Location& where) const {
    for (const Assignments& stored : raw_.swept_files) {
      const auto text = [&](const std::string& key) {
        const TomlNode* node = stored.find(key);
        if (node == nullptr) throw InputError(stored.where, "this entry has no " + key, "add it");
        return std::get<std::string>(node->as(Setting::text(key, "", "")));
      };
      if (text("species") == species_.name && text("file") == path) {
        return {path, decode_text(text("source"), path)};
      }
    }
    const std::filesystem::path folder = where.file == raw_.top.where.file ? raw_.folder : "";
    Source source = read_source((folder / path).string(), where);
    if (is_job(source) || world_of({&type_}, source) == nullptr) {
      throw InputError(where,
                       in_quotes(path) + " is no species of the " + type_.info().name + " world",
                       "name a file that ends in " + join(type_.info().extensions, " or "));
    }
    return source;
  }

  // Constants from the command line are set in each of the files.
  void read_swept_files(SweepAxis& axis) {
    const std::vector<Value> names = short_names(axis.values);
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < names.size(); ++index) {
      std::vector<SpeciesEntry> alone = {entries_[0]};
      make({axis.setting, axis.values[index], place_of(axis)}, alone);
      for (const Edit& edit : given_) {
        if (edit.setting != "file") make(edit, alone);
      }
      swept_file(names[index]) = alone[0].source;
      if ((bytes += alone[0].source.text.size()) > kMostSweptBytes) {
        throw InputError(place_of(axis), "the swept files are too large together",
                         "the limit is " + std::to_string(kMostSweptBytes >> 20) + " MB");
      }
    }
    axis.values = names;
  }

  void make(const Edit& edit, std::vector<SpeciesEntry>& entries) const {
    if (edit.setting == "file") {
      return replace_text(entries, read_file(std::get<std::string>(edit.value), edit.where));
    }
    const std::string name = edit.setting.substr(kConstantPrefix.size());
    std::set<std::string> known;
    for (SpeciesEntry& entry : entries) {
      std::vector<Constant> constants = type_.constants(entry.source);
      std::reverse(constants.begin(), constants.end());
      for (const Constant& constant : constants) {
        known.insert(constant.name);
        if (constant.name != name) continue;
        entry.source.text.replace(constant.offset, constant.length, toml_text(edit.value));
      }
    }
    if (known.contains(name)) return;
    const Texts names(known.begin(), known.end());
    const std::string near = nearest_name(name, names);
    throw InputError(edit.where,
                     in_quotes(species_.name) + " has no constant " + in_quotes(name) + " in " +
                         in_quotes(entries[0].source.file),
                     names.empty()
                         ? "it defines none, so try another file with species.NAME.file"
                         : (near.empty() ? "" : "did you mean " + in_quotes(near) + "? ") +
                               "it has " + join(names, ", "));
  }

  std::vector<Founders> load(const std::vector<SpeciesEntry>& entries) const {
    std::vector<Founders> founders;
    Diagnostics ignored;
    for (const SpeciesEntry& entry : entries) {
      founders.push_back(load_founders(type_, preset_, entry, ignored));
      if (role_of(founders.back()) == species_.role) continue;
      throw InputError({entry.source.file},
                       "this file would change the part of " + in_quotes(species_.name),
                       "a plant stands in only for a plant, and a contestant for a contestant");
    }
    return founders;
  }

  // Variants that differ only in other keys share what is loaded.
  void load_editions() {
    std::map<std::vector<Value>, std::vector<Founders>> loaded;
    for (int variant = 0; variant < job_.variant_count(); ++variant) {
      const std::vector<Value> point = job_.sweep_point(variant);
      std::vector<Value> own;
      std::vector<Edit> constants;
      const Source* file = nullptr;
      for (std::size_t index = 0; index < point.size(); ++index) {
        const SweepAxis& axis = job_.sweep[index];
        if (!axis.edits_text || !axis.applies_to(species_)) continue;
        own.push_back(point[index]);
        if (axis.setting == "file") {
          file = &swept_file(point[index]);
        } else {
          constants.push_back({axis.setting, point[index], place_of(axis)});
        }
      }
      if (own.empty()) return;
      if (!loaded.contains(own)) {
        std::vector<SpeciesEntry> entries = entries_;
        if (file != nullptr) replace_text(entries, *file);
        for (const Edit& edit : constants) make(edit, entries);
        loaded[own] = load(entries);
      }
      job_.editions[species_.name].push_back(loaded[own]);
    }
  }

  const WorldType& type_;
  const RawJob& raw_;
  Roster& roster_;
  Job& job_;
  Species& species_;
  Preset preset_;
  std::vector<SpeciesEntry> entries_;  // all those with its name
  std::vector<Edit> given_;            // on the command line, a file first
};

}  // namespace

std::optional<JobKeys::Target> edit_target(const std::string& key) {
  static const Setting file = Setting::text("file", "", "");
  static const Setting constant = Setting::integer("a constant", 0, -1e9, 1e9, "");
  if (!lower_case(key).starts_with(kSpeciesPrefix)) return {};
  const std::string rest = key.substr(kSpeciesPrefix.size()), lower = lower_case(rest);
  if (const std::size_t dot = lower.rfind(".def."); dot != lower.npos && dot > 0) {
    const std::string name = rest.substr(dot + 1 + kConstantPrefix.size());
    return {{"species", rest.substr(0, dot), std::string(kConstantPrefix) + name, &constant}};
  }
  if (!lower.ends_with(".file") || lower == ".file") return {};
  return {{"species", rest.substr(0, rest.rfind('.')), "file", &file}};
}

void edit_species(const WorldType& type, const RawJob& raw, Roster& roster, Job& job,
                  Faults& faults) {
  std::set<std::string> names;
  for (const Assignments* given : {&raw.top, &raw.sweep}) {
    for (const TomlNode& node : given->nodes) {
      if (const auto target = edit_target(node.key)) names.insert(target->species);
    }
  }
  for (Species& species : roster.species) {
    if (!names.contains(species.name)) continue;
    faults.attempt([&] { SpeciesEditor(type, raw, roster, job, species).edit(); });
  }
}

std::string swept_files_text(const Job& job) {
  std::string text;
  for (const auto& [whose, source] : job.swept_files) {
    text += "\n[[swept_file]]\nspecies = " + toml_text(whose.first) + "\n";
    text += "file = " + toml_text(whose.second) + "\nsource = " + toml_text(source.text) + "\n";
  }
  return text;
}

}  // namespace palestra
