#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/round/result.hpp"
#include "core/round/setup.hpp"

namespace palestra {

enum class Verdict : std::uint8_t {
  kUnfinished,
  kMargin,
  kWinCap,
  kSprt,
  kFixed,
  kSurvived,
  kUndecided,
  kError,
};
inline constexpr std::string_view kVerdictNames[] = {
    "unfinished", "margin", "win_cap", "sprt", "fixed", "survived", "undecided", "error"};

inline std::string_view name_of(Verdict verdict) {
  return kVerdictNames[static_cast<int>(verdict)];
}

// A match so far. Its sides are numbered as in its Pairing.
struct Score {
  std::vector<std::int64_t> wins;
  std::int64_t decided = 0;  // rounds that somebody won
  std::int64_t rounds = 0;   // all rounds, void ones too
  Verdict verdict = Verdict::kUnfinished;
  int winner = kNobody;
  // Where the first side is a Pairing::entrant: the sum of its rounds' grades, each from 0 to 1,
  // and whether it lost one by a foul.
  double grade = 0;
  bool fouled = false;

  bool finished() const { return verdict != Verdict::kUnfinished; }
  bool operator==(const Score&) const = default;
};

// More than sqrt(N) + N / 2 wins in N decided rounds, in integers.
constexpr bool beats_margin(std::int64_t wins, std::int64_t decided) {
  return 2 * wins > decided && (2 * wins - decided) * (2 * wins - decided) > 4 * decided;
}

// The lead at which Wald's test of 1/2 + margin against 1/2 - margin stops. Each win moves the
// log-likelihood ratio by the same step, so the test is a race to a fixed lead.
std::int64_t sprt_lead(double margin, double error);

// What ends a match.
struct MatchRule {
  enum class Kind : std::uint8_t { kMargin, kSprt, kFixed, kSurvival };

  MatchRule(const Settings& contest, Mode mode);

  // Folds the next round into an unfinished score. `side` won it, or is kNobody.
  void record(Score& score, int side, Ending ending) const;

  // No match ends in fewer rounds, errors aside.
  std::int64_t fewest_rounds() const;

  Kind kind = Kind::kMargin;
  std::int64_t min_rounds, max_rounds, win_cap;
  std::int64_t lead;  // for sprt
};

}  // namespace palestra
