#include "cli/command.hpp"
#include "cli/printing/exports.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/tables.hpp"
#include "run/output.hpp"

namespace palestra {
namespace {

int show(Context& context, const Arguments& arguments) {
  if (arguments.has("csv") && arguments.has("json")) {
    throw InputError({}, "--csv and --json do not go together", "choose one");
  }
  Value table = "standings";
  if (arguments.has("table")) {
    if (!arguments.has("csv")) throw InputError({}, "--table is for CSV", "add --csv");
    table = Setting::choice("--table", "", {"standings", "matches", "cross"}, "")
                .accept(arguments.text("table"), {});
  }
  const Summary summary = read_summary(context.worlds, arguments.operands[0], print_notice);
  if (arguments.has("csv")) {
    print_csv(summary, std::get<std::string>(table));
  } else if (arguments.has("json")) {
    print_json(summary);
  } else {
    print_summary(summary, true);
  }
  return kDone;
}

}  // namespace

Command show_command() {
  return {"show",
          "prints standings and the cross table, also of a run that is going or was killed",
          "OUT.h5 [--csv [--table NAME] | --json]",
          "league.h5 --csv > standings.csv",
          1,
          1,
          {{"csv", "", "print a table as CSV"},
           {"table", "NAME", "which: standings (the default), matches or cross"},
           {"json", "", "print variants, standings and matches as JSON"}},
          show};
}

}  // namespace palestra
