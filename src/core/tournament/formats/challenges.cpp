// The formats in which one challenger at a time meets a defender, who holds if it is undecided.
#include <algorithm>
#include <numeric>

#include "core/tournament/formats/format.hpp"

namespace palestra {
namespace {

constexpr int kChallengerSide = 1;

// Each newcomer challenges from the top rung down, and takes the first rung that it wins. The first
// `ranked` entrants are the ladder as it stands.
class Ladder final : public Format {
 public:
  Ladder(int entrants, int ranked) : entrants_(entrants), ranked_(std::max(ranked, 1)) {
    rungs_.resize(ranked_);
    std::iota(rungs_.begin(), rungs_.end(), 0);
  }

  std::vector<Pairing> stage() const override {
    if (challenger() == entrants_) return {};
    return {{{rungs_[rung_], challenger()}}};
  }

  void advance(const std::vector<Pairing>& /*stage*/, const std::vector<Score>& scores) override {
    if (scores[0].winner != kChallengerSide && ++rung_ < challenger()) return;
    rungs_.insert(rungs_.begin() + rung_, challenger());
    rung_ = 0;
  }

  std::vector<Merit> merits() const override {
    std::vector<Merit> merits(entrants_);
    for (int rung = 0; rung < challenger(); ++rung) {
      merits[rungs_[rung]] = {static_cast<double>(entrants_ - rung)};
    }
    return merits;
  }

  double expected_matches() const override {
    return (entrants_ - ranked_) * (entrants_ + ranked_ + 3.0) / 4;
  }

  // Every challenger meets the top rungs, so the guesses spread over both rungs and challengers.
  std::vector<Pairing> likely(std::size_t count) const override {
    std::vector<Pairing> duels;
    const int rungs = challenger(), waiting = entrants_ - challenger();
    for (int distance = 1; distance < rungs + waiting && duels.size() < count; ++distance) {
      for (int ahead = 0; ahead <= distance && ahead < waiting; ++ahead) {
        const int rung = distance - ahead + (ahead == 0 ? rung_ : 0);
        if (rung < rungs && duels.size() < count) duels.push_back({{rungs_[rung], rungs + ahead}});
      }
    }
    return duels;
  }

 private:
  int challenger() const { return static_cast<int>(rungs_.size()); }

  int entrants_, ranked_;
  std::vector<int> rungs_;
  int rung_ = 0;
};

// The winner stays on. The last king is first; the others go by matches won.
class Hill final : public Format {
 public:
  explicit Hill(int entrants) : wins_(entrants) {}

  std::vector<Pairing> stage() const override {
    if (challenger_ == std::ssize(wins_)) return {};
    return {{{king_, challenger_}}};
  }

  void advance(const std::vector<Pairing>& /*stage*/, const std::vector<Score>& scores) override {
    if (scores[0].winner == kChallengerSide) king_ = challenger_;
    if (scores[0].winner != kNobody) wins_[king_] += 1;
    ++challenger_;
  }

  std::vector<Merit> merits() const override {
    std::vector<Merit> merits;
    for (const double wins : wins_) merits.push_back({0, wins});
    merits[king_][0] = 1;
    return merits;
  }

  double expected_matches() const override { return static_cast<double>(wins_.size()) - 1; }

  std::vector<Pairing> likely(std::size_t count) const override {
    std::vector<Pairing> duels;
    for (int next = challenger_ + 1; next < std::ssize(wins_) && duels.size() < count; ++next) {
      duels.push_back({{king_, next}});
      if (next == challenger_ + 1 && duels.size() < count) duels.push_back({{challenger_, next}});
    }
    return duels;
  }

 private:
  std::vector<double> wins_;
  int king_ = 0, challenger_ = 1;
};

std::unique_ptr<Format> make_ladder(const Draw& draw) {
  const auto ranked = static_cast<int>(draw.tournament.texts("order").size());
  return std::make_unique<Ladder>(draw.entrants(), ranked);
}

std::unique_ptr<Format> make_hill(const Draw& draw) {
  return std::make_unique<Hill>(draw.entrants());
}

}  // namespace

FormatType ladder_format() {
  return {.name = "ladder",
          .summary = "each newcomer against rung 1, 2, ... until it wins one and takes it",
          .make = make_ladder};
}

FormatType hill_format() {
  return {.name = "hill", .summary = "the winner stays on against the next", .make = make_hill};
}

}  // namespace palestra
