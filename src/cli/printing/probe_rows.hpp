#pragma once

#include <set>

#include "cli/command.hpp"
#include "core/round/referee.hpp"

namespace palestra {

// Prints a world's probe as CSV: the cells of --cells, for --species and --bots.
class ProbePrinter {
 public:
  static std::vector<Option> options();

  // Prints the headings. Throws InputError.
  ProbePrinter(const WorldType& type, const RoundSetup& setup, const Arguments& arguments);

  // The rows of the cycle just run.
  void print(const Referee& referee) const;

 private:
  Texts cells_;
  std::map<std::size_t, std::set<ProbeField>> wanted_;  // the values to keep, by column
};

}  // namespace palestra
