#include "core/tournament/scheduling/forecast.hpp"

namespace palestra {
namespace {

constexpr double kFirstGuessSeconds = 0.05;
// These three are fitted with bench/runner/simulate_cluster.
constexpr double kSurpriseShare = 0.2;  // of a species' slow round, for a walkover
constexpr double kEvenFactor = 8;       // how many times more for equal rivals
constexpr double kFadePerRound = 0.25;

}  // namespace

void Forecast::start(Sides sides, double now) {
  all_.start(now);
  for (const int species : sides) species_[slot(species)].times.start(now);
}

void Forecast::abandon(Sides sides, double started) {
  all_.abandon(started);
  for (const int species : sides) species_[slot(species)].times.abandon(started);
}

void Forecast::finish(Sides sides, double started, double seconds) {
  all_.finish(started, seconds);
  for (const int species : sides) species_[slot(species)].times.finish(started, seconds);
}

void Forecast::note_win(Sides sides, int side) {
  for (const int species : sides) {
    ++(species == sides[side] ? species_[slot(species)].won : species_[slot(species)].lost);
  }
}

double Forecast::overall() const { return all_.finished_mean(kFirstGuessSeconds); }

double Forecast::mean(Sides sides, const RoundTimes& own, double now) const {
  double guess = sides.empty() ? overall() : 0;
  for (const int species : sides) {
    guess = std::max(guess, species_[slot(species)].times.mean(now, overall()));
  }
  return own.mean(now, guess);
}

// From 0 for a walkover to 1 for equal rivals, going by their wins against anybody.
double Forecast::evenness(Sides sides) const {
  double sum = 0, squares = 0;
  for (const int species : sides) {
    const double odds = species_[slot(species)].won / species_[slot(species)].lost;
    sum += odds;
    squares += odds * odds;
  }
  return sides.empty() ? 0 : std::min(2 * (1 - squares / (sum * sum)), 1.0);
}

// Between equal rivals a quick kill says little: the next round may run to the cap, and the match
// to many more rounds.
double Forecast::surprise(Sides sides, const RoundTimes& own, double now) const {
  double slow = 0;
  for (const int species : sides) {
    slow = std::max(slow, species_[slot(species)].times.slow_mean(now, overall()));
  }
  return kSurpriseShare * slow * (1 + kEvenFactor * evenness(sides)) /
         (1 + kFadePerRound * own.finished());
}

}  // namespace palestra
