#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "core/base/random.hpp"
#include "core/tournament/playing.hpp"
#include "core/tournament/standings/difference.hpp"
#include "core/tournament/standings/totals.hpp"

// How often our intervals hold the truth, under the real match rules and formats. The tests take
// a few cases, and bench/intervals takes many.
namespace palestra::coverage {

inline MatchRule rule_of(const Settings& contest) {
  return scripted::plan({1, 1}, {}, contest).variant(0).rule;
}

inline Stopping stopping_under(const MatchRule& rule) {
  return stopping_of(rule.kind == MatchRule::Kind::kFixed, rule.win_cap);
}

// Every score at which a duel can end, so that chances are exact sums.
class Duels {
 public:
  explicit Duels(const MatchRule& rule) {
    std::map<std::int64_t, double> open = {{0, 1}};  // the chances between equals, by rounds won
    for (std::int64_t rounds = 0; !open.empty(); ++rounds) {
      std::map<std::int64_t, double> next;
      for (const auto& [won, chance] : open) {
        for (const int side : {0, 1}) {
          Score score{{won, rounds - won}, rounds, rounds};
          rule.record(score, side, Ending::kExtinction);
          if (score.finished()) {
            WinCounts counts;
            counts.add({0, 1}, score.wins);
            ends_.push_back({score.wins, chance / 2, rate(2, counts, stopping_under(rule))[0],
                             tells_apart(score.wins, stopping_under(rule))});
          } else {
            next[score.wins[0]] += chance / 2;
          }
        }
      }
      open = std::move(next);
    }
  }

  // When the first wins a round with chance `p`.
  double covered(double p) const {
    const double truth = 200 * std::log10(p / (1 - p));
    return chance_of(
        p, [&](const End& end) { return end.rating.low <= truth && truth <= end.rating.high; });
  }
  double told_apart(double p) const {
    return chance_of(p, [](const End& end) { return end.told_apart; });
  }

  // Over chances from a half to 999 in 1,000.
  double least_covered() const {
    double least = 1;
    for (int step = 500; step < 1000; ++step) least = std::min(least, covered(step / 1000.0));
    return least;
  }

 private:
  struct End {
    std::vector<std::int64_t> wins;
    double chance;
    Rating rating;
    bool told_apart;
  };

  template <class Holds>
  double chance_of(double p, Holds holds) const {
    double sum = 0;
    for (const End& end : ends_) {
      if (!holds(end)) continue;
      sum += std::exp(std::log(end.chance) + static_cast<double>(end.wins[0]) * std::log(2 * p) +
                      static_cast<double>(end.wins[1]) * std::log(2 - 2 * p));
    }
    return sum;
  }

  std::vector<End> ends_;
};

// Of `tries` tournaments among species whose ratings are evenly spread over `span`, each of so many
// replicates pooled.
inline double of_league(const std::string& format, const Settings& contest, int entrants,
                        double span, int replicates, int tries) {
  std::vector<double> truth(entrants), strengths(entrants);
  double covered = 0;
  for (int i = 0; i < entrants; ++i) {
    truth[i] = span * (i / (entrants - 1.0) - 0.5);
    strengths[i] = std::pow(10, (truth[i] + span / 2) / 400);
  }
  for (int seed = 0; seed < tries; ++seed) {
    const Plan plan = scripted::plan(strengths, {{"format", format}, {"replicates", replicates}},
                                     contest, {{"cycles", 1}}, seed);
    const Results results = Played().play_in_turn(plan);
    const Stopping stopping = stopping_under(plan.variant(0).rule);
    for (const auto& [species, rating] : rate_matches(results.matches, stopping)) {
      covered += rating.low <= truth[species] && truth[species] <= rating.high;
    }
  }
  return covered / entrants / tries;
}

struct Verdicts {
  double covered, called;  // the true gain is in the interval; zero is not
};

// Two versions meet opponents against whom the first has these chances, and the second `gain` more.
inline Verdicts of_comparison(const MatchRule& rule, const std::vector<double>& chances,
                              double gain, int tries) {
  Random random(1);
  const auto play = [&](double chance) {
    Score score{{0, 0}};
    while (!score.finished()) rule.record(score, random.chance(chance) ? 0 : 1, Ending::kCap);
    return WonLost{score.wins[0], score.wins[1]};
  };
  double covered = 0, called = 0;
  for (int trial = 0; trial < tries; ++trial) {
    std::vector<BeforeAndAfter> scores;
    scores.reserve(chances.size());
    for (const double chance : chances) scores.push_back({play(chance), play(chance + gain)});
    const Estimate found = gain_in_share(scores, stopping_under(rule));
    covered += found.low <= gain && gain <= found.high;
    called += found.excludes_zero();
  }
  return {covered / tries, called / tries};
}

// Of the mean of so many amounts, each the sum of `terms` exponential ones: the fewer, the more
// skewed.
inline double of_mean(int replicates, int terms, int tries) {
  Random random(1);
  double covered = 0;
  for (int trial = 0; trial < tries; ++trial) {
    std::vector<double> amounts(replicates);
    for (double& amount : amounts) {
      for (int term = 0; term < terms; ++term) amount -= std::log(1 - random.uniform());
    }
    const Estimate mean = mean_amount(amounts);
    covered += mean.low <= terms && terms <= mean.high;
  }
  return covered / tries;
}

}  // namespace palestra::coverage
