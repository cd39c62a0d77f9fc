#include "core/tournament/formats/evolve/proof.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/tournament/standings/intervals.hpp"

namespace palestra {
namespace {

constexpr double kNormalDeviations = deviations(Stopping::kFixed);
constexpr double kNegligibleChance = 1e-18;

// Korn and Graubard's method: the spread between the rivals says how many independent rounds the
// results are worth, which is at least one for each rival and at most all.
Share pooled_share(const std::vector<ProofRow>& rows, std::int64_t ProofRow::*wins) {
  const auto rivals = static_cast<double>(rows.size());
  const auto rounds = static_cast<double>(rows[0].rounds);
  double won = 0, squares = 0;
  for (const ProofRow& row : rows) won += static_cast<double>(row.*wins);
  if (rows.size() == 1) return share_won(won, rounds);
  const double mean = won / (rivals * rounds);
  for (const ProofRow& row : rows) {
    const double gap = static_cast<double>(row.*wins) / rounds - mean;
    squares += gap * gap;
  }
  const double variance = std::max(squares / (rivals - 1) / rivals, kNegligibleChance);
  const double doubt = kNormalDeviations / student_deviations(std::ssize(rows) - 1);
  const double worth =
      std::clamp(mean * (1 - mean) / variance * doubt * doubt, rivals, rivals * rounds);
  return share_won(mean * worth, worth);
}

// The chances of the counts from `lowest` on.
struct Chances {
  std::int64_t lowest = 0;
  std::vector<double> of = {1};

  void trim() {
    const auto matters = [](double chance) { return chance > kNegligibleChance; };
    of.erase(std::find_if(of.rbegin(), of.rend(), matters).base(), of.end());
    const auto first = std::find_if(of.begin(), of.end(), matters);
    lowest += first - of.begin();
    of.erase(of.begin(), first);
  }
};

// Of the best's wins, if the wins against this rival had been dealt to the two at random.
Chances dealt_wins(const ProofRow& row) {
  const std::int64_t wins = row.start_wins + row.best_wins, middle = wins / 2;
  Chances chances{std::max<std::int64_t>(wins - row.rounds, 0)};
  const std::int64_t highest = wins - chances.lowest;
  chances.of.resize(highest - chances.lowest + 1);
  // The distribution is symmetric, and is worked out from its peak so that nothing overflows.
  double weight = 1;
  for (std::int64_t count = middle; count >= chances.lowest; --count) {
    chances.of[count - chances.lowest] = chances.of[highest - count] = weight;
    weight *= static_cast<double>(count * (row.rounds - wins + count)) /
              static_cast<double>((wins - count + 1) * (row.rounds - count + 1));
  }
  const double sum = std::accumulate(chances.of.begin(), chances.of.end(), 0.0);
  for (double& chance : chances.of) chance /= sum;
  chances.trim();
  return chances;
}

// Fisher's exact test, one-sided, with each rival as a stratum.
double chance_of_gain(const std::vector<ProofRow>& rows) {
  Chances total;
  std::int64_t observed = 0;
  for (const ProofRow& row : rows) {
    observed += row.best_wins;
    const Chances own = dealt_wins(row);
    Chances sum{total.lowest + own.lowest, std::vector<double>(total.of.size() + own.of.size())};
    for (std::size_t a = 0; a < total.of.size(); ++a) {
      for (std::size_t b = 0; b < own.of.size(); ++b) sum.of[a + b] += total.of[a] * own.of[b];
    }
    sum.trim();
    total = std::move(sum);
  }
  const auto first = std::clamp<std::int64_t>(observed - total.lowest, 0, std::ssize(total.of));
  return std::min(std::accumulate(total.of.begin() + first, total.of.end(), 0.0), 1.0);
}

}  // namespace

Share share_won(double wins, double rounds) {
  const double share = wins / rounds, pull = kNormalDeviations * kNormalDeviations / rounds;
  const double centre = share + pull / 2;
  const double reach = std::sqrt(pull * (share * (1 - share) + pull / 4));
  return {share, std::clamp((centre - reach) / (1 + pull), 0.0, share),
          std::clamp((centre + reach) / (1 + pull), share, 1.0)};
}

std::optional<ProofTotal> proof_total(std::span<const ProofRow> rows, bool holdout) {
  std::vector<ProofRow> group;
  std::copy_if(rows.begin(), rows.end(), std::back_inserter(group),
               [&](const ProofRow& row) { return row.holdout == holdout; });
  if (group.empty()) return std::nullopt;
  return ProofTotal{static_cast<int>(group.size()), pooled_share(group, &ProofRow::start_wins),
                    pooled_share(group, &ProofRow::best_wins), chance_of_gain(group)};
}

}  // namespace palestra
