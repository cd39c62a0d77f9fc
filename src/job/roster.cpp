#include "job/roster.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/round/presets.hpp"
#include "job/darwinbots/file_kind.hpp"
#include "job/species_edits.hpp"
#include "job/text_file.hpp"

namespace palestra {
namespace {

constexpr std::size_t kMostEntries = 10000, kMostSourceBytes = 256 << 20, kLongestName = 255;
// An entry's lists are written out once for each file of its folder in the resolved job.
constexpr std::size_t kMostListedNumbers = 2000000;

std::size_t numbers_listed(const Settings& settings) {
  std::size_t count = 0;
  for (const auto& [name, value] : settings.all()) {
    if (const auto* numbers = std::get_if<Numbers>(&value)) count += numbers->size();
    if (const auto* points = std::get_if<Points>(&value)) {
      for (const Numbers& point : *points) count += point.size();
    }
  }
  return count;
}

template <class T>
std::optional<T> entry_value(const Assignments& given, std::string_view key) {
  const TomlNode* node = given.find(key);
  if (node == nullptr) return std::nullopt;
  return std::get<T>(node->as(*find_setting(entry_table(), key)));
}

Use use_of(const Assignments& given) {
  const std::string name = entry_value<std::string>(given, "use").value_or(kUseNames[0]);
  return static_cast<Use>(std::ranges::find(kUseNames, name) - std::begin(kUseNames));
}

FileList files_of(const Assignments& given, const RawJob& raw, const Texts& extensions) {
  const auto pattern = entry_value<std::string>(given, "file");
  if (!pattern) return {};
  return find_species_files(*pattern, raw.folder, extensions,
                            entry_value<Texts>(given, "exclude").value_or(Texts{}),
                            given.place_of("file"));
}

class RosterLoader {
 public:
  RosterLoader(const Worlds& worlds, const WorldType& type, const JobKeys& keys, const RawJob& raw,
               const Job& job, bool skip_bad, Faults& faults)
      : worlds_(worlds),
        type_(type),
        raw_(raw),
        keys_(keys),
        preset_(resolve_preset(type.info(), job.preset)),
        breeds_(format_named(keys.formats(), job.tournament.text("format")).breeds),
        skip_bad_(skip_bad),
        faults_(faults) {
    preset_.world.apply(type.info().world_settings, job.world);
  }

  Roster load() {
    std::vector<FileList> lists(raw_.species.size());
    std::multimap<Use, std::size_t> order;  // the field first, so that a donor gives way to it
    std::size_t count = 0;
    for (std::size_t index = 0; index < lists.size(); ++index) {
      const Assignments& given = raw_.species[index];
      faults_.attempt([&] {
        const Use use = use_of(given);
        order.emplace(use, index);
        lists[index] = files_of(given, raw_, type_.info().extensions);
        for (const Diagnostic& idle : lists[index].idle_excludes) faults_.add(idle);
        if (lists[index].picked) {
          return note_others(lists[index], type_.info().extensions, given.place_of("file"),
                             roster_.notices);
        }
        for (const std::string& path : lists[index].paths)
          listed_.emplace(use, file_identity(path));
      });
      count += std::max<std::size_t>(lists[index].paths.size(), 1);
      if (count > kMostEntries && !raw_.resolved) {
        throw InputError(given.where, "there are too many species",
                         "the limit is " + std::to_string(kMostEntries));
      }
    }
    for (const auto& item : order) {
      faults_.attempt([&] { add_entry(raw_.species[item.second], lists[item.second]); });
    }
    add_preset_plants();
    return std::move(roster_);
  }

 private:
  // Whether a text that can do nothing is to be left out. Throws InputError if it was named itself.
  bool is_no_species(const SpeciesEntry& entry, const Founders& founders, Diagnostics warnings,
                     const Assignments& given, bool picked) {
    if (!founders.parsed->inert || raw_.resolved) return false;
    if (entry_value<bool>(given, "inert").value_or(false)) return false;
    if (!picked && role_of(founders) != Role::kContestant) return false;
    if (given.find("source") != nullptr &&
        entry.source.text.find_first_not_of(" \t\n") == std::string::npos)
      return false;
    const std::string kind = kind_of_content(entry.source.text);
    const std::string fault =
        "it has no gene, or is no DNA" + (kind.empty() ? "" : " (" + kind + ")");
    const std::string remedy =
        given.where.line > 0 ? "if it is meant to be a species, add inert = true to its entry"
                             : "if it is meant to be a species, give --set species.inert=true";
    if (!picked) {
      // In a bot that was meant to be one, the first doubt about its text is the likely cause.
      warnings.resize(std::min<std::size_t>(warnings.size(), 1));
      warnings.insert(warnings.begin(),
                      {entry.source.at(1), "this is no species: " + fault, remedy});
      throw InputError(std::move(warnings));
    }
    roster_.notices.push_back({{entry.source.file}, "left out, as " + fault, remedy});
    return true;
  }

  Settings settings_of(const Assignments& given) {
    Settings settings;
    for (const TomlNode& node : given.nodes) {
      if (find_setting(entry_table(), lower_case(node.key)) != nullptr) continue;
      faults_.attempt([&] {
        const JobKeys::Target target = keys_.resolve("species." + node.key, node.where);
        if (!target.species.empty()) {
          throw InputError(node.where, "unknown key " + in_quotes(node.key),
                           "did you mean " + in_quotes(target.setting) + "?");
        }
        settings.set(target.setting, node.as(*target.row));
      });
    }
    return settings;
  }

  void add_entry(const Assignments& given, const FileList& files) {
    const Settings settings = settings_of(given);
    const auto name = entry_value<std::string>(given, "name");
    const auto text = entry_value<std::string>(given, "source");
    if (given.find("file") != nullptr) {
      if (text) throw InputError(given.where, "this entry has a file and a source", "keep one");
      for (const std::string& path : files.paths)
        add_file(given, path, files.picked, name, settings);
      return;
    }
    if (!text && type_.info().needs_source) {
      throw InputError(given.where, "this entry has no file", "add file = \"...\" or source");
    }
    if (!name) throw InputError(given.where, "this species has no name", "add name = \"...\"");
    const Location where = given.place_of("source");
    // A text of several lines starts on the line after its opening quotes.
    const bool several = text && text->find('\n') != std::string::npos;
    skipping(given, *name, [&] {
      const std::string clean = decode_text(text.value_or(""), where.file);
      add({*name, {where.file, clean, where.line + several}, settings, use_of(given)}, &given);
    });
  }

  void add_file(const Assignments& given, const std::string& path, bool picked,
                const std::optional<std::string>& name, const Settings& settings) {
    const std::string identity = file_identity(path), own_name = name.value_or(species_name(path));
    if (picked && !listed_.emplace(use_of(given), identity).second) return;
    if (breeds_ && is_repeat(given, path, own_name)) return;
    if (!name) {
      const std::string& other = files_by_name_.emplace(own_name, path).first->second;
      if (file_identity(other) != identity) {
        return faults_.add({given.place_of("file"),
                            in_quotes(other) + " and " + in_quotes(path) + " would share a name",
                            "rename one, or give its entry a name"});
      }
    }
    skipping(given, own_name, [&] {
      darwinbots::files::refuse_original_file(path);
      const Source source = read_source(path, given.place_of("file"));
      if (is_job(source)) {
        if (picked) return;
        throw InputError({path}, "this is a job, not a species", "play it with `palestra run`");
      }
      const WorldType* world = world_of(worlds_, source);
      if (world != nullptr && world != &type_ &&
          (world->claims(source) || world_of({&type_}, source) == nullptr)) {
        throw InputError({path}, "this is a species of the " + world->info().name + " world",
                         "leave it out of a " + type_.info().name + " job");
      }
      add({own_name, source, settings, use_of(given)}, &given, picked);
    });
  }

  // In a format that breeds, the lists overlap: the donors' folder may hold the field, or copies
  // of it. Such a species is taken once, unless that would spoil the holdout.
  bool is_repeat(const Assignments& given, const std::string& path, const std::string& name) {
    const auto earlier = std::ranges::find(roster_.entries, name, &SpeciesEntry::name);
    if (earlier == roster_.entries.end() ||
        earlier->source.text != read_source(path, given.place_of("file")).text) {
      return false;
    }
    if ((earlier->use == Use::kHoldout) != (use_of(given) == Use::kHoldout)) {
      faults_.add({given.place_of("file"),
                   "the holdout rival " + in_quotes(name) + " is also " +
                       (earlier == roster_.entries.begin() ? "the start"
                        : earlier->use == Use::kField      ? "in the field"
                                                           : "among the donors"),
                   "take it out of one of them"});
    }
    return true;
  }

  template <class Step>
  void skipping(const Assignments& given, const std::string& name, Step step) {
    if (!skip_bad_) return faults_.attempt(step);
    try {
      step();
    } catch (const InputError& error) {
      roster_.skipped.push_back(error.faults().front());
      roster_.skipped_names.insert(name);
      if (roster_.first_skipped == nullptr) roster_.first_skipped = &given;
    }
  }

  // species.KEY from the command line is for every contestant, species.NAME.KEY for one species.
  void apply_overrides(SpeciesEntry& entry, bool contestant) {
    for (const TomlNode& node : raw_.top.nodes) {
      if (!lower_case(node.key).starts_with("species.") || edit_target(node.key)) continue;
      faults_.attempt([&] {
        const JobKeys::Target target = keys_.resolve(node.key, node.where);
        if (target.species.empty() ? contestant : target.species == entry.name) {
          entry.settings.set(target.setting, node.as(*target.row));
        }
      });
    }
  }

  void add(SpeciesEntry entry, const Assignments* origin, bool picked = false) {
    const Location where = origin != nullptr ? origin->place_of("name") : raw_.top.where;
    const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7F; };
    if (entry.name.empty() || entry.name.size() > kLongestName ||
        std::any_of(entry.name.begin(), entry.name.end(), is_control)) {
      throw InputError(where, in_quotes(entry.name) + " cannot be a species' name",
                       "give one line of at most " + std::to_string(kLongestName) + " bytes");
    }
    source_bytes_ += entry.source.text.size();
    if (source_bytes_ > kMostSourceBytes) {
      throw InputError(where, "the species files are too large together",
                       "the limit is " + std::to_string(kMostSourceBytes >> 20) + " MB");
    }
    Diagnostics warnings;
    Founders founders = load_founders(type_, preset_, entry, warnings);
    if (origin != nullptr && is_no_species(entry, founders, warnings, *origin, picked)) return;
    roster_.warnings.insert(roster_.warnings.end(), warnings.begin(), warnings.end());
    const Settings before = entry.settings;
    apply_overrides(entry, role_of(founders) == Role::kContestant);
    if (Diagnostics again; entry.settings != before)
      founders = load_founders(type_, preset_, entry, again);

    const bool within_limit = listed_numbers_ <= kMostListedNumbers;
    listed_numbers_ += numbers_listed(entry.settings);
    if (listed_numbers_ > kMostListedNumbers && !raw_.resolved) {
      if (!within_limit) return;
      throw InputError(where, "the lists of all the species together have too many numbers",
                       "the limit is " + std::to_string(kMostListedNumbers));
    }
    if (entry.settings.has("count") &&
        entry.settings.integer("count") != founders.settings.integer("count")) {
      if (origin != nullptr && !raw_.resolved) {
        faults_.add({origin->place_of("at"), "count differs from the number of places in `at`",
                     "leave one of them out"});
      }
      entry.settings.erase("count");  // a preset's, which the job's `at` overrules
    }
    const Role role = role_of(founders);
    const std::size_t index = add_founders(roster_.species, entry.name, std::move(founders));
    if (index == roster_.origins.size()) roster_.origins.push_back(origin);
    if (roster_.species[index].role != role) {
      faults_.add({where, "the entries named " + in_quotes(entry.name) + " differ in their part",
                   "make all or none of them plants or contestants, or rename one; a preset's "
                   "plant counts too"});
    }
    roster_.entries.push_back(std::move(entry));
  }

  // An entry with a plant's name and `plant = false` is that plant, made an animal.
  void add_preset_plants() {
    if (!wants_preset_plants(preset_.world, roster_.species)) return;
    for (const SpeciesEntry& plant : preset_.plants) {
      const auto is_turned_animal = [&](const SpeciesEntry& entry) {
        return entry.name == plant.name && entry.settings.has("plant");
      };
      if (std::ranges::any_of(roster_.entries, is_turned_animal)) continue;
      faults_.attempt([&] { add(plant, nullptr); });
    }
  }

  const Worlds& worlds_;
  const WorldType& type_;
  const RawJob& raw_;
  const JobKeys& keys_;
  Preset preset_;
  bool breeds_, skip_bad_;
  Faults& faults_;
  Roster roster_;
  // A folder or glob leaves out what is listed elsewhere for the same use.
  std::set<std::pair<Use, std::string>> listed_;
  std::map<std::string, std::string> files_by_name_;
  std::size_t source_bytes_ = 0, listed_numbers_ = 0;
};

}  // namespace

Roster load_roster(const Worlds& worlds, const WorldType& type, const JobKeys& keys,
                   const RawJob& raw, const Job& job, bool skip_bad, Faults& faults) {
  return RosterLoader(worlds, type, keys, raw, job, skip_bad, faults).load();
}

const WorldType& choose_world(const Worlds& worlds, const RawJob& raw) {
  Texts names;
  for (const WorldType* type : worlds) names.push_back(type->info().name);
  if (const TomlNode* node = raw.top.find("world.type")) {
    const auto name = std::get<std::string>(node->as(Setting::choice("type", "", names, "")));
    return *worlds[std::find(names.begin(), names.end(), name) - names.begin()];
  }
  constexpr int kEnoughVotes = 25;
  const Texts extensions = all_extensions(worlds);
  std::vector<int> votes(worlds.size());
  Faults reported_when_loading;
  for (const Assignments& given : raw.species) {
    reported_when_loading.attempt([&] {
      for (const std::string& path : files_of(given, raw, extensions).paths) {
        if (*std::max_element(votes.begin(), votes.end()) == kEnoughVotes) return;
        const Source source = read_source(path, {});
        const auto world = std::find(worlds.begin(), worlds.end(), world_of(worlds, source));
        if (world != worlds.end() && !is_job(source)) ++votes[world - worlds.begin()];
      }
    });
  }
  return *worlds[std::max_element(votes.begin(), votes.end()) - votes.begin()];
}

}  // namespace palestra
