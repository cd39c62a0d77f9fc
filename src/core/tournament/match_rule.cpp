#include "core/tournament/match_rule.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/maths.hpp"

namespace palestra {
namespace {

constexpr std::int64_t kDefaultExtraRounds = 100;

}  // namespace

std::int64_t sprt_lead(double margin, double error) {
  const double steps =
      maths::log((1 - error) / error) / maths::log((0.5 + margin) / (0.5 - margin));
  return std::max<std::int64_t>(1, static_cast<std::int64_t>(std::ceil(steps - 1e-9)));
}

MatchRule::MatchRule(const Settings& contest, Mode mode)
    : min_rounds(contest.integer("min_rounds")),
      max_rounds(contest.integer("max_rounds")),
      win_cap(mode == Mode::kContest ? contest.integer("win_cap") : 0),
      lead(sprt_lead(contest.real("sprt_margin"), contest.real("sprt_error"))) {
  if (mode == Mode::kSurvival) {
    kind = Kind::kSurvival;
  } else if (mode == Mode::kStudy || contest.text("rule") == "fixed") {
    kind = Kind::kFixed;
    max_rounds = min_rounds;
  } else if (contest.text("rule") == "sprt") {
    kind = Kind::kSprt;
  }
  if (max_rounds == 0) max_rounds = min_rounds + kDefaultExtraRounds;
}

void MatchRule::record(Score& score, int side, Ending ending) const {
  const auto end = [&](Verdict verdict, int winner = kNobody) {
    score.verdict = verdict;
    score.winner = winner;
  };
  ++score.rounds;
  if (ending == Ending::kError) return end(Verdict::kError);
  if (kind == Kind::kSurvival && ending == Ending::kCompleted) return end(Verdict::kSurvived);
  if (side != kNobody) {
    ++score.decided;
    if (++score.wins[side] == win_cap) return end(Verdict::kWinCap, side);
  }

  const auto most = std::max_element(score.wins.begin(), score.wins.end());
  const int leader = static_cast<int>(most - score.wins.begin());
  if (score.decided >= min_rounds) {
    if (kind == Kind::kMargin && beats_margin(*most, score.decided)) {
      return end(Verdict::kMargin, leader);
    }
    if (kind == Kind::kSprt && 2 * *most - score.decided >= lead)
      return end(Verdict::kSprt, leader);
  }
  if (score.rounds < max_rounds) return;
  const bool clear_leader =
      score.decided > 0 && std::count(score.wins.begin(), score.wins.end(), *most) == 1;
  if (kind == Kind::kFixed && clear_leader) return end(Verdict::kFixed, leader);
  end(Verdict::kUndecided);
}

std::int64_t MatchRule::fewest_rounds() const {
  if (kind == Kind::kSurvival) return 1;
  return std::min(win_cap > 0 ? win_cap : min_rounds, min_rounds);
}

}  // namespace palestra
