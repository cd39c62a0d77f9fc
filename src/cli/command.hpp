#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/printing/reporter.hpp"
#include "core/round/world_type.hpp"
#include "mpi/launch.hpp"
#include "mpi/mpi_ranks.hpp"

namespace palestra {

// What a command runs in, on rank 0.
struct Context {
  const Texts& arguments;  // the whole command line
  const Worlds& worlds;
  const Launch& launch;
  MpiRanks& ranks;
  const std::atomic<int>& signal;  // the number of one that asked for a stop, or 0
  double start = wall_seconds();
};

struct Option {
  std::string long_name() const { return name.substr(0, name.find(',')); }

  std::string name;   // "output,o"
  std::string value;  // its name in the help; empty for a switch
  std::string help;
  bool repeatable = false;
  bool several = false;  // it takes all the words up to the next option
};

// The number that was given to an option, or in its list. Throws InputError.
std::int64_t parse_integer(const std::string& option, const std::string& digits, std::int64_t low,
                           std::int64_t high);

// A parsed command line. What is missing or malformed is thrown as InputError.
struct Arguments {
  bool has(const std::string& name) const { return options.contains(name); }
  Texts all(const std::string& name) const { return has(name) ? options.at(name) : Texts{}; }
  const std::string& text(const std::string& name) const;
  std::int64_t integer(const std::string& name, std::int64_t low, std::int64_t high) const {
    return parse_integer(name, text(name), low, high);
  }

  Texts operands;
  std::map<std::string, Texts> options;
};

struct Command {
  std::string name, summary;
  std::string usage, example;  // after "palestra NAME"
  std::size_t fewest_operands, most_operands;
  std::vector<Option> options;
  int (*run)(Context&, const Arguments&);
  // It uses every rank, and takes a signal for a stop. Any other command is run by each copy alone.
  bool plays = false;
};

inline constexpr std::size_t kAnyNumber = -1;

// Nothing if the help was asked for, which it has then printed.
std::optional<Arguments> parse_arguments(const Command& command, const Texts& words);

// One for each file in commands/, in order of name.
std::vector<Command> all_commands();

// The option --set, which several commands have.
Option set_option();

// The options --preset, --format and --seed are short for keys of a job. These are the assignments
// that the ones given stand for.
Texts shorthand_overrides(const Arguments& arguments);

// The worlds that the operands name, or all if there are none.
Worlds worlds_named(const Worlds& worlds, const Texts& names);

}  // namespace palestra
