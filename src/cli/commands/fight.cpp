#include "cli/play.hpp"
#include "core/base/text.hpp"

namespace palestra {
namespace {

int fight(Context& context, const Arguments& arguments) {
  JobRequest request{.species_files = arguments.operands};
  const auto pass_on = [&](const std::string& option, const std::string& key) {
    if (arguments.has(option)) request.overrides.push_back(key + "=" + arguments.text(option));
  };
  pass_on("preset", "world.preset");
  pass_on("format", "tournament.format");
  pass_on("seed", "seed");
  return play(context, arguments, request);
}

std::string format_help() {
  Texts names;
  for (const FormatType& format : built_in_formats()) names.push_back(format.name);
  names.front() += " (the default)";
  return join(names, ", ");
}

}  // namespace

Command fight_command() {
  std::vector<Option> options = {
      {"preset", "NAME", "a set of settings, such as f1 or none; bots get modern by default"},
      {"format", "NAME", format_help()},
      {"seed", "N", "of the whole tournament; 1 by default"},
  };
  for (Option& option : play_options()) options.push_back(std::move(option));
  return {"fight",
          "plays species files or folders against each other, with no job file",
          "SPECIES... -o OUT.h5 [OPTION...]",
          "A.txt B.txt --preset f1 -o out.h5",
          1,
          kAnyNumber,
          options,
          fight,
          true};
}

}  // namespace palestra
