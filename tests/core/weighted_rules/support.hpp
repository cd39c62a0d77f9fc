#pragma once

// Shared by the tests of weighted rules and of the worlds that use them.

#include <string>

#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "support/file_text.hpp"
#include "support/refusal.hpp"

namespace palestra::rules_support {

// One of the species in jobs/<world>/species, with `preamble` put before its text.
inline SpeciesEntry example(const std::string& world, const std::string& name,
                            const std::string& preamble = "") {
  const std::string file = "/jobs/" + world + "/species/" + name + ".toml";
  return {name + preamble, {file, preamble + file_text(PALESTRA_SOURCE_DIR + file)}};
}

inline SpeciesEntry renamed(SpeciesEntry entry, const std::string& name) {
  entry.name = name;
  return entry;
}

// Rounds won by the last two species of a spec, which keep their places throughout.
struct Tally {
  int first = 0, second = 0;

  int decided() const { return first + second; }
  // Within 3.3 standard errors of a half, as a fair game is 999 times in 1,000.
  bool even() const { return (first - second) * (first - second) <= 3.3 * 3.3 * decided(); }
  // By the margin rule.
  bool first_wins() const {
    return first > second && (first - second) * (first - second) > 4 * decided();
  }
};

inline Tally play_rounds(const WorldType& type, const RoundSpec& spec, int rounds) {
  RoundSetup setup = set_up(type, spec);
  const int last = static_cast<int>(setup.species.size()) - 1;
  Tally tally;
  for (int round = 0; round < rounds; ++round) {
    setup.seed = round;
    const int winner = play_round(type, setup).winner;
    tally.first += winner == last - 1;
    tally.second += winner == last;
  }
  return tally;
}

}  // namespace palestra::rules_support
