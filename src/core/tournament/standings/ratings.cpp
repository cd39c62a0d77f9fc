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
constexpr double kNormal95 = 1.959963984540054;
// Exact variances take one solution a player. A larger field's are sampled, to keep time linear.
constexpr int kMostExactPlayers = 1000, kVarianceSamples = 400;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// The log-posterior's slope and curvature at some strengths. The curvature is a weighted graph's
// Laplacian plus the prior, so it is sparse.
class Posterior {
 public:
  Posterior(const WinCounts& counts, const Vector& strengths)
      : slope(strengths.size()), diagonal_(strengths.size(), kPriorWeight) {
    for (std::size_t i = 0; i < slope.size(); ++i) slope[i] = -kPriorWeight * strengths[i];
    Vector shares;
    for (const auto& [players, wins] : counts.meetings()) {
      shares.clear();
      for (const int i : players)
        shares.push_back(maths::exp(strengths[i] - strengths[players[0]]));
      const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
      const double rounds = std::accumulate(wins.begin(), wins.end(), 0.0);
      for (std::size_t a = 0; a < players.size(); ++a) {
        shares[a] /= total;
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

  // Of each strength less the field's mean.
  Vector variances() const {
    const int n = static_cast<int>(slope.size());
    if (edges_.empty()) return Vector(n, (1 - 1.0 / std::max(n, 1)) / kPriorWeight);
    if (n > kMostExactPlayers) return sampled_variances();
    Vector result(n);
    for (int i = 0; i < n; ++i) {
      Vector contrast(n, -1.0 / n);
      contrast[i] += 1;
      result[i] = dot(contrast, solve(contrast, 1e-4));
    }
    return result;
  }

  Vector slope;

 private:
  struct Edge {
    int a, b;
    double weight;
  };

  // Noise whose covariance is the curvature, divided by it, is a draw from the posterior.
  Vector sampled_variances() const {
    const auto n = static_cast<double>(slope.size());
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
      const Vector draw = solve(noise, 1e-3);
      const double mean = std::accumulate(draw.begin(), draw.end(), 0.0) / n;
      for (std::size_t i = 0; i < draw.size(); ++i) {
        result[i] += (draw[i] - mean) * (draw[i] - mean) / kVarianceSamples;
      }
    }
    return result;
  }

  Vector diagonal_;
  std::vector<Edge> edges_;
};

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

std::vector<Rating> rate(int count, const WinCounts& counts) {
  // Newton's method, with no strength moving by more than 1 a step so that it cannot overshoot.
  Vector strengths(count);
  Posterior posterior(counts, strengths);
  for (int iteration = 0; iteration < 200; ++iteration) {
    const Vector step = posterior.solve(posterior.slope, 1e-6);
    double longest = 0;
    for (const double move : step) longest = std::max(longest, std::fabs(move));
    if (longest < 1e-6) break;
    for (int i = 0; i < count; ++i) strengths[i] += step[i] / std::max(longest, 1.0);
    posterior = Posterior(counts, strengths);
  }
  const Vector variances = posterior.variances();
  std::vector<Rating> ratings;
  for (int i = 0; i < count; ++i) {
    const double reach = kNormal95 * std::sqrt(std::max(variances[i], 0.0));
    ratings.push_back(
        {to_elo(strengths[i]), to_elo(strengths[i] - reach), to_elo(strengths[i] + reach)});
  }
  return ratings;
}

}  // namespace palestra
