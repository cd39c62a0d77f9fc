#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/tournament/match.hpp"
#include "core/tournament/standings/ratings.hpp"

namespace palestra {

struct Evolution;

struct MatchResult {
  int variant = 0, replicate = 0, stage = 0;
  Pairing pairing;
  Score score;

  // The species that took the match, or kNobody.
  int winner() const { return score.winner == kNobody ? kNobody : pairing.species[score.winner]; }
  bool operator==(const MatchResult&) const = default;
};

// A contestant's line in the table of one variant and replicate.
struct Standing {
  int variant = 0, replicate = 0, species = 0, place = 0;
  Rating rating;
  std::int64_t matches_won = 0, matches_drawn = 0, matches_lost = 0;
  std::int64_t rounds_won = 0, rounds_lost = 0, rounds_void = 0;
  std::int64_t won_by_extinction = 0, won_by_cap = 0;
};

// The counts under their names in every file that we write.
inline constexpr std::pair<const char*, std::int64_t Standing::*> kStandingCounts[] = {
    {"matches_won", &Standing::matches_won},
    {"matches_drawn", &Standing::matches_drawn},
    {"matches_lost", &Standing::matches_lost},
    {"rounds_won", &Standing::rounds_won},
    {"rounds_lost", &Standing::rounds_lost},
    {"rounds_void", &Standing::rounds_void},
    {"won_by_extinction", &Standing::won_by_extinction},
    {"won_by_cap", &Standing::won_by_cap},
};

// A tournament as far as its finished rounds go.
struct Results {
  std::vector<MatchResult> matches;  // by variant, replicate and stage
  std::vector<Standing> standings;   // by variant, replicate and place
  bool complete = true;
  std::shared_ptr<const Evolution> evolution;  // of a format that breeds
};

// Folds every known round in its proper order. The results depend on which rounds are known and on
// nothing else, which is why ranks, kills and resumes leave no mark on them.
Results tally(const Plan& plan, const RoundLookup& known);

}  // namespace palestra
