#include "job/load_job.hpp"

#include <algorithm>

#include "core/round/round_spec.hpp"
#include "job/consistency.hpp"
#include "job/text_file.hpp"

namespace palestra {
namespace {

void gather_advice(const Plan& plan, Diagnostics& warnings) {
  const RoundSetup setup = plan.setup_of_all();
  std::map<std::string, std::vector<const Source*>> sources;
  for (const Entry& entry : plan.job().entries) sources[entry.name].push_back(&entry.source);
  for (const Species& species : plan.species()) {
    for (std::size_t stock = 0; stock < species.stocks.size(); ++stock) {
      plan.type().advise(*sources[species.name][stock], species.stocks[stock], setup, warnings);
    }
  }
}

LoadedJob load_draft(const Worlds& worlds, const Draft& draft, bool skip_bad) {
  const WorldType& type = choose_world(worlds, draft);
  Job job;
  if (const TomlNode* preset = draft.top.find("world.preset")) {
    const auto name = std::get<std::string>(preset->as(Setting::text("preset", "", "")));
    job.preset = resolve_preset(type.description(), name, preset->where).name;
  }
  Faults faults;
  JobKeys(worlds, type).read_settings(draft, job, faults);
  Roster roster = load_roster(worlds, type, draft, job, skip_bad, faults);
  faults.throw_if_any();
  if (std::count(roster.origins.begin(), roster.origins.end(), nullptr) ==
      std::ssize(roster.origins)) {
    for (const Diagnostic& fault : roster.skipped) faults.add(fault);
    faults.add({draft.top.where, "there is no species to play", "list one under [[species]]"});
  }
  settle_tournament(draft, roster, job, faults);
  faults.throw_if_any();

  job.entries = std::move(roster.entries);
  LoadedJob loaded{Plan(type, std::move(job), std::move(roster.species)),
                   {},
                   std::move(roster.warnings),
                   std::move(roster.skipped)};
  check_consistency(draft, roster, loaded.plan, faults, loaded.notices);
  return loaded;
}

}  // namespace

LoadedJob load_job(const Worlds& worlds, const JobRequest& request) {
  Draft draft = request.job_file.empty() ? draft_from_files(request.species_files)
                                         : draft_from_toml(read_source(request.job_file, {}));
  for (const std::string& assignment : request.overrides) override_draft(draft, assignment);
  LoadedJob loaded = load_draft(worlds, draft, request.skip_bad);
  gather_advice(loaded.plan, loaded.warnings);
  return loaded;
}

Plan plan_from_text(const Worlds& worlds, const std::string& text, const std::string& origin) {
  return load_draft(worlds, draft_from_toml({origin, text}), false).plan;
}

}  // namespace palestra
