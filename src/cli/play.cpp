#include "cli/play.hpp"

#include <fmt/format.h>

#include <limits>
#include <numeric>
#include <set>

#include "cli/earlier_work.hpp"
#include "cli/printing/dry_run.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/progress_bar.hpp"
#include "cli/printing/tables.hpp"
#include "cli/time_limit.hpp"
#include "core/base/text.hpp"
#include "core/round/signature.hpp"
#include "job/job_text.hpp"
#include "job/species_files.hpp"
#include "mpi/master.hpp"
#include "store/publish.hpp"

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

// One run of a plan towards an output.
class Run {
 public:
  Run(Context& context, const Arguments& arguments, const Plan& plan)
      : context_(context),
        arguments_(arguments),
        plan_(plan),
        job_{engine_signature(plan.type()).number, arguments.has("fresh"), job_text(plan)} {
    if (arguments.has("threads")) {
      threads_ = static_cast<int>(arguments.integer("threads", 1, kMostThreads));
    }
    if (arguments.has("time-limit")) {
      seconds_ = parse_duration(arguments.text("time-limit"));
    } else if (context.launch.seconds_left > 0) {
      seconds_ = seconds_to_play(context.launch.seconds_left);
    }
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { context_.ranks.halt(); }

  int dry_run() {
    if (!gather_earlier_work(arguments_.has("output") ? output_path() : "")) {
      print_dry_run(plan_, library_);
    }
    return kDone;
  }

  int run() {
    const std::string output = output_path();
    const Lease lease(output, print_notice);
    if (gather_earlier_work(output)) {
      print_summary(ResultsFile(output).summary(), false);
      return kDone;
    }
    assemble_team();
    library_.begin_writing(output, job_);
    Summary summary;
    try {
      play_rounds(lease);
      summary = summarise(plan_, tally(plan_, library_.lookup()));
      publish(output, plan_, job_, summary, library_, lease);
    } catch (const InputError&) {
      throw;
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(std::string(error.what()) +
                               "; the journalled rounds are kept, so mend this and run again");
    }
    summary.fouls = ResultsFile(output).fouls();
    print_summary(summary, false);
    std::fflush(stdout);
    return conclude(output, summary.results);
  }

 private:
  // Publishing by rename would replace a link, so it is the link's target that is written.
  std::string output_path() const {
    std::string output = posix::follow_links(arguments_.text("output"));
    Texts inputs = arguments_.operands;
    for (const SpeciesEntry& entry : plan_.job().entries) inputs.push_back(entry.source.file);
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
    return output;
  }

  // True if there is nothing left to do.
  bool gather_earlier_work(const std::string& output) {
    EarlierWork earlier(context_.worlds, plan_, job_, library_);
    if (!output.empty() && arguments_.has("fresh")) {
      earlier.start_afresh(output);
    } else if (!output.empty() && earlier.resume(output)) {
      print_notice(output + " is complete already, so there is nothing to play");
      return true;
    }
    if (library_.journal() && library_.journal()->torn_bytes() > 0) {
      print_notice("the journal's end is torn; the rounds that were there will be played again");
    }
    library_.forget_errors();
    for (const std::string& path : arguments_.all("reuse"))
      earlier.reuse(posix::follow_links(path));
    return false;
  }

  void assemble_team() {
    const Launch& launch = context_.launch;
    const int threads = threads_ > 0 ? threads_ : launch.default_threads;
    if (launch.under_mpi && threads > launch.cores) {
      print_notice(fmt::format("each rank has {} on {}; mpirun needs --bind-to none for more",
                               counted(threads, "thread"), counted(launch.cores, "core")));
    }
    context_.ranks.assemble(plan_, {job_.job, threads_}, threads, job_.engine_signature);
  }

  void play_rounds(const Lease& lease) {
    ProgressBar bar;
    const auto save = [&] {
      if (library_.journal()->unflushed_bytes() > 0) lease.check();
      library_.flush();
    };
    const auto go_on = [&](const Scheduler& scheduler) {
      save();
      bar.update(scheduler, library_.count_played());
      return !context_.signalled && wall_seconds() - context_.start < seconds_;
    };
    const auto notice = [&](const std::string& message) {
      bar.clear();
      print_notice(message);
    };
    const auto keep = [&](const PlayedRound& round) { library_.add(round); };
    Master(context_.ranks, plan_, library_.lookup(), {keep, go_on, notice}).run();
    save();
  }

  // Returns how many there are.
  int report_errors(const std::string& output, const Results& results) const {
    constexpr int kMostTold = 20;
    int errors = 0;
    for (std::int64_t row = 0; row < std::ssize(results.matches); ++row) {
      const MatchResult& match = results.matches[row];
      if (match.score.verdict != Verdict::kError || ++errors > kMostTold) continue;
      const auto stored = ResultsFile(output).locate(row, match.score.rounds);
      const RoundTicket ticket =
          Match(plan_, match.variant, match.replicate, match.pairing).ticket(match.score.rounds);
      Texts names;
      for (const int species : match.pairing.species)
        names.push_back(plan_.species()[species].name);
      print_diagnostics(
          {{{output},
            fmt::format("round {} of match {} ({}), seed {}, failed: {}", match.score.rounds, row,
                        join(names, " v "), ticket.seed, stored.round.result.note),
            "it is not scored, and running again tries it again"}},
          "error");
    }
    return errors;
  }

  int conclude(const std::string& output, const Results& results) const {
    const std::vector<int>& threads = context_.ranks.threads();
    const std::string reused =
        arguments_.has("reuse") ? fmt::format(" and reused {}", library_.count_reused()) : "";
    fmt::print(stderr, "palestra: played {}{} in {} on {} ({}); the results are in {}\n",
               counted(library_.count_played(), "round"), reused,
               duration_text(wall_seconds() - context_.start), counted(std::ssize(threads), "rank"),
               counted(std::accumulate(threads.begin(), threads.end(), 0), "thread"), output);
    const int errors = report_errors(output, results);
    if (results.complete) return errors > 0 ? kFailed : kDone;

    Texts words;
    for (const std::string& word : context_.arguments) {
      if (word != "--fresh") words.push_back(shell_word(word));
    }
    fmt::print(stderr,
               "palestra: stopped early. To go on, run again on any number of ranks:\n  {}\n",
               join(words, " "));
    return kStopped;
  }

  Context& context_;
  const Arguments& arguments_;
  const Plan& plan_;
  JobRecord job_;
  RoundLibrary library_;
  int threads_ = 0;
  double seconds_ = std::numeric_limits<double>::infinity();
};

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
  const LoadedJob loaded = load_job(context.worlds, request);
  report_loading(loaded);
  Run run(context, arguments, loaded.plan);
  return arguments.has("dry-run") ? run.dry_run() : run.run();
}

}  // namespace palestra
