#include "job/load_job.hpp"

#include <algorithm>

#include "core/round/presets.hpp"
#include "job/consistency.hpp"
#include "job/text_file.hpp"

namespace palestra {
namespace {

void gather_advice(const Plan& plan, Diagnostics& warnings) {
  const RoundSetup setup = plan.setup_of_all();
  std::map<std::string, std::vector<const Source*>> sources;
  for (const SpeciesEntry& entry : plan.job().entries) sources[entry.name].push_back(&entry.source);
  for (const Species& species : plan.species()) {
    for (std::size_t entry = 0; entry < species.founders.size(); ++entry) {
      plan.type().advise(*sources[species.name][entry], species.founders[entry], setup, warnings);
    }
  }
}

LoadedJob load_raw_job(const Worlds& worlds, const RawJob& raw, bool skip_bad) {
  const WorldType& type = choose_world(worlds, raw);
  Job job;
  if (const TomlNode* preset = raw.top.find("world.preset")) {
    const auto name = std::get<std::string>(preset->as(Setting::text("preset", "", "")));
    job.preset = resolve_preset(type.info(), name, preset->where).name;
  }
  Faults faults;
  JobKeys(worlds, type).read_settings(raw, job, faults);
  Roster roster = load_roster(worlds, type, raw, job, skip_bad, faults);
  faults.throw_if_any();
  if (std::count(roster.origins.begin(), roster.origins.end(), nullptr) ==
      std::ssize(roster.origins)) {
    for (const Diagnostic& fault : roster.skipped) faults.add(fault);
    faults.add({raw.top.where, "there is no species to play", "list one under [[species]]"});
  }
  settle_tournament(raw, roster, job, faults);
  faults.throw_if_any();

  job.entries = std::move(roster.entries);
  LoadedJob loaded{Plan(type, std::move(job), std::move(roster.species)),
                   {},
                   std::move(roster.warnings),
                   std::move(roster.skipped)};
  check_consistency(raw, roster, loaded.plan, faults, loaded.notices);
  return loaded;
}

}  // namespace

LoadedJob load_job(const Worlds& worlds, const JobRequest& request) {
  RawJob raw = request.job_file.empty() ? raw_job_from_files(request.species_files)
                                        : raw_job_from_toml(read_source(request.job_file, {}));
  for (const std::string& assignment : request.overrides) override_raw_job(raw, assignment);
  LoadedJob loaded = load_raw_job(worlds, raw, request.skip_bad);
  gather_advice(loaded.plan, loaded.warnings);
  return loaded;
}

Plan plan_from_text(const Worlds& worlds, const std::string& text, const std::string& origin) {
  return load_raw_job(worlds, raw_job_from_toml({origin, text}), false).plan;
}

}  // namespace palestra
