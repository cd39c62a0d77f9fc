#include <fmt/format.h>

#include "cli/command.hpp"
#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"
#include "core/round/presets.hpp"
#include "job/job_keys.hpp"

namespace palestra {
namespace {

// "f2, f3: 30" for each value that some presets give in place of the default.
std::string preset_values(const WorldInfo& world, Settings Preset::*table, const Setting& row) {
  std::vector<std::pair<std::string, Texts>> groups;
  Texts names = {"none"};
  for (const Preset& preset : world.presets) names.push_back(preset.name);
  for (const std::string& name : names) {
    const Settings values = resolve_preset(world, name).*table;
    if (!values.has(row.name) || values.value(row.name) == row.default_value) continue;
    const std::string text = toml_text(values.value(row.name));
    auto group =
        std::find_if(groups.begin(), groups.end(), [&](auto& g) { return g.first == text; });
    if (group == groups.end()) group = groups.insert(group, {text, {}});
    group->second.push_back(name);
  }
  Texts parts;
  for (const auto& [text, presets] : groups) parts.push_back(join(presets, ", ") + ": " + text);
  return join(parts, "; ");
}

std::string table_cell(const std::string& text) {
  std::string cell;
  for (const char c : text) cell += c == '|' ? "\\|" : std::string(1, c);
  return cell;
}

void print_rows(const std::string& title, const SettingTable& rows,
                const WorldInfo* world = nullptr, Settings Preset::*table = nullptr) {
  if (rows.empty()) return;
  fmt::print("\n## {}\n\n| Key | Meaning | Takes | Default |{}\n|---|---|---|---|{}\n", title,
             world ? " In presets |" : "", world ? "---|" : "");
  for (const Setting& row : rows) {
    fmt::print("| `{}`{} | {} | {} | `{}` |", row.name, row.live ? " (live)" : "",
               table_cell(row.help), row.expects(), toml_text(row.default_value));
    fmt::print("{}\n", world ? " " + preset_values(*world, table, row) + " |" : "");
  }
}

void print_original_names() {
  fmt::print("\n## DarwinBots' names\n\n| In DarwinBots | Under [contest] |\n|---|---|\n");
  for (const auto& [original, ours] : kOriginalContestNames) {
    fmt::print("| `{}` | `{}` |\n", original, ours);
  }
}

void print_formats() {
  fmt::print("\n## Formats\n\n| Format | Who meets whom | Its own keys |\n|---|---|---|\n");
  for (const FormatType& format : built_in_formats()) {
    Texts keys;
    for (const Setting& row : format.settings) keys.push_back("`" + row.name + "`");
    fmt::print("| `{}` | {} | {} |\n", format.name, format.summary, join(keys, ", "));
  }
}

void print_world(const WorldInfo& world) {
  print_rows(world.name + ": [world]", world.world_settings, &world, &Preset::world);
  print_rows(world.name + ": [[species]]", world.species_settings, &world, &Preset::species);
  fmt::print("\n## {}: statistics\n\n| Column | Unit | Meaning |\n|---|---|---|\n", world.name);
  for (const auto& [name, unit, meaning] : world.statistics) {
    fmt::print("| `{}` | {} | {} |\n", name, unit, meaning);
  }
  std::string lines;
  for (const Setting& row : contest_table()) {
    const std::string values = preset_values(world, &Preset::contest, row);
    if (!values.empty()) lines += fmt::format("| `{}` | {} |\n", row.name, values);
  }
  if (lines.empty()) return;
  fmt::print("\n## {}: [contest]\n\n| Key | In presets |\n|---|---|\n{}", world.name, lines);
}

int settings(Context& context, const Arguments& arguments) {
  const Worlds worlds = worlds_named(context.worlds, arguments.operands);
  fmt::print(
      "# Settings\n\n"
      "Every key of a job, as `palestra settings` prints it. A job also has `seed` at its top, "
      "and\n"
      "`type` and `preset` under `[world]`. A `[[change]]` can set the keys marked live. The "
      "preset\n"
      "`none` is what a job gets when it names no preset.\n");
  print_rows("[contest]", contest_table());
  print_original_names();
  print_rows("[tournament]", tournament_table());
  print_formats();
  SettingTable species = entry_table();
  for (const Setting& row : species_table({})) species.push_back(row);
  print_rows("[[species]]", species);
  for (const WorldType* type : worlds) print_world(type->info());
  return kDone;
}

}  // namespace

Command settings_command() {
  return {"settings",
          "lists every key of a job, with its range and default",
          "[WORLD...]",
          "life",
          0,
          kAnyNumber,
          {},
          settings};
}

}  // namespace palestra
