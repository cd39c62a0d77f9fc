#include "job/load_job.hpp"

#include <algorithm>
#include <filesystem>

#include "core/round/contest_settings.hpp"
#include "core/round/presets.hpp"
#include "job/changes.hpp"
#include "job/consistency.hpp"
#include "job/darwinbots/file_kind.hpp"
#include "job/darwinbots/named_files.hpp"
#include "job/species_edits.hpp"
#include "job/text_file.hpp"

namespace palestra {
namespace {

void gather_advice(const Plan& plan, Diagnostics& warnings) {
  RoundSetup setup = plan.setup_of_all();
  // Species are warned of the fouls of the strictest level that the job comes to.
  for (const Change& change : setup.changes) {
    RoundRules changed = setup.rules;
    change_rules(changed, change.contest);
    if (changed.disqualification_level > setup.rules.disqualification_level) setup.rules = changed;
  }
  std::map<std::string, std::vector<const Source*>> sources;
  for (const SpeciesEntry& entry : plan.job().entries) sources[entry.name].push_back(&entry.source);
  for (const Species& species : plan.species()) {
    for (std::size_t entry = 0; entry < species.founders.size(); ++entry) {
      plan.type().advise(*sources[species.name][entry], species.founders[entry], setup, warnings);
    }
  }
}

std::string take_best_file(const RawJob& raw, Job& job) {
  const TomlNode* node = raw.top.find("tournament.best");
  if (node == nullptr) return "";
  std::string path = job.tournament.text("best");
  job.tournament.set("best", "");
  // One from the command line starts from the working folder.
  if (path.empty() || node->where.file != raw.top.where.file) return path;
  return (std::filesystem::path(raw.folder) / path).string();
}

LoadedJob load_raw_job(const Worlds& worlds, const FormatTable& formats, const RawJob& raw,
                       bool skip_bad) {
  const WorldType& type = choose_world(worlds, raw);
  Job job;
  if (const TomlNode* preset = raw.top.find("world.preset")) {
    const auto name = std::get<std::string>(preset->as(Setting::text("preset", "", "")));
    job.preset = resolve_preset(type.info(), name, preset->where).name;
  }
  Faults faults;
  const JobKeys keys(worlds, type, formats);
  keys.read_settings(raw, job, faults);
  job.changes = read_changes(raw, type.info(), faults);
  Roster roster = load_roster(worlds, type, keys, raw, job, skip_bad, faults);
  Diagnostics notices = std::move(roster.notices);
  darwinbots::files::read_named_files(type.info(), raw, job, roster, faults, notices);
  faults.throw_if_any();
  if (std::count(roster.origins.begin(), roster.origins.end(), nullptr) ==
      std::ssize(roster.origins)) {
    for (const Diagnostic& fault : roster.skipped) faults.add(fault);
    for (const Diagnostic& fault : notices) faults.add(fault);
    faults.add({raw.top.where, "there is no species to play", "list one under [[species]]"});
  }
  edit_species(type, raw, roster, job, faults);
  settle_tournament(formats, raw, roster, job, faults);
  faults.throw_if_any();

  const std::string best_file = take_best_file(raw, job);
  job.entries = std::move(roster.entries);
  LoadedJob loaded{Plan(type, std::move(job), std::move(roster.species), formats),
                   std::move(notices), std::move(roster.warnings), std::move(roster.skipped),
                   best_file};
  check_consistency(keys, raw, roster, loaded.plan, faults, loaded.notices);
  return loaded;
}

}  // namespace

LoadedJob load_job(const Worlds& worlds, const JobRequest& request, const FormatTable& formats) {
  darwinbots::files::refuse_original_file(request.job_file);
  RawJob raw = request.job_file.empty() ? raw_job_from_files(request.species_files)
                                        : raw_job_from_toml(read_source(request.job_file, {}));
  for (std::size_t index = 0; index < request.species_names.size(); ++index) {
    Assignments& entry = raw.species[index];
    entry.nodes.push_back({"name", entry.where, Value(request.species_names[index])});
  }
  add_files(raw, request.holdout_files, "holdout");
  add_files(raw, request.donor_files, "donor");
  for (const std::string& assignment : request.overrides) override_raw_job(raw, assignment);
  compose_names(raw);
  raw.one_world = request.one_world;
  const bool has_preset = raw.top.find("world.preset") != nullptr;
  if (request.job_file.empty() && request.usual_preset && !has_preset) {
    const std::string& usual = choose_world(worlds, raw).info().usual_preset;
    if (!usual.empty()) override_raw_job(raw, "world.preset=" + usual);
  }
  LoadedJob loaded = load_raw_job(worlds, formats, raw, request.skip_bad);
  if (const std::string& preset = loaded.plan.job().preset; !has_preset && !preset.empty()) {
    loaded.notices.push_back(
        {{}, "playing under the preset " + preset, "--preset chooses another, or none"});
  }
  if (!request.best_file.empty()) loaded.best_file = request.best_file;
  gather_advice(loaded.plan, loaded.warnings);
  return loaded;
}

Plan spelt_as(const Plan& plan, const Plan& earlier) {
  std::map<std::string, std::string> spellings;
  for (const Species& one : earlier.species()) spellings[composed(one.name)] = one.name;
  const auto spelt = [&](const std::string& name) {
    return spellings.contains(name) ? spellings.at(name) : name;
  };
  Job job = plan.job();
  std::vector<Species> species = plan.species();
  for (Species& one : species) one.name = spelt(one.name);
  for (SpeciesEntry& entry : job.entries) entry.name = spelt(entry.name);
  for (SweepAxis& axis : job.sweep) {
    if (axis.species.empty()) continue;
    axis.species = spelt(axis.species);
    axis.key = axis.table + "." + axis.species + "." + axis.setting;
  }
  for (const auto& [key, value] : plan.job().tournament.all()) {
    if (!std::holds_alternative<Texts>(value)) continue;
    Texts names = std::get<Texts>(value);
    std::ranges::transform(names, names.begin(), spelt);
    job.tournament.set(key, names);
  }
  return {plan.type(), std::move(job), std::move(species)};
}

Plan plan_from_text(const Worlds& worlds, const std::string& text, const std::string& origin,
                    const FormatTable& formats) {
  return load_raw_job(worlds, formats, raw_job_from_toml({origin, text}, true), false).plan;
}

}  // namespace palestra
