#include "cli/command.hpp"
#include "cli/output_style.hpp"
#include "cli/printing/exports.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/tables.hpp"
#include "run/output.hpp"

namespace palestra {
namespace {

int show(Context& context, const Arguments& arguments) {
  const Markup markup = markup_of(arguments);
  Value table = "standings";
  if (arguments.has("table")) {
    if (!arguments.has("csv")) throw InputError({}, "--table is for CSV", "add --csv");
    table = Setting::choice("--table", "", {"standings", "matches", "cross", "study", "sweep"}, "")
                .accept(arguments.text("table"), {});
  }
  const Summary summary = read_summary(context.worlds, arguments.operands[0], print_notice);
  if (arguments.has("csv")) {
    if (!arguments.has("table") && !summary.fates.empty() && summary.is_study()) table = "study";
    print_csv(summary, std::get<std::string>(table));
  } else if (arguments.has("json")) {
    print_json(summary);
  } else {
    print_summary(summary, true, markup);
  }
  return kDone;
}

}  // namespace

Command show_command() {
  std::vector<Option> options = {
      {"csv", "", "print a table as CSV"},
      {"table", "NAME", "which: standings (or, with no contest, study), matches, cross or sweep"},
      {"json", "", "print all the tables as JSON"}};
  for (Option& option : markup_options()) options.push_back(std::move(option));
  return {"show",
          "prints standings and the cross table, also of a run that is going or was killed",
          "OUT.h5 [--csv [--table NAME] | --json | --markdown | --bbcode]",
          "league.h5 --csv > standings.csv",
          1,
          1,
          options,
          show};
}

}  // namespace palestra
