#include "run/progress.hpp"

#include <algorithm>
#include <unordered_map>

namespace palestra {
namespace {

// Before this much is done, a guess from finished rounds is mostly noise.
constexpr double kLeastFractionForGuess = 0.02, kLeastSecondsForGuess = 2;

// The share of each round that has been played, by key.
struct Shares {
  double operator()(std::uint64_t key) const { return of.contains(key) ? of.at(key) : 0; }

  std::unordered_map<std::uint64_t, double> of;
};

}  // namespace

Progress ProgressMeter::measure(double seconds, std::int64_t rounds_played,
                                std::vector<LongRound> long_rounds) {
  Shares played, without_news;
  double longest_left = 0;
  for (const LongRound& round : long_rounds) {
    if (round.last_cycle <= round.cycle) continue;
    const auto cycles = static_cast<double>(round.cycle - round.first_cycle);
    const auto length = static_cast<double>(round.last_cycle);
    played.of[round.key] = static_cast<double>(round.cycle) / length;
    const bool just_resumed = round.first_cycle > 0 && resumed_.insert(round.key).second;
    without_news.of[round.key] = just_resumed ? cycles / length : played(round.key);
    if (cycles > 0)
      longest_left = std::max(longest_left, round.seconds * (length - round.cycle) / cycles);
  }
  const Scheduler::Progress now = scheduler_.progress(played);
  if (without_news.of != played.of)
    inherited_ += now.fraction - scheduler_.progress(without_news).fraction;

  Progress progress{now.fraction,  now.matches_done,       now.matches_expected,
                    rounds_played, std::move(long_rounds), seconds};
  const double gained = now.fraction - inherited_;
  if (seconds >= kLeastSecondsForGuess &&
      gained > (longest_left > 0 ? 0 : kLeastFractionForGuess)) {
    progress.seconds_left = std::max(longest_left, seconds * (1 - now.fraction) / gained);
  }
  return progress;
}

}  // namespace palestra
