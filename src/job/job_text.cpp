#include "job/job_text.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "job/species_edits.hpp"

namespace palestra {
namespace {

std::string assignment_lines(const Settings& settings, const std::string& prefix = "") {
  constexpr std::string_view kBare = "abcdefghijklmnopqrstuvwxyz0123456789_-.";
  std::string text;
  for (const auto& [name, value] : settings.all()) {
    const bool bare = name.find_first_not_of(kBare) == name.npos;
    text += prefix + (bare ? name : toml_text(name)) + " = " + toml_text(value) + "\n";
  }
  return text;
}

std::string use_text(const SpeciesEntry& entry) {
  return toml_text(kUseNames[static_cast<int>(entry.use)]);
}

std::string axis_values(const SweepAxis& axis) {
  Texts values;
  for (const Value& value : axis.values) values.push_back(toml_text(value));
  return "[" + join(values, ", ") + "]";
}

Settings shared_contest_settings(const Plan& plan) {
  Settings contest = plan.contest_settings(0);
  // Defaults that depend on a swept setting cannot be written out.
  for (int variant = 1; variant < plan.variant_count(); ++variant) {
    const Settings other = plan.contest_settings(variant);
    for (const std::string key : {"min_rounds", "win_cap"}) {
      if (contest.has(key) && contest.value(key) != other.value(key)) contest.erase(key);
    }
  }
  return contest;
}

// The many keys for breeding are left out of a job that does not use them.
Settings written_tournament_settings(const Plan& plan) {
  Settings settings = plan.job().tournament;
  for (const FormatType& format : built_in_formats()) {
    for (const Setting& row : format.settings) {
      const bool own = find_setting(plan.format_type().settings, row.name) != nullptr;
      if (format.breeds && !own && settings.value(row.name) == row.default_value) {
        settings.erase(row.name);
      }
    }
  }
  return settings;
}

// The keys of [tournament] that may be raised.
Texts budgets(const Plan& plan) {
  Texts keys;
  for (const Setting& row : tournament_table({plan.format_type()})) {
    if (row.budget) keys.push_back(row.name);
  }
  return keys;
}

// Everything that makes a job, as text under a key.
std::map<std::string, std::string> job_facts(const Plan& plan) {
  std::map<std::string, std::string> facts = job_settings(plan, 0);
  for (const auto& [whose, source] : plan.job().swept_files) {
    facts["the checksum of " + in_quotes(whose.second)] = hex_text(Hash().add(source.text).value());
  }
  for (const SweepAxis& axis : plan.job().sweep) {
    facts["the sweep"] += axis.key + " = " + axis_values(axis) + " ";
  }
  for (const SpeciesEntry& entry : plan.job().entries) {
    if (entry.use != Use::kField) facts["the use of " + in_quotes(entry.name)] = use_text(entry);
  }
  for (const char* free : {"contest.min_rounds", "contest.max_rounds", "contest.win_cap"}) {
    facts.erase(free);
  }
  if (plan.variant(0).rules.mode != Mode::kContest) facts["contest.cycles"] = "above 0";
  for (const std::string& key : budgets(plan)) facts.erase("tournament." + key);
  return facts;
}

void compare_species(const Plan& earlier, const Plan& plan, Texts& differences) {
  std::map<std::string, std::uint64_t> hashes;
  for (int index = 0; index < std::ssize(earlier.species()); ++index) {
    hashes[earlier.species()[index].name] = earlier.species_hash(0, index);
  }
  for (int index = 0; index < std::ssize(plan.species()); ++index) {
    const std::string& name = plan.species()[index].name;
    const auto old = hashes.extract(name);
    if (!old) {
      differences.push_back("species " + in_quotes(name) + " is new");
    } else if (old.mapped() != plan.species_hash(0, index)) {
      differences.push_back("species " + in_quotes(name) + " or its settings have changed");
    }
  }
  for (const auto& [name, hash] : hashes) {
    differences.push_back("species " + in_quotes(name) + " is gone");
  }
}

}  // namespace

std::map<std::string, std::string> job_settings(const Plan& plan, int variant) {
  std::map<std::string, std::string> facts = {{"seed", std::to_string(plan.job().seed)}};
  const auto add = [&](const std::string& prefix, const Settings& settings) {
    for (const auto& [name, value] : settings.all()) facts[prefix + name] = toml_text(value);
  };
  add("world.", plan.world_settings(variant));
  add("contest.", plan.contest_settings(variant));
  add("tournament.", plan.job().tournament);
  for (const Change& change : plan.job().changes) {
    const std::string when =
        "the change in cycle " + std::to_string(change.cycle) +
        (change.round > 1 ? " from round " + std::to_string(change.round) : "");
    add(when + " of ", change.values);
    add(when + " of contest.", change.contest);
  }
  return facts;
}

std::string job_text(const Plan& plan) {
  const Job& job = plan.job();
  std::string text = "seed = " + std::to_string(job.seed) + "\n\n[world]\n";
  text += "type = " + toml_text(plan.type().info().name) + "\n";
  if (!job.preset.empty()) text += "preset = " + toml_text(job.preset) + "\n";
  text += assignment_lines(plan.world_settings(0));
  text += "\n[contest]\n" + assignment_lines(shared_contest_settings(plan));
  text += "\n[tournament]\n" + assignment_lines(written_tournament_settings(plan));
  if (!job.sweep.empty()) text += "\n[sweep]\n";
  for (const SweepAxis& axis : job.sweep) {
    text += toml_text(axis.key) + " = " + axis_values(axis) + "\n";
  }
  for (const Change& change : job.changes) {
    text += "\n[[change]]\ncycle = " + std::to_string(change.cycle) + "\n";
    if (change.round > 1) text += "round = " + std::to_string(change.round) + "\n";
    text += assignment_lines(change.values) + assignment_lines(change.contest, "contest.");
  }
  std::set<std::string_view> inert;
  for (const Species& species : plan.species()) {
    for (const Founders& founders : species.founders) {
      if (founders.parsed->inert) inert.insert(species.name);
    }
  }
  for (const SpeciesEntry& entry : job.entries) {
    text += "\n[[species]]\nname = " + toml_text(entry.name) + "\n";
    if (entry.use != Use::kField) text += "use = " + use_text(entry) + "\n";
    if (inert.contains(entry.name)) text += "inert = true\n";
    text += assignment_lines(entry.settings) + "source = " + toml_text(entry.source.text) + "\n";
  }
  return text + swept_files_text(job);
}

std::uint64_t job_identity(const Plan& plan) {
  std::map<std::string, std::string> facts = job_facts(plan);
  for (int index = 0; index < std::ssize(plan.species()); ++index) {
    facts["species " + plan.species()[index].name] = hex_text(plan.species_hash(0, index));
  }
  Hash hash;
  for (const auto& [key, value] : facts) hash.add(key).add(value);
  return hash.value();
}

Texts job_differences(const Plan& earlier, const Plan& plan) {
  const std::string& old_world = earlier.type().info().name;
  if (&earlier.type() != &plan.type()) return {"the world was " + old_world};
  Texts differences;
  auto old_facts = job_facts(earlier);
  for (const auto& [key, value] : job_facts(plan)) {
    const auto old = old_facts.extract(key);
    if (!old || old.mapped() != value) {
      differences.push_back(key + " was " + (old ? old.mapped() : "not set") + " and is " + value);
    }
  }
  for (const auto& [key, value] : old_facts) differences.push_back(key + " is no longer set");
  compare_species(earlier, plan, differences);

  const auto never_lower = [&](const std::string& key, std::int64_t was, std::int64_t is) {
    if (is >= was) return;
    differences.push_back(key + " was " + std::to_string(was) + " and is lowered to " +
                          std::to_string(is));
  };
  const MatchRule &old_rule = earlier.variant(0).rule, &rule = plan.variant(0).rule;
  if (differences.empty()) never_lower("contest.min_rounds", old_rule.min_rounds, rule.min_rounds);
  if (differences.empty()) never_lower("contest.max_rounds", old_rule.max_rounds, rule.max_rounds);
  if (differences.empty()) {
    never_lower("contest.cycles", earlier.variant(0).rules.cycles, plan.variant(0).rules.cycles);
  }
  for (const std::string& key : budgets(plan)) {
    never_lower("tournament." + key, earlier.job().tournament.integer(key),
                plan.job().tournament.integer(key));
  }
  return differences;
}

}  // namespace palestra
