#include "cli/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>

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

bool plays(const Texts& arguments) {
  return arguments.size() > 1 && std::ranges::any_of(all_commands(), [&](const Command& command) {
           return command.plays && command.name == arguments[1];
         });
}

int run_on_ranks(const Texts& arguments, const Worlds& worlds, const Launch& launch) {
  const std::atomic<int>& signal = catch_stop_signals();
  Communicator communicator(launch.needs_mpi());
  const Hello hello{launch.host, launch.folder, {arguments.begin() + 1, arguments.end()}};
  // Only rank 0 has a status: a launcher kills all the ranks when the first one fails.
  if (communicator.rank() != 0) {
    const auto load = [worlds](const std::string& job) {
      return plan_from_text(worlds, job, "the resolved job");
    };
    serve(communicator, launch, hello, load, signal);
    return kDone;
  }
  if (launch.copies > communicator.size() && launch.copy != 0) return kDone;

  MpiRanks ranks(communicator, launch);
  Context context{arguments, worlds, launch, ranks, signal};
  const int status = make_text_reporter()->guard([&] {
    require_joined(launch, communicator.size());
    ranks.meet(hello, {print_notice, [&] { Stop{signal}.check(); }});
    if (!communicator.allows_threads()) {
      throw std::runtime_error(
          "this MPI does not allow threads; use one that provides MPI_THREAD_FUNNELED");
    }
    return dispatch(context);
  });
  ranks.dismiss(status, status == kStopped);
  return status;
}

}  // namespace

int run_program(const Texts& arguments, const Worlds& worlds) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file size limit is an error like a full disk
  const Launch launch = detect_launch();
  if (plays(arguments)) {
    const int status = run_on_ranks(arguments, worlds, launch);
    // A thread may still be in a slow cycle, or loading species, and uses what exit() would
    // destroy.
    std::fflush(nullptr);
    std::_Exit(status);
  }
  Communicator alone(false);
  MpiRanks ranks(alone, launch);
  const std::atomic<int> no_signal = 0;
  Context context{arguments, worlds, launch, ranks, no_signal};
  return make_text_reporter()->guard([&] { return dispatch(context); });
}

}  // namespace palestra
