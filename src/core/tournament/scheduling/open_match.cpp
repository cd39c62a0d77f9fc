#include "core/tournament/scheduling/open_match.hpp"

#include <algorithm>

namespace palestra {
namespace {

// Real matches are mostly one-sided, so a few wins in a row say much: Beta(1/8, 1/8).
constexpr double kPriorWins = 0.125;
constexpr double kChanceOfVoid = 0.03;
// Luck ends a close match before its time: it plays about this share of the rounds in doubt.
constexpr double kShareInDoubtPlayed = 0.5;
constexpr std::int64_t kFurthestLook = 128;  // rounds, which keeps very long matches linear

}  // namespace

std::optional<RoundTicket> OpenMatch::next_round() const {
  if (match_.score().finished() || started() >= match_.rule().max_rounds) return std::nullopt;
  if (match_.is_chain() && !ahead_.empty()) return std::nullopt;
  return match_.ticket(started() + 1);
}

void OpenMatch::start(std::uint64_t key, std::optional<Outcome> outcome) {
  ahead_.push_back({key, outcome});
  if (outcome) likely_ = -1;
  fold();
}

void OpenMatch::finish(std::int64_t number, const Outcome& outcome) {
  ahead_[number - match_.score().rounds - 1].outcome = outcome;
  likely_ = -1;
  fold();
}

void OpenMatch::fold() {
  chance_ = -1;
  while (!ahead_.empty() && ahead_.front().outcome && !match_.score().finished()) {
    match_.record(*ahead_.front().outcome);
    ahead_.pop_front();
  }
}

// The round at which the match ends if one side takes every round that is not known yet. It looks
// only some way past those started, which keeps the cost of very long matches linear.
std::int64_t OpenMatch::quickest_end(int favourite) const {
  Score score = match_.score();
  const std::int64_t horizon = started() + std::ssize(ahead_) + 16;
  for (std::size_t slot = 0; !score.finished() && score.rounds < horizon; ++slot) {
    if (slot < ahead_.size() && ahead_[slot].outcome) {
      const Outcome& known = *ahead_[slot].outcome;
      match_.rule().record(score, match_.winning_side(score.rounds + 1, known), known.ending);
    } else {
      match_.rule().record(score, favourite, Ending::kCompleted);
    }
  }
  return score.rounds;
}

// The counts of all the rounds that are back, in or out of turn.
Score OpenMatch::known_score() const {
  Score score = match_.score();
  std::int64_t number = score.rounds;
  for (const Slot& slot : ahead_) {
    ++number;
    if (!slot.outcome) continue;
    ++score.rounds;
    const int side = match_.winning_side(number, *slot.outcome);
    if (side == kNobody) continue;
    ++score.decided;
    ++score.wins[side];
  }
  return score;
}

// The round at which the match ends if the sides go on winning in the same proportions.
std::int64_t OpenMatch::likely_end() const {
  const Score known = known_score();
  if (known.decided == 0) return 0;
  const std::int64_t cap = match_.rule().win_cap;
  if (cap > 0 && std::ranges::max(known.wins) >= cap) return known.rounds;
  Score score = known;
  while (!score.finished() && score.rounds < known.rounds + kFurthestLook) {
    const auto owed = [&](int side) {
      return known.wins[side] * (score.decided + 1) - score.wins[side] * known.decided;
    };
    int next = 0;
    for (int side = 1; side < std::ssize(score.wins); ++side) {
      if (owed(side) > owed(next)) next = side;
    }
    match_.rule().record(score, next, Ending::kExtinction);
  }
  return score.rounds;
}

double OpenMatch::likely_rounds() {
  if (certain_rounds() > kFurthestLook) return static_cast<double>(certain_rounds());
  if (likely_ < 0) likely_ = likely_end();
  const std::int64_t in_doubt = std::max<std::int64_t>(likely_ - std::max(certain_, started()), 0);
  return static_cast<double>(certain_rounds()) + kShareInDoubtPlayed * in_doubt;
}

double OpenMatch::chance_needed() {
  if (chance_ >= 0) return chance_;
  certain_ = std::max(certain_, match_.rule().fewest_rounds());
  if (started() >= certain_) {
    const int sides = static_cast<int>(match_.score().wins.size());
    certain_ = quickest_end(sides > 0 ? 0 : kNobody);
    for (int side = 1; side < sides; ++side) certain_ = std::min(certain_, quickest_end(side));
  }
  chance_ = started() < certain_ ? 1 : chance_of_going_on();
  return chance_;
}

double OpenMatch::chance_of_going_on() const {
  const std::int64_t beyond = started() - certain_;
  const double fading = 3 / (3 + static_cast<double>(beyond));
  const Score known = known_score();
  const std::vector<std::int64_t>& wins = known.wins;
  const std::int64_t decided = known.decided;
  if (wins.size() < 2) return 0.5 * fading;

  const std::int64_t open = started() - known.rounds;
  // Under a win cap only void rounds can take a match past a certain length.
  const std::int64_t cap = match_.rule().win_cap;
  const std::int64_t excess = decided + open - std::ssize(wins) * (cap - 1);
  if (cap > 0 && excess > 0) return excess > 1 || open == 0 ? 0 : kChanceOfVoid * fading;

  const auto most = static_cast<double>(*std::max_element(wins.begin(), wins.end()));
  double sweep = decided == 0 ? 2 : 1;
  for (std::int64_t round = 0; round < std::max<std::int64_t>(open - beyond, 1); ++round) {
    sweep *= (most + kPriorWins + round) / (decided + 2 * kPriorWins + round);
  }
  return std::clamp(1 - sweep, 0.01, 0.99) * fading;
}

std::vector<std::uint64_t> OpenMatch::keys_under_way() const {
  std::vector<std::uint64_t> keys;
  for (const Slot& slot : ahead_) {
    if (!slot.outcome) keys.push_back(slot.key);
  }
  return keys;
}

}  // namespace palestra
