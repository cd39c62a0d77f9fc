#include "compare/comparison.hpp"

#include <filesystem>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "job/job_text.hpp"
#include "job/species_files.hpp"
#include "store/results_file.hpp"

namespace palestra {
namespace {

// One of the two files.
struct ComparedFile {
  ComparedFile(const Worlds& worlds, const std::string& path, std::optional<int> chosen) {
    ResultsFile file(path);
    summary = file.summary();
    signature = file.signature();
    const auto count = static_cast<int>(summary.variants.size());
    variant = count == 1 ? 0 : chosen.value_or(count);
    if (variant >= count) {
      throw InputError({path}, "this file holds a sweep of " + counted(count, "variant"),
                       "choose one with --variant, from 0 to " + std::to_string(count - 1) +
                           "; `palestra show` compares them with each other");
    }
    if (summary.variants[variant].mode != "contest" || summary.results.standings.empty()) {
      throw InputError({path}, "this file holds no contest among fixed entrants",
                       "`palestra show` prints what it does hold");
    }
    describe(plan_from_text(worlds, file.job(), path));
  }

  void describe(const Plan& plan) {
    settings = job_settings(plan, variant);
    settings.erase("tournament.challengers");
    RoundSetup setup = plan.setup_of_all();
    plan.switch_variant(setup, variant);
    for (const Species& species : setup.species) {
      for (const Founders& founders : species.founders) {
        designs[species.name].add(founders.parsed->fingerprint);
      }
      if (species.role == Role::kContestant) {
        contestants.insert(species.name);
      } else {
        settings["species." + species.name + ".competes"] = "false";
      }
    }
    // Only the settings that an entry gives, so that another preset does not edit everybody.
    for (const SpeciesEntry& entry : plan.job().entries) {
      for (const auto& [key, value] : entry.settings.all()) {
        designs[entry.name].add(key).add(toml_text(value));
      }
    }
  }

  Summary summary;
  int variant;
  EngineSignature signature;
  std::map<std::string, std::string> settings;
  std::map<std::string, Hash> designs;  // by species
  std::set<std::string> contestants;
};

Version version_named(const Summary& summary, int variant, const std::string& name) {
  const auto found = std::ranges::find(summary.species, name);
  return {summary, variant, static_cast<int>(found - summary.species.begin())};
}

std::vector<Comparison::SettingChange> changed_settings(const ComparedFile& before,
                                                        const ComparedFile& after) {
  std::vector<Comparison::SettingChange> changes;
  if (disagreement(before.signature, after.signature)) {
    changes.push_back({"the engine's signature", hex_text(before.signature.number),
                       hex_text(after.signature.number)});
  }
  std::map<std::string, Comparison::SettingChange> all;
  for (const auto& [key, value] : before.settings) all[key].before = value;
  for (const auto& [key, value] : after.settings) all[key].after = value;
  for (const auto& [key, change] : all) {
    if (change.before != change.after) changes.push_back({key, change.before, change.after});
  }
  return changes;
}

// The contestants of one file that the other has not, or has otherwise.
Texts peculiar_to(const ComparedFile& file, const ComparedFile& other,
                  const std::set<std::string>& edited) {
  Texts names;
  for (const std::string& name : file.contestants) {
    if (edited.contains(name) || !other.contestants.contains(name)) names.push_back(name);
  }
  return names;
}

Texts challengers_of(const ComparedFile& file) {
  Texts names;
  for (const int species : file.summary.challengers(file.variant)) {
    names.push_back(file.summary.species[species]);
  }
  return names;
}

}  // namespace

Comparison compare_files(const Worlds& worlds, const std::string& old_path,
                         const std::string& new_path, std::optional<int> variant) {
  const ComparedFile before(worlds, old_path, variant), after(worlds, new_path, variant);
  if (before.summary.world != after.summary.world) {
    throw InputError({new_path}, "this file is of the " + after.summary.world + " world",
                     "compare results of one world; the other file is of " + before.summary.world);
  }
  Comparison found{before.summary.results.complete && after.summary.results.complete,
                   changed_settings(before, after)};
  for (const auto& [name, design] : before.designs) {
    const auto later = after.designs.find(name);
    if (later != after.designs.end() && later->second.value() != design.value()) {
      found.edited.insert(name);
    }
  }

  const auto in_common = std::ranges::count_if(before.contestants, [&](const std::string& name) {
    return after.contestants.contains(name);
  });
  Texts old_names = challengers_of(before), new_names = challengers_of(after);
  const auto one_each = [&] { return old_names.size() == 1 && new_names.size() == 1; };
  const bool two_gauntlets = one_each();
  if (!two_gauntlets) {
    old_names = peculiar_to(before, after, found.edited);
    new_names = peculiar_to(after, before, found.edited);
  }
  // In a league, an entrant that came need have nothing to do with one that went.
  if (one_each() && (two_gauntlets || old_names == new_names || in_common < 2)) {
    Version old_version = version_named(before.summary, before.variant, old_names[0]);
    Version new_version = version_named(after.summary, after.variant, new_names[0]);
    // An opponent that was edited is another opponent.
    for (const std::string& name : found.edited) old_version.scores.erase(name);
    VersionComparison versions = compare_versions(old_version, new_version);
    if (!versions.opponents.empty()) found.versions = std::move(versions);
  }

  const bool league = !two_gauntlets && after.contestants.size() > 2;
  if (in_common >= 2 && (league || !found.versions)) {
    found.seasons =
        compare_seasons({before.summary, before.variant}, {after.summary, after.variant});
  }
  if (!found.versions && !found.seasons) {
    throw InputError({new_path}, "this file has too little in common with " + in_quotes(old_path),
                     "two versions need an opponent that both met, and two seasons need two "
                     "entrants with the same names");
  }
  return found;
}

VersionGauntlet::VersionGauntlet(const std::string& old_file, const std::string& new_file,
                                 const Texts& field, std::int64_t rounds)
    : request_{.species_files = {old_file, new_file}} {
  for (const std::string& path : request_.species_files) {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
      throw InputError({path}, "this is a folder, and a version is one file",
                       "give the two versions first, and the field after --against");
    }
    names_.push_back(species_name(path));
  }
  if (names_[0] == names_[1]) {
    names_ = request_.species_names = {names_[0] + " (old)", names_[1] + " (new)"};
  }
  const std::set<std::string> versions = {file_identity(old_file), file_identity(new_file)};
  for (const std::string& path : field) {
    if (!versions.contains(file_identity(path))) request_.species_files.push_back(path);
  }
  request_.overrides = {"tournament.format=gauntlet", "tournament.challengers=" + toml_text(names_),
                        "contest.rule=fixed", "contest.min_rounds=" + std::to_string(rounds)};
}

Comparison VersionGauntlet::compare(const Summary& summary) const {
  if (summary.challengers(0).size() != 2) {
    throw InputError({}, "the two versions did not both play", "mend the one that was skipped");
  }
  return {.complete = summary.results.complete,
          .versions = compare_versions(version_named(summary, 0, names_[0]),
                                       version_named(summary, 0, names_[1]))};
}

}  // namespace palestra
