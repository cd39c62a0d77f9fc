#include "core/tournament/standings/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/maths.hpp"
#include "core/base/random.hpp"

namespace palestra {
namespace {

using Vector = std::vector<double>;

constexpr double kEloPerUnit = 400 / 2.302585092994045684;  // strengths are in natural logs
constexpr double kPriorDeviation = 800 / kEloPerUnit;
constexpr double kPriorWeight = 1 / (kPriorDeviation * kPriorDeviation);
// Towards the mean, where results decide who meets. It is set by the hardest case in
// bench/intervals, a large Swiss among equals.
constexpr double kInwardDeviations = 3;
// Exact variances take one solution a player. A larger field's are sampled, to keep time linear.
constexpr int kMostExactPlayers = 1000, kVarianceSamples = 100;
constexpr int kMostSteps = 200;
constexpr double kLeastStep = 1e-6;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double mean_of(const Vector& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// A meeting in which some round was won. Players are numbered among those that have such a one.
struct Meeting {
  std::vector<int> players;
  const std::vector<std::int64_t>& wins;
  double rounds;

  // Each player's chance of a round.
  void find_shares(const Vector& strengths, Vector& shares) const {
    shares.clear();
    for (const int i : players) shares.push_back(maths::exp(strengths[i] - strengths[players[0]]));
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= total;
  }
};

// The log-posterior's slope and curvature at some strengths. The curvature is a weighted graph's
// Laplacian plus the prior, so it is sparse.
class Posterior {
 public:
  Posterior(const std::vector<Meeting>& meetings, const Vector& strengths)
      : slope(strengths.size()), diagonal_(strengths.size(), kPriorWeight) {
    for (std::size_t i = 0; i < slope.size(); ++i) slope[i] = -kPriorWeight * strengths[i];
    Vector shares;
    for (const Meeting& meeting : meetings) {
      const auto& [players, wins, rounds] = meeting;
      meeting.find_shares(strengths, shares);
      for (std::size_t a = 0; a < players.size(); ++a) {
        slope[players[a]] += static_cast<double>(wins[a]) - rounds * shares[a];
        for (std::size_t b = 0; b < a; ++b) {
          const double weight = rounds * shares[a] * shares[b];
          edges_.push_back({players[a], players[b], weight});
          diagonal_[players[a]] += weight;
          diagonal_[players[b]] += weight;
        }
      }
    }
  }

  // Divides by the curvature, by conjugate gradients scaled with its diagonal.
  Vector solve(Vector rest, double tolerance) const {
    const std::size_t n = rest.size();
    Vector x(n), direction(n), image(n);
    double size = 0, first_size = 0;
    for (std::size_t step = 0; step < 100 + 2 * n; ++step) {
      const double last_size = size;
      size = 0;
      for (std::size_t i = 0; i < n; ++i) size += rest[i] * rest[i] / diagonal_[i];
      if (step == 0) first_size = size;
      if (size <= tolerance * tolerance * first_size) break;
      const double keep = step == 0 ? 0 : size / last_size;
      for (std::size_t i = 0; i < n; ++i) {
        direction[i] = rest[i] / diagonal_[i] + keep * direction[i];
        image[i] = diagonal_[i] * direction[i];
      }
      for (const Edge& edge : edges_) {
        image[edge.a] -= edge.weight * direction[edge.b];
        image[edge.b] -= edge.weight * direction[edge.a];
      }
      const double length = size / dot(direction, image);
      for (std::size_t i = 0; i < n; ++i) {
        x[i] += length * direction[i];
        rest[i] -= length * image[i];
      }
    }
    return x;
  }

  // A rating is a strength less the field's mean. This is the part of its variance that is doubt
  // about the other players, and would be gone if their strengths were known.
  Vector field_variances() const {
    const int n = static_cast<int>(slope.size());
    if (n > kMostExactPlayers) return sampled_field_variances();
    Vector result(n);
    for (int i = 0; i < n; ++i) {
      Vector contrast(n, -1.0 / n);
      contrast[i] += 1;
      result[i] = std::max(dot(contrast, solve(contrast, 1e-4)) - contrast[i] * own_move(i), 0.0);
    }
    return result;
  }

  Vector slope;

 private:
  struct Edge {
    int a, b;
    double weight;
  };

  // How far a unit of force on a player moves its rating, while the others stay where they are.
  double own_move(std::size_t i) const {
    const auto n = static_cast<double>(slope.size());
    return (1 - 1 / n) / (diagonal_[i] - kPriorWeight / n);
  }

  // Noise whose covariance is the curvature, divided by it, is a draw from the posterior.
  Vector sampled_field_variances() const {
    Random random(1);
    const auto kick = [&](double weight) { return std::sqrt(weight) * (random.coin() ? 1 : -1); };
    Vector result(slope.size()), noise(slope.size());
    for (int sample = 0; sample < kVarianceSamples; ++sample) {
      for (double& value : noise) value = kick(kPriorWeight);
      for (const Edge& edge : edges_) {
        const double value = kick(edge.weight);
        noise[edge.a] += value;
        noise[edge.b] -= value;
      }
      const double mean_noise = mean_of(noise);
      for (double& value : noise) value -= mean_noise;
      const Vector draw = solve(noise, 1e-3);
      const double mean = mean_of(draw);
      for (std::size_t i = 0; i < draw.size(); ++i) {
        const double by_others = draw[i] - mean - own_move(i) * noise[i];
        result[i] += by_others * by_others / kVarianceSamples;
      }
    }
    return result;
  }

  Vector diagonal_;
  std::vector<Edge> edges_;
};

// The log-posterior as one player's strength moves from the best fit, and the others' do not. After
// a clean sweep it is a wall on one side and flat on the other, so its curvature is no guide.
class OwnCurve {
 public:
  OwnCurve(double strength, int players) : strength_(strength), lever_(1 - 1.0 / players) {}

  void add(double won, double rounds, double share) {
    won_ += won;
    lost_ += rounds - won;
    terms_.push_back({rounds, share});
  }

  // How far the rating moves up (side 1) or down (-1) before the curve has fallen by `most` from
  // its peak. As scores are whole numbers, half a round is first given to that side, if the other
  // has one to give: without that, intervals miss up to 15% of the time in lopsided pairs.
  double reach(int side, double most) const {
    const double won = won_ + side * std::min((side > 0 ? lost_ : won_) / 2, 0.5);
    double move = 0;
    Point point = at(move, won);
    const auto newton = [&](auto step_from_here) {
      for (int steps = 0; steps < kMostSteps && std::fabs(step_from_here()) >= kLeastStep;
           ++steps) {
        move += step_from_here();
        point = at(move, won);
      }
    };
    newton([&] { return std::clamp(point.slope / point.curvature, -1.0, 1.0); });
    const double floor = point.height - most;
    move += side * std::sqrt(2 * most / point.curvature);
    point = at(move, won);
    newton([&] { return (floor - point.height) / point.slope; });
    return lever_ * move;
  }

 private:
  struct Term {
    double rounds, share;
  };
  struct Point {
    double height, slope, curvature;
  };

  Point at(double move, double won) const {
    Point point{move * (won - kPriorWeight * (strength_ + lever_ * move / 2)),
                won - kPriorWeight * (strength_ + lever_ * move), kPriorWeight * lever_};
    const double growth = maths::exp(move);
    for (const auto& [rounds, share] : terms_) {
      const double total = 1 - share + share * growth, grown = share * growth / total;
      point.height -= rounds * maths::log(total);
      point.slope -= rounds * grown;
      point.curvature += rounds * grown * (1 - grown);
    }
    return point;
  }

  double strength_;
  double lever_;  // the rating's move for a unit of the strength's, which moves the mean too
  double won_ = 0, lost_ = 0;
  std::vector<Term> terms_;
};

std::vector<OwnCurve> own_curves(const std::vector<Meeting>& meetings, const Vector& strengths) {
  std::vector<OwnCurve> curves;
  for (const double strength : strengths) curves.emplace_back(strength, std::ssize(strengths));
  Vector shares;
  for (const Meeting& meeting : meetings) {
    meeting.find_shares(strengths, shares);
    for (std::size_t a = 0; a < shares.size(); ++a) {
      curves[meeting.players[a]].add(static_cast<double>(meeting.wins[a]), meeting.rounds,
                                     shares[a]);
    }
  }
  return curves;
}

// Newton's method, with no strength moving by more than 1 a step so that it cannot overshoot.
Vector best_fit(const std::vector<Meeting>& meetings, std::size_t players) {
  Vector strengths(players);
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const Posterior posterior(meetings, strengths);
    const Vector step = posterior.solve(posterior.slope, 1e-6);
    double longest = 0;
    for (const double move : step) longest = std::max(longest, std::fabs(move));
    if (longest < kLeastStep) break;
    for (std::size_t i = 0; i < players; ++i) strengths[i] += step[i] / std::max(longest, 1.0);
  }
  return strengths;
}

double to_elo(double strength) { return maths::round_even(10 * kEloPerUnit * strength) / 10 + 0.0; }

}  // namespace

void WinCounts::add(const std::vector<int>& players, const std::vector<std::int64_t>& wins) {
  std::vector<int> sorted = players;
  std::sort(sorted.begin(), sorted.end());
  std::vector<std::int64_t>& total = wins_[sorted];
  total.resize(players.size());
  for (std::size_t side = 0; side < players.size(); ++side) {
    total[std::find(sorted.begin(), sorted.end(), players[side]) - sorted.begin()] += wins[side];
  }
}

std::vector<Rating> rate(int count, const WinCounts& counts, Stopping stopping,
                         Matchmaking matchmaking) {
  std::vector<Meeting> meetings;
  std::vector<int> rated, numbers(count, -1);
  for (const auto& [players, wins] : counts.meetings()) {
    const double rounds = std::accumulate(wins.begin(), wins.end(), 0.0);
    if (rounds == 0) continue;
    meetings.push_back({players, wins, rounds});
    for (int& player : meetings.back().players) {
      if (numbers[player] < 0) {
        numbers[player] = static_cast<int>(rated.size());
        rated.push_back(player);
      }
      player = numbers[player];
    }
  }
  std::vector<Rating> ratings(count);
  if (rated.size() < 2) return ratings;

  const Vector strengths = best_fit(meetings, rated.size());
  const Vector variances = Posterior(meetings, strengths).field_variances();
  const std::vector<OwnCurve> curves = own_curves(meetings, strengths);
  for (std::size_t i = 0; i < rated.size(); ++i) {
    // Each end of an interval adds the doubt about the field to the player's own reach, in squares.
    // But where the lucky go on to meet the lucky, the two errors point the same way, outwards.
    const auto end = [&](int side) {
      const bool inflated =
          matchmaking == Matchmaking::kByResults && side * to_elo(strengths[i]) <= 0;
      const double z = inflated ? kInwardDeviations : deviations(stopping);
      const double own = std::fabs(curves[i].reach(side, z * z / 2));
      const double field = z * std::sqrt(variances[i]);
      return to_elo(strengths[i] +
                    side * (inflated ? own + field : std::sqrt(own * own + field * field)));
    };
    ratings[rated[i]] = {to_elo(strengths[i]), end(-1), end(1)};
  }
  return ratings;
}

bool tells_apart(std::span<const std::int64_t> wins, Stopping stopping) {
  if (wins.size() < 2) return false;
  std::vector<std::int64_t> ranked(wins.begin(), wins.end());
  std::sort(ranked.rbegin(), ranked.rend());
  WinCounts duel;
  duel.add({0, 1}, {ranked[0], ranked[1]});
  return rate(2, duel, stopping)[0].excludes_zero();
}

}  // namespace palestra
