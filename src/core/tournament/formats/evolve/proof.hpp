#pragma once

#include <cstdint>
#include <optional>
#include <span>

// What the rounds at the end of an `evolve` say of the start and the best.
namespace palestra {

// A gain is claimed only if luck alone would give one as large with at most this chance.
inline constexpr double kProofErrorRate = 0.025;
inline constexpr int kMostProofRounds = 100000;

// A share of rounds won, and its 95% interval.
struct Share {
  double value = 0, low = 0, high = 0;
};

// Wilson's interval, which holds also at none and at all.
Share share_won(double wins, double rounds);

// The start and the best each played a rival so many times, all on seeds of their own.
struct ProofRow {
  int species = 0;
  bool holdout = false;
  std::int64_t rounds = 0, start_wins = 0, best_wins = 0;

  Share start() const {
    return share_won(static_cast<double>(start_wins), static_cast<double>(rounds));
  }
  Share best() const {
    return share_won(static_cast<double>(best_wins), static_cast<double>(rounds));
  }
};

// The field's rows together, or the holdout's.
struct ProofTotal {
  int rivals = 0;
  // The intervals are for rivals like these. Where results are all or nothing for each rival, they
  // are as wide as if each had been played once.
  Share start, best;
  // The chance of so large a gain against these very rivals, were the best no different.
  double p_value = 1;

  bool better() const { return p_value <= kProofErrorRate; }
};

// Nothing if there is no such row.
std::optional<ProofTotal> proof_total(std::span<const ProofRow> rows, bool holdout);

}  // namespace palestra
