#include "run/output.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/base/toml.hpp"
#include "job/job_text.hpp"
#include "job/load_job.hpp"
#include "job/species_files.hpp"
#include "store/publish.hpp"

namespace palestra {
namespace {

constexpr const char* kOrStartAfresh = "choose another output, or replace this one with --fresh";

ResultsFile open_output(const std::string& output, const std::function<void()>& check_stop) {
  try {
    return ResultsFile(output, check_stop);
  } catch (const InputError& error) {
    throw InputError({output}, error.faults()[0].message, kOrStartAfresh);
  }
}

bool has_errors(const Summary& summary) {
  const std::vector<MatchResult>& matches = summary.results.matches;
  return std::any_of(matches.begin(), matches.end(), [](const MatchResult& match) {
    return match.score.verdict == Verdict::kError;
  });
}

// The world of a resolved job, which this program need not be able to load. Empty if it has none.
std::string world_of(const std::string& job) {
  try {
    const TomlNode root = parse_toml({"", job}, false);
    const TomlNode* world = root.find("world");
    const TomlNode* type = world != nullptr ? world->find("type") : nullptr;
    const auto* name =
        type != nullptr && type->value ? std::get_if<std::string>(&*type->value) : nullptr;
    return name != nullptr ? *name : "";
  } catch (const InputError&) {
    return "";
  }
}

// Every world's rules were at version 1 in the release that stored only the number.
std::uint64_t rules_version_of(const EngineSignature& signature) {
  const auto found = signature.digests.find("rules_version");
  return found == signature.digests.end() ? 1 : found->second;
}

void tell_of_damage(const Journal& journal, const Notice& notice) {
  if (const std::int64_t bytes = journal.losses().damaged_bytes; bytes > 0) {
    notice(journal.path() + " is damaged: " + std::to_string(bytes) +
           " bytes are passed over, and any rounds in them have to be played again");
  }
}

// The same for every spelling of a path, even if only the journal is there yet.
std::string place_of(const std::string& output) {
  const std::size_t name = output.rfind('/') + 1;
  return file_identity(output.substr(0, name) + ".") + "/" + output.substr(name);
}

// Publishing by rename would replace a link, so it is the link's target that is written.
std::string checked_path(const Plan& plan, const OutputOptions& options) {
  std::string output = posix::follow_links(options.path);
  Texts inputs = options.inputs;
  for (const SpeciesEntry& entry : plan.job().entries) inputs.push_back(entry.source.file);
  for (const std::string& input : inputs) {
    if (file_identity(input) != file_identity(output)) continue;
    throw InputError({output}, "the output is one of the inputs", "name another");
  }
  if (posix::exists(output) && !posix::is_regular_file(output)) {
    throw InputError({output}, "the output is not a plain file", "name a file, such as out.h5");
  }
  const std::string folder = output.substr(0, output.rfind('/') + 1);
  if (!posix::exists(folder + ".")) {
    throw InputError({output}, "the output's folder does not exist", "make it first");
  }
  // A stop would publish over the rounds that no match has asked for yet.
  for (const std::string& other : options.reuse) {
    if (!options.fresh || place_of(posix::follow_links(other)) != place_of(output)) continue;
    throw InputError({output}, "--fresh would drop the rounds that --reuse is to take from it",
                     "choose another output, and leave --fresh out");
  }
  return output;
}

}  // namespace

Output::Output(const Worlds& worlds, const Plan& plan, JobRecord job, const OutputOptions& options,
               Hooks hooks)
    : worlds_(worlds),
      plan_(plan),
      job_(std::move(job)),
      hooks_(std::move(hooks)),
      library_(hooks_.check_stop) {
  if (!options.path.empty()) {
    path_ = checked_path(plan, options);
    if (!options.dry) lease_.emplace(path_, hooks_);
    options.fresh ? start_afresh() : resume();
  }
  if (finished_) return;
  if (const std::optional<Journal>& journal = library_.journal()) {
    tell_of_damage(*journal, hooks_.notice);
    if (journal->losses().torn) {
      hooks_.notice("the journal's end is torn; the rounds that were there will be played again");
    }
  }
  library_.forget_errors();
  for (const std::string& other : options.reuse) reuse(posix::follow_links(other));
}

void Output::require_engine(const std::string& file, const std::string& job,
                            const EngineSignature& stored, const std::string& remedy) const {
  const std::optional<std::string> why = disagreement(stored, job_.signature);
  if (!why) return;
  const std::string& world = plan_.type().info().name;
  if (const std::string other = world_of(job); !other.empty() && other != world) {
    throw InputError({file}, "it holds a different job, of the world " + other, remedy);
  }
  const std::uint64_t then = rules_version_of(stored), now = rules_version_of(job_.signature);
  const std::string versions =
      " (version " + std::to_string(then) + " there, " + std::to_string(now) + " here)";
  if (then < now) {
    throw InputError({file},
                     "the rules of " + world + " were corrected after its rounds were played" +
                         versions + ", so they cannot be mixed with new ones",
                     "it still shows and reports as it is; to play under today's rules, " + remedy);
  }
  if (then > now) {
    throw InputError({file}, "its rounds were played under newer rules of " + world + versions,
                     "use the Palestra that wrote it, or " + remedy);
  }
  throw InputError({file}, "its rounds were played under other rules (" + *why + ")", remedy);
}

void Output::require_same_job(const std::string& file, const std::string& job,
                              const EngineSignature& signature) const {
  require_engine(file, job, signature, kOrStartAfresh);
  constexpr std::size_t kMostNamed = 5;
  Texts differences;
  try {
    if (job != job_.job) differences = job_differences(plan_from_text(worlds_, job, file), plan_);
  } catch (const InputError& error) {
    differences = {"this program cannot load it: " + error.faults()[0].message};
  }
  if (differences.size() > kMostNamed) {
    differences[kMostNamed] = "and " + std::to_string(differences.size() - kMostNamed) + " more";
    differences.resize(kMostNamed + 1);
  }
  if (!differences.empty()) {
    throw InputError({file}, "it holds a different job (" + join(differences, ", ") + ")",
                     "choose another output, where --reuse brings in the rounds that still apply, "
                     "or replace this one with --fresh");
  }
}

void Output::resume() {
  library_.read_journal(path_);
  if (const std::optional<Journal>& journal = library_.journal()) {
    require_same_job(Journal::path_for(path_), journal->job().job, journal->job().signature);
    job_.replaces_output = journal->job().replaces_output;
  }
  if (job_.replaces_output || !posix::exists(path_)) return;
  ResultsFile file = open_output(path_, hooks_.check_stop);
  require_same_job(path_, file.job(), file.signature());
  finished_ = file.complete() && file.job() == job_.job && !library_.journal() &&
              !has_errors(file.summary());
  if (!finished_) library_.add_file(std::move(file), true);
}

// Takes in nothing, unless the journal is this very run's, killed after it began.
void Output::start_afresh() {
  try {
    library_.read_journal(path_);
    if (const std::optional<Journal>& journal = library_.journal()) {
      const JobRecord& old = journal->job();
      if (old.replaces_output && old.job == job_.job &&
          !disagreement(old.signature, job_.signature))
        return;
    }
  } catch (const NewerJournal&) {
    throw;
  } catch (const InputError&) {
    // Whatever else it is, --fresh replaces it.
  }
  library_ = RoundLibrary(hooks_.check_stop);
  starts_afresh_ = true;
}

void Output::reuse(const std::string& other) {
  const char* remedy = "leave --reuse out";
  if (const std::shared_ptr<const Journal> journal = library_.add_journal(other)) {
    const JobRecord& job = journal->job();
    require_engine(Journal::path_for(other), job.job, job.signature, remedy);
    tell_of_damage(*journal, hooks_.notice);
    if (job.replaces_output || !posix::exists(other)) return;
  }
  ResultsFile file(other, hooks_.check_stop);
  require_engine(other, file.job(), file.signature(), remedy);
  library_.add_file(std::move(file), false);
}

void Output::begin_writing() { library_.begin_writing(path_, lease(), job_); }

void Output::save() {
  if (library_.journal()->unflushed_bytes() > 0) lease().check();
  library_.flush();
}

void Output::publish(const Plan& played, const Summary& summary) {
  palestra::publish(path_, played, job_, summary, library_, lease());
}

Plan spelt_as_stored(const Worlds& worlds, Plan plan, const OutputOptions& options) {
  const auto has_accents = [](const Species& species) {
    return std::ranges::any_of(species.name, [](unsigned char c) { return c >= 0x80; });
  };
  if (options.fresh || std::ranges::none_of(plan.species(), has_accents)) return plan;
  Texts outputs = options.reuse;
  outputs.insert(outputs.begin(), options.path);
  for (const std::string& output : outputs) {
    try {
      const std::string path = posix::follow_links(output);
      RoundLibrary library;
      library.read_journal(path);
      const std::string job =
          library.journal() ? library.journal()->job().job : ResultsFile(path).job();
      return spelt_as(plan, plan_from_text(worlds, job, path));
    } catch (const InputError&) {
      continue;  // nothing is stored there, or the run will say what is wrong with it
    }
  }
  return plan;
}

Summary read_summary(const Worlds& worlds, const std::string& output, const Notice& notice) {
  const std::string path = posix::follow_links(output);
  RoundLibrary library;
  library.read_journal(path);
  if (!library.journal()) return ResultsFile(path).summary();
  tell_of_damage(*library.journal(), notice);
  const JobRecord& job = library.journal()->job();
  if (!job.replaces_output && posix::exists(path)) library.add_file(ResultsFile(path), true);
  const Plan plan = plan_from_text(worlds, job.job, Journal::path_for(path));
  return summarise(plan, tally(plan, library.lookup()));
}

}  // namespace palestra
