#include "cli/play.hpp"

namespace palestra {
namespace {

int evolve(Context& context, const Arguments& arguments) {
  if (!arguments.has("against")) {
    throw InputError({}, "the field is empty", "give the rivals' files or folders after --against");
  }
  JobRequest request{
      .species_files = arguments.operands,
      .overrides = {"tournament.format=evolve", "tournament.rounds=" + arguments.text("rounds")},
      .holdout_files = arguments.all("holdout"),
      .donor_files = arguments.all("donors"),
      .best_file = arguments.text("best")};
  for (const std::string& rival : arguments.all("against")) request.species_files.push_back(rival);
  return play(context, arguments, request);
}

}  // namespace

Command evolve_command() {
  const auto files = [](const char* name, const char* help) {
    return Option{
        .name = name, .value = "SPECIES...", .help = help, .repeatable = true, .several = true};
  };
  std::vector<Option> options = {
      files("against", "the field: files or folders of the rivals to beat"),
      files("holdout", "rivals that only the proof meets"),
      files("donors", "species to take parts from, beside the field"),
      {"rounds", "N", "the budget of the search; the proof comes on top. Raise it to go on"},
      {"best", "FILE", "the species file that always holds the best so far"},
      preset_option(),
      {"seed", "N", "of the whole search; 1 by default"},
  };
  for (Option& option : play_options()) options.push_back(std::move(option));
  return {
      "evolve",
      "breeds a better species against a field, and proves what it found",
      "START --against FIELD... --rounds N --best FILE -o OUT.h5 [OPTION...]",
      "mine.txt --against rivals/ --preset aggressive --rounds 2000 --best better.txt -o out.h5",
      1,
      1,
      options,
      evolve,
      true};
}

}  // namespace palestra
