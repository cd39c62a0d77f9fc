#include "cli/play.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "cli/printing/dry_run.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/progress_bar.hpp"
#include "cli/printing/tables.hpp"
#include "cli/time_limit.hpp"
#include "run/run.hpp"

namespace palestra {
namespace {

constexpr int kMostThreads = 4096;

void report_loading(const LoadedJob& loaded) {
  print_diagnostics(loaded.skipped, "skipped");
  print_diagnostics(loaded.notices, "notice");
  if (loaded.warnings.empty()) return;
  std::set<std::string> files;
  for (const Diagnostic& warning : loaded.warnings) files.insert(warning.where.file);
  print_notice(fmt::format("{} in {}; `palestra check` lists them",
                           counted(std::ssize(loaded.warnings), "warning"),
                           counted(std::ssize(files), "species file")));
}

class TextObserver final : public RunObserver {
 public:
  void notice(const std::string& message) override {
    bar_.clear();
    print_notice(message);
  }
  void playing(const Scheduler& scheduler, std::int64_t rounds_played) override {
    bar_.update(scheduler, rounds_played);
  }

 private:
  ProgressBar bar_;
};

RunOptions run_options(const Arguments& arguments) {
  RunOptions options;
  if (arguments.has("output") || !arguments.has("dry-run"))
    options.output.path = arguments.text("output");
  options.output.inputs = arguments.operands;
  options.output.reuse = arguments.all("reuse");
  options.output.fresh = arguments.has("fresh");
  if (arguments.has("threads"))
    options.threads = static_cast<int>(arguments.integer("threads", 1, kMostThreads));
  return options;
}

Stop stop_of(const Context& context, const Arguments& arguments) {
  if (arguments.has("time-limit")) {
    return {context.signal, context.start + parse_duration(arguments.text("time-limit")),
            "--time-limit"};
  }
  if (context.launch.seconds_left == 0) return {context.signal};
  return {context.signal, context.start + seconds_to_play(context.launch.seconds_left),
          "the end of the Slurm job's time"};
}

void print_failures(const RunOutcome& outcome) {
  for (const auto& [match, number, seed, cause] : outcome.failures) {
    Texts names;
    for (const int species : outcome.summary.results.matches[match].pairing.species)
      names.push_back(outcome.summary.species[species]);
    print_diagnostics({{{outcome.output},
                        fmt::format("round {} of match {} ({}), seed {}, failed: {}", number, match,
                                    join(names, " v "), seed, cause),
                        "it is not scored, and running again tries it again"}},
                      "error");
  }
}

void print_nothing_to_play(const std::string& output) {
  print_notice(output + " is complete already, so there is nothing to play");
}

int conclude(const Context& context, const RunOptions& options, const RunOutcome& outcome) {
  if (outcome.was_finished) print_nothing_to_play(outcome.output);
  print_summary(outcome.summary, false);
  if (outcome.was_finished) return kDone;
  std::fflush(stdout);
  const std::vector<int>& threads = outcome.threads;
  fmt::print(
      stderr, "palestra: played {}{} in {} on {} ({}); the results are in {}\n",
      counted(outcome.rounds_played, "round"),
      options.output.reuse.empty() ? "" : fmt::format(" and reused {}", outcome.rounds_reused),
      duration_text(wall_seconds() - context.start), counted(std::ssize(threads), "rank"),
      counted(std::accumulate(threads.begin(), threads.end(), 0), "thread"), outcome.output);
  print_failures(outcome);
  if (outcome.summary.results.complete) return outcome.failures.empty() ? kDone : kFailed;

  Texts words;
  for (const std::string& word : context.arguments) {
    if (word != "--fresh") words.push_back(shell_word(word));
  }
  fmt::print(stderr,
             "palestra: stopped early by {}. To go on, run again on any number of ranks:\n  {}\n",
             outcome.stopped_by, join(words, " "));
  return kStopped;
}

}  // namespace

std::vector<Option> play_options() {
  return {
      {"output,o", "OUT.h5", "the results file; running again goes on from what is there"},
      set_option(),
      {"threads", "N", "on each rank; by default all cores alone, and 1 under a launcher"},
      {"time-limit", "TIME", "stop cleanly after so many seconds, or 15m, 2h, 1:30:00"},
      {"reuse", "OLD.h5", "take rounds with unchanged inputs from earlier results", true},
      {"fresh", "", "start from nothing, and replace whatever the output holds"},
      {"dry-run", "", "say what would be played and what reused, and write nothing"},
      {"skip-bad", "", "play on without the species that do not load"},
  };
}

int play(Context& context, const Arguments& arguments, JobRequest request) {
  for (const std::string& assignment : arguments.all("set"))
    request.overrides.push_back(assignment);
  request.skip_bad = arguments.has("skip-bad");
  const RunOptions options = run_options(arguments);
  const Stop stop = stop_of(context, arguments);
  const LoadedJob loaded = load_job(context.worlds, request);
  report_loading(loaded);
  if (arguments.has("dry-run")) {
    TextObserver observer;
    const DryRun start = dry_run(context.worlds, loaded.plan, options.output, stop, observer);
    start.was_finished ? print_nothing_to_play(options.output.path)
                       : print_dry_run(loaded.plan, start);
    return kDone;
  }
  const RunOutcome outcome = [&] {
    TextObserver observer;
    return run(context.worlds, loaded.plan, options, context.ranks, stop, observer);
  }();
  return conclude(context, options, outcome);
}

}  // namespace palestra
