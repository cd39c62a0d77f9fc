#include "cli/play.hpp"
#include "core/base/text.hpp"

namespace palestra {
namespace {

int fight(Context& context, const Arguments& arguments) {
  return play(context, arguments, {.species_files = arguments.operands});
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
      preset_option(),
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
