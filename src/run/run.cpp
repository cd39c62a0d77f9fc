#include "run/run.hpp"

#include "core/round/signature.hpp"
#include "job/job_text.hpp"
#include "job/load_job.hpp"
#include "mpi/background.hpp"
#include "mpi/master.hpp"
#include "run/best_file.hpp"
#include "run/checkpoint_folder.hpp"

namespace palestra {
namespace {

constexpr std::size_t kMostFailuresTold = 20;

JobRecord record_of(const Plan& plan, const OutputOptions& options) {
  return {engine_signature(plan.type()), options.fresh, job_text(plan)};
}

Output::Hooks output_hooks(const Stop& stop, RunObserver& observer) {
  return {[&](const std::string& message) { observer.notice(message); }, [&] { stop.check(); }};
}

// A cycle may be too slow to be saved at the stop, so a short run gets some checkpoints before it.
CheckpointPeriod checkpoint_period(const RunOptions& options, const Stop& stop) {
  if (options.checkpoint_seconds) return {*options.checkpoint_seconds, *options.checkpoint_seconds};
  const CheckpointPeriod usual;
  const double third = std::max((stop.deadline - wall_seconds()) / 3, 1.0);
  return {std::min(usual.shortest, third), std::min(usual.longest, third)};
}

// Returns what ended play early, if anything did.
std::string play_rounds(const Plan& plan, Output& output, CheckpointStore& checkpoints,
                        BestFile& best, Ranks& ranks, const Stop& stop, RunObserver& observer) {
  RoundLibrary& library = output.library();
  std::function<void()> tell_progress;
  Master::Hooks hooks;
  hooks.keep = [&](const PlayedRound& round) { library.add(round); };
  hooks.secure = [&] { output.save(); };
  hooks.notice = [&](const std::string& message) { observer.notice(message); };
  hooks.stop_reason = [&] {
    tell_progress();
    return stop.reason();
  };
  Master master(ranks, wall_seconds, plan, library.lookup(), checkpoints, hooks);
  ProgressMeter meter(master.scheduler());
  tell_progress = [&, start = wall_seconds()] {
    best.update(master.scheduler().evolution());
    if (!observer.wants_progress()) return;
    Progress progress =
        meter.measure(wall_seconds() - start, library.count_played(), master.long_rounds());
    progress.matches_are_rounds = plan.format() == "evolve" || plan.format() == "rating";
    observer.progress(progress);
  };
  std::string stopped_by = master.run();
  observer.play_ended();
  return stopped_by;
}

std::vector<FailedRound> find_failures(const Plan& plan, const Results& results,
                                       ResultsFile& file) {
  std::vector<FailedRound> failures;
  for (std::int64_t row = 0; row < std::ssize(results.matches); ++row) {
    const auto& [variant, replicate, stage, pairing, score] = results.matches[row];
    if (score.verdict != Verdict::kError || failures.size() == kMostFailuresTold) continue;
    failures.push_back({row, score.rounds,
                        Match(plan, variant, replicate, pairing).ticket(score.rounds).seed,
                        file.locate(row, score.rounds).round.result.note});
  }
  return failures;
}

}  // namespace

RunOutcome run(const Worlds& worlds, const Plan& plan, const RunOptions& options, MpiRanks& ranks,
               const Stop& stop, RunObserver& observer) {
  const JobRecord job = record_of(plan, options.output);
  const Output::Hooks hooks = output_hooks(stop, observer);
  Output output(worlds, plan, job, options.output, hooks);
  BestFile best(options.best_file, plan, output.path(), hooks.notice);
  RunOutcome outcome{output.path()};
  if (output.is_finished()) {
    outcome.summary = ResultsFile(output.path()).summary();
    best.update(outcome.summary.results.evolution);
    outcome.was_finished = true;
    return outcome;
  }

  // Rank 0 plays what the text says, as the others do and as any later replay will.
  ranks.send_job({job.job, options.threads, checkpoint_period(options, stop)});
  const auto played = in_background(
      [worlds, text = job.job] {
        return std::make_shared<const Plan>(plan_from_text(worlds, text, "the resolved job"));
      },
      hooks.check_stop);
  ranks.start(played, job.signature, {hooks.notice, hooks.check_stop});
  stop.check();

  output.begin_writing();
  RoundLibrary& library = output.library();
  CheckpointFolder checkpoints(output.path(), *played, output.lease(), hooks.notice);
  if (output.starts_afresh()) checkpoints.remove_all();
  for (const std::string& other : options.output.reuse) checkpoints.borrow_from(other);
  try {
    outcome.stopped_by = play_rounds(*played, output, checkpoints, best, ranks, stop, observer);
    outcome.summary = summarise(*played, tally(*played, library.lookup()));
    output.publish(*played, outcome.summary);
    best.update(outcome.summary.results.evolution);
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string(error.what()) +
                             "; the journalled rounds are kept, so mend this and run again");
  }
  ResultsFile file(output.path());
  file.add_round_facts(outcome.summary);
  outcome.failures = find_failures(*played, outcome.summary.results, file);
  outcome.rounds_played = library.count_played();
  outcome.rounds_reused = library.count_reused();
  outcome.rounds_saved = checkpoints.rounds_saved();
  if (outcome.summary.results.complete && outcome.failures.empty()) checkpoints.remove_unfinished();
  outcome.threads = ranks.threads();
  return outcome;
}

Output read_output(const Worlds& worlds, const Plan& plan, OutputOptions options, const Stop& stop,
                   RunObserver& observer) {
  options.dry = true;
  return {worlds, plan, record_of(plan, options), options, output_hooks(stop, observer)};
}

DryRun dry_run(const Worlds& worlds, const Plan& plan, OutputOptions options, const Stop& stop,
               RunObserver& observer) {
  Output output = read_output(worlds, plan, std::move(options), stop, observer);
  if (output.is_finished()) return {true};
  Results known = tally(plan, output.library().lookup());
  return {false, std::move(known), output.library().count_reused()};
}

}  // namespace palestra
