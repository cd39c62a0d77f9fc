#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/probe_rows.hpp"
#include "core/base/text.hpp"
#include "core/round/referee.hpp"
#include "core/tournament/match.hpp"
#include "job/darwinbots/file_kind.hpp"
#include "job/load_job.hpp"
#include "job/species_files.hpp"
#include "job/text_file.hpp"

namespace palestra {
namespace {

int probe(Context& context, const Arguments& arguments) {
  const std::int64_t cycles = arguments.integer("cycles", 1, INT32_MAX);
  JobRequest request{"", arguments.operands, arguments.all("set")};
  darwinbots::files::refuse_original_file(arguments.operands[0]);
  if (arguments.operands.size() == 1 && is_job(read_source(arguments.operands[0], {}))) {
    request.job_file = arguments.operands[0];
  }
  for (const std::string& more : shorthand_overrides(arguments)) request.overrides.push_back(more);
  request.one_world = true;
  request.overrides.insert(
      request.overrides.end(),
      {"tournament.format=contest", "contest.trace_every=0", "contest.restart_on_extinction=false",
       fmt::format("contest.cycles={}", cycles)});
  const Plan plan = load_job(context.worlds, request).plan;

  // The seed is that of the job's first round; the species are seeded in the order listed.
  RoundTicket ticket = Match(plan, 0, 0, {plan.contestants()}).ticket(1);
  ticket.contestants = plan.contestants();
  RoundSetup setup = plan.round_setup(ticket);
  setup.probed = true;
  const ProbePrinter printer(plan, setup, arguments);
  Referee referee(plan.type(), setup);
  while (!referee.finished()) {
    referee.step();
    printer.print(referee);
  }
  if (!referee.result().note.empty()) print_notice("stopped, as " + referee.result().note);
  return kDone;
}

}  // namespace

Command probe_command() {
  std::vector<Option> options = ProbePrinter::options();
  options.insert(options.begin(), {"cycles", "N", "how many to run"});
  options.insert(options.end(),
                 {{"preset", "NAME", "a set of settings, such as f1"}, set_option()});
  return {"probe",
          "runs one world with no contest, and prints CSV after each cycle",
          "JOB.toml|SPECIES... --cycles N [OPTION...]",
          "test.toml --cycles 20 --cells .nrg,.eye5,50",
          1,
          kAnyNumber,
          options,
          probe};
}

}  // namespace palestra
