#include "cli/stored_round.hpp"

#include <limits>

#include "cli/printing/output.hpp"

namespace palestra {

Option match_option(const std::string& by_default) {
  return {"match", "M",
          "parts of its species' names, as in Wasp,Locust, or its number; " + by_default};
}

Replay stored_round(const Context& context, const Arguments& arguments,
                    const std::string& default_match) {
  const std::string& path = arguments.operands[0];
  const std::int64_t number =
      arguments.has("round")
          ? arguments.integer("round", 1, std::numeric_limits<std::int64_t>::max())
          : 1;
  ResultsFile file(path);
  const std::int64_t row =
      find_match(file, arguments.has("match") ? arguments.text("match") : default_match);
  Replay round(context.worlds, std::move(file), row, number);
  if (round.other_engine()) {
    print_diagnostics({{{path},
                        "its rounds were played under other rules (" + *round.other_engine() + ")",
                        "the digest will tell whether this one turns out the same"}},
                      "warning");
  }
  return round;
}

}  // namespace palestra
