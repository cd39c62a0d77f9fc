#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/round/books.hpp"
#include "run/replay.hpp"

namespace palestra {

// The books of some rounds of one match, added up. Species are numbered as in `species`.
struct Explanation {
  struct Entry {
    std::string name;
    Role role = Role::kContestant;
    std::int64_t wins = 0;
    // These four are counted from the world and not from its books, so the two check each other.
    std::int64_t founders = 0, final_population = 0;
    double start_energy = 0, end_energy = 0;
    Account account;

    std::int64_t deaths() const;
    // Amounts by item, all positive. Dealings with each other species are netted first.
    std::map<std::string_view, double> income() const { return amounts(1); }
    std::map<std::string_view, double> spending() const { return amounts(-1); }

   private:
    std::map<std::string_view, double> amounts(int sign) const;
  };

  Vocabulary words;
  bool is_contest = true;
  std::vector<Entry> species;  // contestants with most wins first, then bystanders, then plants
  std::int64_t rounds = 0;
  std::map<Ending, std::int64_t> endings;
  std::set<std::string> judged_by;  // what the caps that decided rounds went by: "energy"
  Texts story;                      // of a single round: its outcome and its turning points
};

// Plays the round that is selected again, or all those of its match, and checks their digests.
// Throws std::runtime_error.
Explanation explain(Replay& replay, bool whole_match);

// Two or three sentences that say what mattered most.
Texts sentences(const Explanation& explanation);

}  // namespace palestra
