#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/printing/output.hpp"
#include "core/base/text.hpp"
#include "core/round/referee.hpp"
#include "core/tournament/match.hpp"
#include "job/darwinbots/file_kind.hpp"
#include "job/load_job.hpp"
#include "job/species_files.hpp"
#include "job/text_file.hpp"

namespace palestra {
namespace {

Texts cells_of(const Arguments& arguments) {
  Texts cells;
  for (const std::string& list : arguments.all("cells")) {
    for (std::size_t start = 0; start < list.size();) {
      const std::size_t end = std::min(list.find(',', start), list.size());
      std::string cell = list.substr(start, end - start);
      std::erase(cell, ' ');
      if (!cell.empty()) cells.push_back(cell);
      start = end + 1;
    }
  }
  return cells;
}

std::string field_text(const ProbeField& field) {
  if (const auto* text = std::get_if<std::string>(&field)) return csv_text(*text);
  if (const auto* whole = std::get_if<std::int64_t>(&field)) return std::to_string(*whole);
  // A world's single-precision numbers are printed without the noise of widening them.
  const double real = std::get<double>(field);
  const auto single = static_cast<float>(real);
  return single == real ? fmt::format("{}", single) : number_text(real);
}

int probe(Context& context, const Arguments& arguments) {
  const std::int64_t cycles = arguments.integer("cycles", 1, 2147483647);
  JobRequest request{"", arguments.operands, arguments.all("set")};
  darwinbots::files::refuse_original_file(arguments.operands[0]);
  if (arguments.operands.size() == 1 && is_job(read_source(arguments.operands[0], {}))) {
    request.job_file = arguments.operands[0];
  }
  if (arguments.has("preset"))
    request.overrides.push_back("world.preset=" + arguments.text("preset"));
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
  const Texts cells = cells_of(arguments);
  std::string text = "cycle";
  for (const std::string& heading : plan.type().probe_columns(cells))
    text += "," + csv_text(heading);
  fmt::print("{}\n", text);

  Referee referee(plan.type(), setup);
  while (!referee.finished()) {
    referee.step();
    for (const ProbeRow& row : referee.world().probe(cells)) {
      text = std::to_string(referee.cycle());
      for (const ProbeField& field : row) text += "," + field_text(field);
      fmt::print("{}\n", text);
    }
  }
  if (!referee.result().note.empty()) print_notice("stopped, as " + referee.result().note);
  return kDone;
}

}  // namespace

Command probe_command() {
  return {"probe",
          "runs one world with no contest, and prints CSV after each cycle",
          "JOB.toml|SPECIES... --cycles N [OPTION...]",
          "test.toml --cycles 20 --cells .nrg,.eye5,50",
          1,
          kAnyNumber,
          {{"cycles", "N", "how many to run"},
           {"cells", "LIST", "memory cells to add as columns, by name or number", true},
           {"preset", "NAME", "a set of settings, such as f1"},
           set_option()},
          probe};
}

}  // namespace palestra
