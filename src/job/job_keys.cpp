#include "job/job_keys.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"
#include "job/species_edits.hpp"

namespace palestra {
namespace {

constexpr double kMostVariants = 10000;
constexpr const char* kTables[] = {"world", "contest", "tournament", "species"};

}  // namespace

const SettingTable& entry_table() {
  static const SettingTable table = {
      Setting::text("file", "", "a species file, a folder or a glob, relative to the job"),
      Setting::text("source", "", "the species' text, in place of a file"),
      Setting::text("name", "", "by default the file's; entries with one name are one species"),
      Setting::texts("exclude", {},
                     "globs of file names or paths to leave out of a folder or glob"),
      Setting::flag("inert", false, "lets a file with no gene in it be a species"),
      Setting::choice("use", kUseNames[0], {std::begin(kUseNames), std::end(kUseNames)},
                      "in `evolve`: a rival, a rival that only the proof meets, or just a donor"),
  };
  return table;
}

std::string key_for_original_name(const std::string& key) {
  const std::string last = lower_case(key.substr(key.rfind('.') + 1));
  for (const auto& [original, ours] : kOriginalContestNames) {
    if (lower_case(original) == last) return ours;
  }
  return "";
}

JobKeys::JobKeys(Worlds worlds, const WorldType& type, const FormatTable& formats)
    : worlds_(std::move(worlds)),
      world_(type.info()),
      formats_(formats),
      species_table_(species_table(world_)),
      tournament_table_(tournament_table(formats)) {}

const SettingTable* JobKeys::table(const std::string& name) const {
  if (name == "world") return &world_.world_settings;
  if (name == "contest") return &contest_table();
  if (name == "tournament") return &tournament_table_;
  return name == "species" ? &species_table_ : nullptr;
}

JobKeys::Target JobKeys::resolve(const std::string& key, const Location& where) const {
  if (const std::optional<Target> edit = edit_target(key)) return *edit;
  const std::size_t dot = key.find('.');
  const std::string name = lower_case(key.substr(0, dot));
  const SettingTable* rows = table(name);
  // A species' name may have dots in it, so each is tried as the one before the setting.
  for (std::size_t end = dot; rows != nullptr && end != key.npos; end = key.find('.', end + 1)) {
    const std::string setting = lower_case(key.substr(end + 1));
    if (const Setting* row = find_setting(*rows, setting)) {
      return {name, end == dot ? "" : key.substr(dot + 1, end - dot - 1), setting, row};
    }
    if (name != "species") break;
  }
  refuse(key, where);
}

void JobKeys::refuse(const std::string& key, const Location& where) const {
  const std::string lower = lower_case(key), unknown = "unknown key " + in_quotes(key);
  const std::string bare = lower.substr(lower.find('.') + 1);
  if (bare == "seed") throw InputError(where, unknown, "put seed first, above every [table]");
  if (const std::string ours = key_for_original_name(key); !ours.empty()) {
    throw InputError(where, unknown, "that setting of DarwinBots is contest." + ours + " here");
  }
  Texts known = {"seed", "world.type", "world.preset"};
  for (const std::string name : kTables) {
    for (const Setting& row : *table(name)) known.push_back(name + "." + row.name);
  }
  for (const Setting& row : entry_table()) known.push_back("species." + row.name);
  for (const std::string& other : known) {
    const std::size_t dot = other.find('.');
    if (other == lower || (other.substr(dot + 1) != bare && other != bare)) continue;
    const std::string home = other.substr(0, dot);
    if (find_setting(entry_table(), other.substr(dot + 1)) != nullptr) {
      throw InputError(where, unknown, "it belongs under [[species]] in the job file");
    }
    throw InputError(where, unknown,
                     "it belongs under " + (home == "species" ? "[[species]]" : "[" + home + "]") +
                         ", as " + other);
  }
  for (const WorldType* type : worlds_) {
    const WorldInfo& other = type->info();
    if (find_setting(other.world_settings, bare) || find_setting(other.species_settings, bare)) {
      throw InputError(where, in_quotes(key) + " makes no sense in the " + world_.name + " world",
                       "it is a setting of " + other.name + ", so leave it out");
    }
  }
  // Keys that only an entry takes would be unknown here too, unless this is an entry.
  std::erase_if(known, [&](const std::string& other) {
    const bool of_entry = find_setting(entry_table(), other.substr(other.find('.') + 1)) != nullptr;
    return other == lower || (of_entry && where.line == 0);
  });
  throw InputError(where, unknown,
                   suggest(key, known, "`palestra settings " + world_.name + "` lists the keys"));
}

SweepAxis JobKeys::read_axis(const TomlNode& node) const {
  const std::string lower = lower_case(node.key);
  const bool edits_text = edit_target(node.key).has_value();
  if (lower == "seed" || lower.starts_with("tournament.") || lower == "world.type" ||
      lower == "world.preset" || lower == "world.default_plant" ||
      (lower.starts_with("species.") && !edits_text &&
       (lower.ends_with(".plant") || lower.ends_with(".competes") || lower.ends_with(".at")))) {
    throw InputError(node.where, node.key + " cannot be swept",
                     lower == "seed" ? "use tournament.replicates" : "write a job for each value");
  }
  const Target target = resolve(node.key, node.where);
  if (!node.is_list || node.children.empty()) {
    throw InputError(node.where, "the sweep over " + node.key + " has no list of values",
                     "write them in brackets: [1, 2]");
  }
  const std::string whose = target.species.empty() ? "" : target.species + ".";
  SweepAxis axis{target.table + "." + whose + target.setting,
                 target.table,
                 target.species,
                 target.setting,
                 {},
                 edits_text};
  for (const TomlNode& item : node.children) axis.values.push_back(item.as(*target.row));
  return axis;
}

void JobKeys::read_settings(const RawJob& raw, Job& job, Faults& faults) const {
  job.tournament = Settings::defaults(tournament_table_);
  for (const TomlNode& node : raw.top.nodes) {
    faults.attempt([&] {
      const std::string key = lower_case(node.key);
      if (key == "world.type" || key == "world.preset") return;
      if (key == "seed") {
        job.seed = std::get<std::int64_t>(node.as(Setting::integer("seed", 1, -1e19, 1e19, "")));
        return;
      }
      const Target target = resolve(node.key, node.where);
      const Value value = node.as(*target.row);
      if (target.table == "world") job.world.set(target.setting, value);
      if (target.table == "contest") job.contest.set(target.setting, value);
      if (target.table == "tournament") job.tournament.set(target.setting, value);
    });
  }

  double variants = 1;
  for (const TomlNode& node : raw.sweep.nodes) {
    faults.attempt([&] {
      const SweepAxis axis = read_axis(node);
      for (const SweepAxis& earlier : job.sweep) {
        if (earlier.key != axis.key) continue;
        throw InputError(node.where, axis.key + " is swept twice", "keep one of the two lines");
      }
      job.sweep.push_back(axis);
    });
    variants *= static_cast<double>(node.children.size());
    if (variants > kMostVariants) {
      faults.add({node.where, "the sweep has more than " + number_text(kMostVariants) + " points",
                  "split it over several jobs"});
      break;
    }
  }
}

}  // namespace palestra
