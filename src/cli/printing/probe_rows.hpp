#pragma once

#include <set>

#include "cli/command.hpp"
#include "core/round/referee.hpp"
#include "core/tournament/plan.hpp"

namespace palestra {

// Prints a world's probe as CSV: the cells of --cells, for --species and --bots.
class ProbePrinter {
 public:
  static std::vector<Option> options();

  // Prints the headings. Throws InputError.
  ProbePrinter(const Plan& plan, const RoundSetup& setup, const Arguments& arguments);

  // The rows of the cycle just run.
  void print(const Referee& referee) const;

 private:
  Texts cells_;                                         // as the world knows them
  std::map<std::size_t, std::set<ProbeField>> wanted_;  // the values to keep, by column
};

}  // namespace palestra
