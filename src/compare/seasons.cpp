#include "compare/seasons.hpp"

#include <cmath>
#include <set>

#include "core/tournament/standings/head_to_head.hpp"
#include "core/tournament/standings/totals.hpp"

namespace palestra {
namespace {

using Names = std::set<std::string>;

// A season's results by name, since each file numbers its species in its own way.
class NamedSeason {
 public:
  explicit NamedSeason(const SeasonResults& season)
      : names(season.summary.species),
        stopping(season.summary.variants[season.variant].stopping()),
        matches(rows_of_variant(season.summary.results.matches, season.variant)),
        totals(pool_replicates(
            matches, rows_of_variant(season.summary.results.standings, season.variant), stopping)),
        meetings(matches) {
    for (const Total& total : totals) by_name_[names[total.sum.species]] = &total;
  }

  // Null for one that was no contestant.
  const Total* find(const std::string& name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }

  // Where more than two met, the rounds that others won are left out.
  std::map<std::string, Rating> rate_among(const Names& entrants) const {
    std::vector<MatchResult> among;
    for (const MatchResult& match : matches) {
      MatchResult kept{.stage = match.stage};
      for (std::size_t side = 0; side < match.score.wins.size(); ++side) {
        if (!entrants.contains(names[match.pairing.species[side]])) continue;
        kept.pairing.species.push_back(match.pairing.species[side]);
        kept.score.wins.push_back(match.score.wins[side]);
      }
      if (kept.score.wins.size() > 1) among.push_back(std::move(kept));
    }
    std::map<std::string, Rating> ratings;
    for (const auto& [species, rating] : rate_matches(among, stopping)) {
      if (rating.is_known()) ratings[names[species]] = rating;
    }
    return ratings;
  }

  const Texts& names;
  Stopping stopping;
  std::span<const MatchResult> matches;
  std::vector<Total> totals;
  HeadToHead meetings;

 private:
  std::map<std::string_view, const Total*> by_name_;
};

// Each end adds, in squares, the two reaches that point its way (Zou and Donner).
Estimate change_between(const Rating& before, const Rating& after) {
  const auto both = [](double a, double b) { return std::sqrt(a * a + b * b); };
  const double change = after.value - before.value;
  return {change, change - both(after.value - after.low, before.high - before.value),
          change + both(after.high - after.value, before.value - before.low)};
}

std::vector<SeasonComparison::Entrant> compare_entrants(const NamedSeason& before,
                                                        const NamedSeason& after) {
  Names common;
  for (const Total& total : after.totals) {
    const std::string& name = after.names[total.sum.species];
    if (before.find(name) != nullptr) common.insert(name);
  }
  // One that has a rating in only one season would move that season's mean.
  std::map<std::string, Rating> old_ratings, new_ratings;
  const auto lacks_a_rating = [&](const std::string& name) {
    return !old_ratings.contains(name) || !new_ratings.contains(name);
  };
  do {
    old_ratings = before.rate_among(common);
    new_ratings = after.rate_among(common);
  } while (std::erase_if(common, lacks_a_rating) > 0);

  std::vector<SeasonComparison::Entrant> entrants;
  for (const Total& total : after.totals) {
    const std::string& name = after.names[total.sum.species];
    const Rating &was = old_ratings[name], &is = new_ratings[name];
    entrants.push_back({name, {}, total.mean_place, was, is, change_between(was, is)});
    if (const Total* earlier = before.find(name))
      entrants.back().place_before = earlier->mean_place;
  }
  for (const Total& total : before.totals) {
    const std::string& name = before.names[total.sum.species];
    if (after.find(name) == nullptr) entrants.push_back({name, total.mean_place});
  }
  return entrants;
}

std::vector<SeasonComparison::Flip> find_flips(const NamedSeason& before,
                                               const NamedSeason& after) {
  std::vector<SeasonComparison::Flip> flips;
  for (const auto& [pair, winner] : after.meetings.records()) {
    const HeadToHead::Record& loser = *after.meetings.find(pair.second, pair.first);
    const std::string &winner_name = after.names[pair.first],
                      &loser_name = after.names[pair.second];
    const Total *one = before.find(winner_name), *other = before.find(loser_name);
    if (winner.matches <= loser.matches || one == nullptr || other == nullptr) continue;
    const HeadToHead::Record* own = before.meetings.find(one->sum.species, other->sum.species);
    const HeadToHead::Record* rivals = before.meetings.find(other->sum.species, one->sum.species);
    if (own == nullptr || own->matches >= rivals->matches) continue;
    const BeforeAndAfter scores{{own->rounds, rivals->rounds}, {winner.rounds, loser.rounds}};
    const Stopping stopping = stopping_of_both(before.stopping, after.stopping);
    flips.push_back(
        {winner_name, loser_name, scores, gain_in_share({&scores, 1}, stopping).excludes_zero()});
  }
  std::stable_partition(flips.begin(), flips.end(),
                        [](const auto& flip) { return flip.beyond_chance; });
  return flips;
}

}  // namespace

SeasonComparison compare_seasons(const SeasonResults& before, const SeasonResults& after) {
  const NamedSeason old_season(before), new_season(after);
  return {compare_entrants(old_season, new_season), find_flips(old_season, new_season)};
}

}  // namespace palestra
