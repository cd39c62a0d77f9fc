#include "core/tournament/tally.hpp"

#include <algorithm>

#include "core/tournament/season.hpp"
#include "core/tournament/standings/totals.hpp"

namespace palestra {
namespace {

// Tallies one season.
class SeasonTally {
 public:
  SeasonTally(const Plan& plan, const RoundLookup& known, int variant, int replicate)
      : plan_(plan),
        known_(known),
        variant_(variant),
        replicate_(replicate),
        lines_(plan.contestants().size() + (plan.format_type().breeds ? 1 : 0)) {}

  void append_to(Results& results) {
    Season season(plan_, replicate_);
    results.evolution = season.evolution();
    std::size_t first_match = results.matches.size();
    std::vector<Score> scores;
    for (int stage = 0; !season.stage().empty(); ++stage) {
      scores.clear();
      // The standings of a format that breeds are those of its last stage, the proof.
      if (results.evolution) {
        lines_.assign(lines_.size(), {});
        first_match = results.matches.size();
      }
      for (const Pairing& pairing : season.stage()) {
        scores.push_back(fold(pairing));
        results.matches.push_back({variant_, replicate_, stage, pairing, scores.back()});
      }
      if (!std::all_of(scores.begin(), scores.end(), std::mem_fn(&Score::finished))) {
        results.complete = false;
        break;
      }
      season.advance(scores);
    }
    const MatchRule& rule = plan_.variant(variant_).rule;
    std::map<int, Rating> ratings =
        rate_matches(std::span(results.matches).subspan(first_match),
                     stopping_of(rule.kind == MatchRule::Kind::kFixed, rule.win_cap));
    const bool by_rating = plan_.format_type().ranked_by_rating;
    for (const auto& [species, place] :
         by_rating ? season.places(ratings) : season.places(scores)) {
      Standing& line = results.standings.emplace_back(lines_[line_of(species)]);
      line.variant = variant_;
      line.replicate = replicate_;
      line.species = species;
      line.place = place;
      line.rating = ratings[species];
    }
  }

 private:
  int line_of(int species) const {
    const std::vector<int>& all = plan_.contestants();
    return static_cast<int>(std::lower_bound(all.begin(), all.end(), species) - all.begin());
  }

  Score fold(const Pairing& pairing) {
    std::vector<int> sides = pairing.species;
    for (int& side : sides) side = line_of(side);
    Match match(plan_, variant_, replicate_, pairing);
    const Score& score = match.score();
    std::int64_t voids = 0;
    while (!score.finished()) {
      const std::optional<Outcome> outcome = known_(match.ticket(score.rounds + 1).key);
      if (!outcome) break;
      voids += outcome->ending == Ending::kVoid;
      if (const int side = match.winning_side(score.rounds + 1, *outcome); side != kNobody) {
        lines_[sides[side]].won_by_extinction += outcome->ending == Ending::kExtinction;
        lines_[sides[side]].won_by_cap += outcome->ending == Ending::kCap;
      }
      match.record(*outcome);
    }
    const bool contest = plan_.variant(variant_).rules.mode == Mode::kContest;
    for (int side = 0; side < std::ssize(sides); ++side) {
      Standing& line = lines_[sides[side]];
      line.rounds_won += score.wins[side];
      line.rounds_lost += score.decided - score.wins[side];
      line.rounds_void += voids;
      if (score.winner != kNobody) {
        ++(score.winner == side ? line.matches_won : line.matches_lost);
      } else if (contest && score.finished()) {
        ++line.matches_drawn;
      }
    }
    return score;
  }

  const Plan& plan_;
  const RoundLookup& known_;
  int variant_, replicate_;
  std::vector<Standing> lines_;  // in the order of Plan::contestants, then one for a new entrant
};

}  // namespace

Results tally(const Plan& plan, const RoundLookup& known) {
  Results results;
  for (int variant = 0; variant < plan.variant_count(); ++variant) {
    for (int replicate = 0; replicate < plan.replicates(); ++replicate) {
      SeasonTally(plan, known, variant, replicate).append_to(results);
    }
  }
  return results;
}

}  // namespace palestra
