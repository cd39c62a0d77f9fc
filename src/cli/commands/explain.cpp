#include "cli/command.hpp"
#include "cli/printing/explanation.hpp"
#include "cli/stored_round.hpp"

namespace palestra {
namespace {

int explain_match(Context& context, const Arguments& arguments) {
  Replay round = stored_round(context, arguments, "");
  const Explanation explanation = explain(round, !arguments.has("round"));
  arguments.has("json") ? print_explanation_json(explanation, round.row())
                        : print_explanation(explanation);
  return kDone;
}

}  // namespace

Command explain_command() {
  return {"explain",
          "plays a stored match again, and says why it went as it did",
          "OUT.h5 [--match M] [--round R] [--json]",
          "league.h5 --match hunter,leech",
          1,
          1,
          {match_option("needed if there are several"),
           {"round", "R", "only this round, from 1"},
           {"json", "", "print it as JSON"}},
          explain_match};
}

}  // namespace palestra
