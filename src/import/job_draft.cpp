#include "import/job_draft.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"
#include "core/round/presets.hpp"
#include "job/darwinbots/ranges.hpp"
#include "job/darwinbots/rates.hpp"
#include "job/species_files.hpp"

namespace palestra::darwinbots::files {
namespace {

// A job may have no more species that do not compete.
constexpr std::size_t kMostJobSpecies = 100;

bool is_on(const Settings& settings, const char* key) {
  return settings.has(key) && settings.flag(key);
}

// The entries of one name must all have the same part in a round.
std::string part_of(const DraftEntry& entry) {
  if (is_on(entry.settings, "plant")) return "plant";
  return entry.settings.has("count") && entry.settings.integer("count") == 0 ? "unseeded"
                                                                             : "animal";
}

void mend_entry(DraftEntry& entry, const Settings& world) {
  keep_rates_unscaled(world, entry.settings);
  if (is_on(entry.settings, "plant")) entry.settings.erase("no_chloroplasts");
  if (!entry.settings.has("area")) return;
  const Numbers area = entry.settings.numbers("area");
  entry.settings.set("area", Numbers{std::min(area[0], area[2]), std::min(area[1], area[3]),
                                     std::max(area[0], area[2]), std::max(area[1], area[3])});
}

std::string comment(const std::string& sentences) {
  constexpr std::size_t kWidth = 100;
  std::string text, line = "#";
  std::istringstream words(sentences);
  for (std::string word; words >> word; line += ' ' + word) {
    if (line.size() + word.size() >= kWidth) text += std::exchange(line, "#") + '\n';
  }
  return text + line + '\n';
}

std::string shapes_text(const Points& shapes) {
  std::string text =
      "[  # left, top, width and height as fractions of the field; then any velocity\n";
  for (Numbers shape : shapes) {
    if (shape[4] == 0 && shape[5] == 0) shape.resize(4);
    text += "  " + toml_text(shape) + ",\n";
  }
  return text + "]";
}

// A line for each row whose value differs from the usual one, in the order of the table.
Texts changed_lines(const SettingTable& table, const Settings& usual, const Settings& given,
                    std::string_view prefix = "") {
  Texts lines;
  for (const Setting& row : table) {
    const std::string key = std::string(prefix) + row.name;
    if (!given.has(key) || given.value(key) == usual.value(row.name)) continue;
    lines.push_back(
        row.name + " = " +
        (key == "shapes" ? shapes_text(given.points(key)) : toml_text(given.value(key))) + '\n');
  }
  return lines;
}

// DarwinBots also saves the numbers of what is switched off. A job may hold those only if it says
// itself that the switch is off.
Texts world_lines(const JobDraft& draft, const WorldInfo& world, const Settings& usual) {
  Texts lines = changed_lines(world.world_settings, usual, draft.settings);
  const auto key_of = [](const std::string& line) {
    return "world." + line.substr(0, line.find(' '));
  };
  for (const Switch& toggle : world.switches) {
    if (!toggle.key.starts_with("world.") || std::ranges::count(lines, toggle.key, key_of) > 0)
      continue;
    const std::string name = toggle.key.substr(toggle.key.find('.') + 1);
    const auto governed = std::ranges::find_if(
        lines, [&](const std::string& line) { return toggle.bears_on(key_of(line)); });
    if (governed == lines.end() || toggle.is_on(usual.value(name))) continue;
    lines.insert(governed, name + " = " + toml_text(usual.value(name)) + '\n');
  }
  return lines;
}

// DarwinBots saves the numbers of a contest in every file, and uses them only in a contest.
std::string contest_section(const JobDraft& draft, const Settings& usual) {
  std::string text, dormant;
  if (!draft.contest) {
    text =
        comment("DarwinBots runs this until it is stopped. Choose a length, or 0 for a contest.") +
        "cycles = " + std::to_string(kDefaultStudyCycles) + '\n';
  }
  for (const std::string& line :
       changed_lines(contest_table(), usual, draft.settings, kContestPrefix)) {
    const bool restarts = line.starts_with("restart_on_extinction");
    if (draft.contest && restarts) continue;
    const bool acts = draft.contest || restarts || line.starts_with("disqualification_level");
    (acts ? text : dormant) += (acts ? "" : "# ") + line;
  }
  if (!dormant.empty())
    text += comment("These were saved too, and are only for a contest:") + dormant;
  return text.empty() ? "" : "\n[contest]\n" + text;
}

}  // namespace

void make_playable(JobDraft& draft, const WorldInfo& world, const Location& where,
                   Diagnostics& warnings) {
  std::map<std::string, std::string> parts;
  std::set<std::string> kept, contestants, left_out, bystanders;
  for (DraftEntry& entry : draft.entries) {
    mend_entry(entry, draft.settings);
    const std::string part = part_of(entry);
    while (parts.try_emplace(entry.name, part).first->second != part)
      entry.name += " (" + part + ")";
    (kept.size() < kMostJobSpecies || kept.contains(entry.name) ? kept : left_out)
        .insert(entry.name);
    if (part != "animal" || !kept.contains(entry.name) || contestants.contains(entry.name))
      continue;
    (std::ssize(contestants) < world.most_contestants ? contestants : bystanders)
        .insert(entry.name);
    if (bystanders.contains(entry.name)) entry.settings.set("competes", false);
  }
  std::erase_if(draft.entries,
                [&](const DraftEntry& entry) { return left_out.contains(entry.name); });
  if (!left_out.empty()) {
    warnings.push_back({where, "a job holds " + std::to_string(kMostJobSpecies) +
                                   " species, which leaves out the last " +
                                   std::to_string(left_out.size())});
  }
  if (draft.contest && !bystanders.empty()) {
    warnings.push_back({where, "a contest has at most " +
                                   counted(world.most_contestants, "contestant") +
                                   ", so the later species take part with competes = false"});
  }
}

std::string job_toml(const JobDraft& draft, const WorldInfo& world) {
  const Preset usual = resolve_preset(world, draft.preset, {});
  std::string text;
  for (const std::string& sentences : draft.heading) text += comment(sentences);
  if (draft.settings.has("seed"))
    text += "seed = " + toml_text(draft.settings.value("seed")) + '\n';
  text += "\n[world]\ntype = " + toml_text(world.name) + '\n';
  if (!draft.preset.empty()) {
    text += comment("The file holds no world. Choose one: this is the league's, with its plant.") +
            "preset = " + toml_text(draft.preset) + '\n';
  }
  text += join(world_lines(draft, world, usual.world), "");
  text += contest_section(draft, usual.contest);
  const SettingTable table = species_table(world);
  for (const DraftEntry& entry : draft.entries) {
    text += "\n[[species]]\n";
    if (entry.name != species_name(entry.file)) text += "name = " + toml_text(entry.name) + '\n';
    text += "file = " + toml_text(entry.file) + '\n';
    if (entry.inert) text += "inert = true  # it has no gene\n";
    text += join(changed_lines(table, usual.species, entry.settings), "");
  }
  return text;
}

}  // namespace palestra::darwinbots::files
