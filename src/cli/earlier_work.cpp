#include "cli/earlier_work.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "job/job_text.hpp"
#include "job/load_job.hpp"

namespace palestra {
namespace {

constexpr const char* kOrStartAfresh = "choose another output, or replace this one with --fresh";

ResultsFile open_output(const std::string& output) {
  try {
    return ResultsFile(output);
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

}  // namespace

void require_engine(const std::string& path, const std::string& stored, std::uint64_t own,
                    const std::string& remedy) {
  if (stored == hex_text(own)) return;
  throw InputError({path},
                   "its rounds were played under the engine signature " + stored +
                       ", and this program's is " + hex_text(own),
                   remedy);
}

void EarlierWork::require_same_job(const std::string& path, const std::string& job,
                                   const std::string& engine_signature) const {
  constexpr std::size_t kMostNamed = 5;
  Texts differences;
  try {
    if (job != job_.job) differences = job_differences(plan_from_text(worlds_, job, path), plan_);
  } catch (const InputError& error) {
    differences = {"this program cannot load it: " + error.faults()[0].message};
  }
  if (differences.size() > kMostNamed) {
    differences[kMostNamed] = "and " + std::to_string(differences.size() - kMostNamed) + " more";
    differences.resize(kMostNamed + 1);
  }
  if (!differences.empty()) {
    throw InputError({path}, "it holds a different job (" + join(differences, ", ") + ")",
                     std::string(kOrStartAfresh) + "; --reuse keeps the rounds that still apply");
  }
  require_engine(path, engine_signature, job_.engine_signature, kOrStartAfresh);
}

bool EarlierWork::resume(const std::string& output) {
  library_.read_journal(output);
  if (const std::optional<Journal>& journal = library_.journal()) {
    require_same_job(Journal::path_for(output), journal->job().job,
                     hex_text(journal->job().engine_signature));
    job_.replaces_output = journal->job().replaces_output;
  }
  if (job_.replaces_output || !posix::exists(output)) return false;
  ResultsFile file = open_output(output);
  require_same_job(output, file.job(), file.engine_signature());
  if (file.complete() && file.job() == job_.job && !library_.journal() &&
      !has_errors(file.summary())) {
    return true;
  }
  library_.add_file(std::move(file), true);
  return false;
}

void EarlierWork::start_afresh(const std::string& output) {
  try {
    library_.read_journal(output);
    if (library_.journal() && library_.journal()->job() == job_) return;
  } catch (const InputError&) {
    // Whatever it is, --fresh replaces it.
  }
  library_ = {};
}

void EarlierWork::reuse(const std::string& path) {
  const char* remedy = "leave --reuse out";
  if (const std::optional<JobRecord> job = library_.add_journal(path)) {
    require_engine(Journal::path_for(path), hex_text(job->engine_signature), job_.engine_signature,
                   remedy);
    if (job->replaces_output || !posix::exists(path)) return;
  }
  ResultsFile file(path);
  require_engine(path, file.engine_signature(), job_.engine_signature, remedy);
  library_.add_file(std::move(file), false);
}

}  // namespace palestra
