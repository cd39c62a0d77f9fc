#include "cli/program.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstdio>

#include "cli/command.hpp"
#include "cli/printing/output.hpp"
#include "core/base/text.hpp"
#include "job/load_job.hpp"
#include "mpi/signals.hpp"
#include "mpi/worker.hpp"
#include "run/stop.hpp"

namespace palestra {
namespace {

void print_overview(std::FILE* stream) {
  fmt::print(stream,
             "Palestra finds out which artificial-life species is better.\n\n"
             "Usage: palestra COMMAND ...\n\n");
  for (const Command& command : all_commands()) {
    fmt::print(stream, "  {:10}{}\n", command.name, command.summary);
  }
  fmt::print(
      stream,
      "\nExample:\n  mpirun palestra fight A.txt B.txt --preset f1 -o out.h5\n\n"
      "`palestra COMMAND --help` says more, and `palestra --version` gives the version.\n"
      "Exit status: 0 done, 2 bad input, 75 stopped early and resumable, 1 anything else.\n");
}

int dispatch(Context& context) {
  Texts words(context.arguments.begin() + 1, context.arguments.end());
  if (words.empty()) {
    print_overview(stderr);
    return kBadInput;
  }
  if (words[0] == "--version") {
    fmt::print("palestra {}\n", PALESTRA_VERSION);
    return kDone;
  }
  if (words[0] == "help" && words.size() > 1) words = {words[1], "--help"};
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_overview(stdout);
    return kDone;
  }
  Texts names;
  for (const Command& command : all_commands()) {
    names.push_back(command.name);
    if (command.name != words[0]) continue;
    const std::optional<Arguments> arguments =
        parse_arguments(command, {words.begin() + 1, words.end()});
    return arguments ? command.run(context, *arguments) : kDone;
  }
  throw InputError({}, "unknown command " + in_quotes(words[0]),
                   suggest(words[0], names, "`palestra --help` lists the commands"));
}

int lead(Context& context) {
  try {
    context.ranks.meet({print_notice, [&] { Stop{context.signal}.check(); }});
    const int status = dispatch(context);
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const InputError& error) {
    print_diagnostics(error.faults(), "error");
    return kBadInput;
  } catch (const Stopped& stop) {
    fmt::print(stderr, "palestra: stopped by {} before play began; nothing was written\n",
               stop.what());
    return kStopped;
  } catch (const std::exception& error) {
    print_diagnostics({{{}, error.what()}}, "error");
    return kFailed;
  }
}

}  // namespace

int run_program(const Texts& arguments, const Worlds& worlds) {
  const Launch launch = detect_launch();
  const bool plays = arguments.size() > 1 && (arguments[1] == "run" || arguments[1] == "fight");
  const std::atomic<int> no_signal = 0;
  const std::atomic<int>& signal = plays ? catch_stop_signals() : no_signal;
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file size limit is an error like a full disk

  Communicator communicator(launch.under_mpi);
  if (launch.srun_tasks > communicator.size() && plays) {
    if (launch.srun_task != 0) return kDone;
    print_diagnostics({{{},
                        fmt::format("srun started {} separate copies, each of which is rank 0",
                                    launch.srun_tasks),
                        "join them with `srun --mpi=pmix` (see `srun --mpi=list`), or use mpirun"}},
                      "error");
    return kBadInput;
  }
  // Only rank 0 has a status: a launcher kills all the ranks when the first one fails.
  if (communicator.rank() != 0) {
    const auto load = [worlds](const std::string& job) {
      return plan_from_text(worlds, job, "the job");
    };
    serve(communicator, launch, load, signal);
    return kDone;
  }
  MpiRanks ranks(communicator, launch);
  Context context{arguments, worlds, launch, ranks, signal};
  const int status = lead(context);
  ranks.dismiss(status);
  return status;
}

}  // namespace palestra
