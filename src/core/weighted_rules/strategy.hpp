#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/toml.hpp"
#include "core/weighted_rules/policy.hpp"
#include "core/weighted_rules/program.hpp"

namespace palestra::rules {

inline constexpr std::size_t kMostRules = 1000;  // for one decision

// A kind of decision that a world puts to its players.
struct Question {
  std::string name;  // "move"
  Texts features;    // of an option; a feature's number is its position here
  // If every option is forbidden, the best is taken all the same.
  bool compulsory = false;
  std::string default_base = "0";
};

// A player's answer to a Question, compiled.
struct Strategy {
  Strategy() = default;
  // The question must outlive the strategy.
  Strategy(const Question& asked, Policy answer);

  bool uses(int feature) const;

  const Question* question = nullptr;
  Policy policy;
  Program program;
};

// Reads a rule file: a strategy for each question. The first is written at the top level, the
// others in tables of their names. `other_keys` are top-level keys that the world reads itself.
// Throws InputError, with the faults of all the rules.
std::vector<Strategy> read_strategies(const TomlNode& file, std::span<const Question> questions,
                                      const Texts& other_keys, Diagnostics& warnings);

// A parsed species' fingerprint and summary.
std::uint64_t fingerprint(std::span<const Strategy> strategies);
std::string summary(std::span<const Strategy> strategies);

// Whether a line of the file sets that key. It works on files that do not parse, so that their
// faults are reported by the world that they were written for.
bool sets_key(const Source& source, std::string_view key);

}  // namespace palestra::rules
