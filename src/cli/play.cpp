#include "cli/play.hpp"

#include <fmt/format.h>

#include <set>
#include <system_error>

#include "cli/printing/dry_run.hpp"
#include "cli/printing/estimate.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/tables.hpp"
#include "cli/time_limit.hpp"
#include "mpi/background.hpp"
#include "run/run.hpp"

namespace palestra {
namespace {

constexpr int kMostThreads = 4096;

void report_loading(const LoadedJob& loaded, Reporter& reporter) {
  reporter.tell(loaded.skipped, "skipped");
  reporter.tell(loaded.notices, "notice");
  if (loaded.warnings.empty()) return;
  std::set<std::string> files;
  for (const Diagnostic& warning : loaded.warnings) files.insert(warning.where.file);
  reporter.notice(fmt::format("{} in {}; `palestra check` lists them",
                              counted(std::ssize(loaded.warnings), "warning"),
                              counted(std::ssize(files), "species file")));
}

std::unique_ptr<Reporter> reporter_of(const Arguments& arguments) {
  const Setting row = Setting::choice("--progress", "text", {"text", "json"}, "");
  const bool json =
      arguments.has("progress") && row.accept(arguments.text("progress"), {}) == Value("json");
  return json ? make_json_reporter() : make_text_reporter();
}

RunOptions run_options(const Arguments& arguments) {
  RunOptions options;
  if (arguments.has("output") || writes_results(arguments))
    options.output.path = arguments.text("output");
  options.output.inputs = arguments.operands;
  options.output.reuse = arguments.all("reuse");
  options.output.fresh = arguments.has("fresh");
  if (arguments.has("threads"))
    options.threads = static_cast<int>(arguments.integer("threads", 1, kMostThreads));
  if (arguments.has("checkpoint-every"))
    options.checkpoint_seconds =
        parse_duration("checkpoint-every", arguments.text("checkpoint-every"));
  return options;
}

Stop stop_of(const Context& context, const Arguments& arguments) {
  if (arguments.has("time-limit")) {
    return {context.signal,
            context.start + parse_duration("time-limit", arguments.text("time-limit")),
            "--time-limit"};
  }
  if (!context.launch.seconds_left) return {context.signal};
  const double left = *context.launch.seconds_left;
  return {context.signal, context.start + seconds_to_play(std::max(left, 0.0)),
          left > 0 ? "the near end of the Slurm job (SLURM_JOB_END_TIME)"
                   : "a SLURM_JOB_END_TIME that is in the past"};
}

void report_failures(const RunOutcome& outcome, Reporter& reporter) {
  for (const auto& [match, number, seed, cause] : outcome.failures) {
    Texts names;
    for (const int species : outcome.summary.results.matches[match].pairing.species)
      names.push_back(outcome.summary.species[species]);
    reporter.tell({{{outcome.output},
                    fmt::format("round {} of match {} ({}), seed {}, failed: {}", number, match,
                                join(names, " v "), seed, cause),
                    "it is not scored, and running again tries it again"}},
                  "error");
  }
}

std::string nothing_to_play(const std::string& output) {
  return output + " is complete already, so there is nothing to play";
}

// The results are in the file, so it is no failure if the reader of the log has gone.
void print_results(const Summary& summary, const PrintResults& print) {
  try {
    print ? print(summary) : print_summary(summary, false);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::broken_pipe) throw;
  }
  if (std::fflush(stdout) != 0 && errno != EPIPE)
    throw std::runtime_error("cannot write to standard output");
}

// Without --fresh, which would throw away what this run has done.
std::string command_to_go_on(const Texts& arguments) {
  Texts words;
  for (const std::string& word : arguments) {
    if (word != "--fresh") words.push_back(shell_word(word));
  }
  return join(words, " ");
}

int load_and_run(Context& context, const Arguments& arguments, const JobRequest& request,
                 const PrintResults& print, Reporter& reporter) {
  RunOptions options = run_options(arguments);
  const Stop stop = stop_of(context, arguments);
  const LoadedJob loaded = in_background(
      [worlds = context.worlds, request, output = options.output] {
        LoadedJob job = load_job(worlds, request);
        job.plan = spelt_as_stored(worlds, std::move(job.plan), output);
        return job;
      },
      [&] { stop.check(); });
  options.best_file = loaded.best_file;
  report_loading(loaded, reporter);
  if (arguments.has("estimate")) {
    if (options.threads == 0) options.threads = context.launch.default_threads;
    const CostEstimate cost = estimate(context.worlds, loaded.plan, options, stop, reporter);
    print_estimate(cost);
    reporter.estimated(cost);
    return kDone;
  }
  if (arguments.has("dry-run")) {
    const DryRun start = dry_run(context.worlds, loaded.plan, options.output, stop, reporter);
    start.was_finished ? reporter.notice(nothing_to_play(options.output.path))
                       : print_dry_run(loaded.plan, start);
    return kDone;
  }
  const RunOutcome outcome =
      run(context.worlds, loaded.plan, options, context.ranks, stop, reporter);
  if (outcome.was_finished) reporter.notice(nothing_to_play(outcome.output));
  print_results(outcome.summary, print);
  report_failures(outcome, reporter);
  const ExitStatus status = !outcome.summary.results.complete ? kStopped
                            : outcome.failures.empty()        ? kDone
                                                              : kFailed;
  reporter.conclude({outcome, status, wall_seconds() - context.start, !options.output.reuse.empty(),
                     command_to_go_on(context.arguments)});
  return status;
}

}  // namespace

bool writes_results(const Arguments& arguments) {
  return !arguments.has("dry-run") && !arguments.has("estimate");
}

std::vector<Option> play_options() {
  return {
      {"output,o", "OUT.h5", "the results file; running again goes on from what is there"},
      set_option(),
      {"threads", "N", "on each rank; by default all cores alone, and 1 under a launcher"},
      {"time-limit", "TIME", "stop cleanly after so many seconds, or 15m, 2h, 1:30:00"},
      {"checkpoint-every", "TIME", "how often rounds in play are saved; by default each minute"},
      {"progress", "STYLE", "text (the default), or json for JSON lines on standard error"},
      {"reuse", "OLD.h5", "take rounds with unchanged inputs from earlier results", true},
      {"fresh", "", "start from nothing, and replace whatever the output holds"},
      {"dry-run", "", "say what would be played and what reused, and write nothing"},
      {"estimate", "",
       "play a pilot of under 30 s, say what the run would cost, and write nothing"},
      {"skip-bad", "", "play on without the species that do not load"},
  };
}

Option preset_option() {
  return {"preset", "NAME", "a set of settings, such as f1 or none; bots get modern by default"};
}

int play(Context& context, const Arguments& arguments, JobRequest request,
         const PrintResults& print) {
  for (const Texts& more : {shorthand_overrides(arguments), arguments.all("set")}) {
    request.overrides.insert(request.overrides.end(), more.begin(), more.end());
  }
  request.usual_preset = true;
  request.skip_bad = arguments.has("skip-bad");
  const std::unique_ptr<Reporter> reporter = reporter_of(arguments);
  return reporter->guard(
      [&] { return load_and_run(context, arguments, request, print, *reporter); });
}

}  // namespace palestra
