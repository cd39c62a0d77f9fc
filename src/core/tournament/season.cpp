#include "core/tournament/season.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "core/tournament/formats/evolve/evolution.hpp"

namespace palestra {
namespace {

// Those listed come first, as listed. The rest follow by name, or by lot where a seed is a favour.
std::vector<int> seeding(const Plan& plan, int replicate) {
  const Texts& listed = plan.job().tournament.texts(plan.format_type().seeded_by);
  const bool by_lot = plan.format_type().by_lot;
  std::map<std::string_view, std::size_t> positions;
  for (const std::string& name : listed) positions.emplace(name, positions.size());
  std::vector<std::tuple<std::size_t, std::uint64_t, std::string_view, int>> keys;
  for (const int species : plan.contestants()) {
    const std::string& name = plan.species()[species].name;
    const auto position = positions.find(name);
    keys.emplace_back(position == positions.end() ? listed.size() : position->second,
                      by_lot ? Hash().add(plan.job().seed).add(replicate).add(name).value() : 0,
                      name, species);
  }
  std::sort(keys.begin(), keys.end());
  std::vector<int> entrants;
  entrants.reserve(keys.size());
  for (const auto& key : keys) entrants.push_back(std::get<3>(key));
  return entrants;
}

std::unique_ptr<Format> make_format(const Plan& plan, int replicate,
                                    const std::vector<int>& entrants) {
  const Draw draw{plan, plan.job().tournament, replicate, entrants};
  return draw.entrants() < 2 ? make_contest(draw) : plan.format_type().make(draw);
}

std::vector<std::pair<int, int>> places_by(const std::vector<int>& species,
                                           const std::vector<Merit>& merits) {
  std::vector<int> order(species.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return merits[a] > merits[b]; });
  std::vector<std::pair<int, int>> places;
  for (int row = 0; row < std::ssize(order); ++row) {
    const bool level = row > 0 && merits[order[row]] == merits[order[row - 1]];
    places.emplace_back(species[order[row]], level ? places.back().second : row + 1);
  }
  return places;
}

// The start, the best and their rivals, by their share of the proof's rounds. A void round goes to
// the rival, as it does in the proof.
std::vector<std::pair<int, int>> places_in_proof(const Evolution& evolution) {
  std::map<int, std::pair<std::int64_t, std::int64_t>> records;  // rounds won and played
  for (const ProofRow& row : evolution.proof) {
    const auto add = [&](int candidate, std::int64_t wins) {
      auto& [won, played] = records[evolution.candidates[candidate].entrant->species];
      won += wins;
      played += row.rounds;
      records[row.species].first += row.rounds - wins;
      records[row.species].second += row.rounds;
    };
    add(0, row.start_wins);
    if (evolution.best() != 0) add(evolution.best(), row.best_wins);
  }
  std::vector<int> species;
  std::vector<Merit> merits;
  for (const auto& [one, record] : records) {
    species.push_back(one);
    merits.push_back({static_cast<double>(record.first) / static_cast<double>(record.second)});
  }
  return places_by(species, merits);
}

}  // namespace

double matches_in_a_season(const Plan& plan) {
  const std::vector<int> entrants = seeding(plan, 0);
  return make_format(plan, 0, entrants)->expected_matches();
}

Season::Season(const Plan& plan, int replicate)
    : entrants_(seeding(plan, replicate)), format_(make_format(plan, replicate, entrants_)) {
  format_->open();
  stage_ = with_species(format_->stage());
}

std::vector<Pairing> Season::with_species(std::vector<Pairing> pairings) const {
  for (Pairing& pairing : pairings) {
    if (pairing.entrant) continue;
    for (int& side : pairing.species) side = entrants_[side];
  }
  return pairings;
}

void Season::advance(const std::vector<Score>& scores) {
  stage_.clear();
  format_->advance(format_->stage(), scores);
  stage_ = with_species(format_->stage());
}

std::vector<Pairing> Season::likely(std::size_t count) const {
  return with_species(format_->likely(count));
}

std::vector<std::pair<int, int>> Season::places(const std::map<int, Rating>& ratings) const {
  std::vector<Merit> merits;
  for (const int species : entrants_) {
    const bool is_rated = ratings.contains(species) && ratings.at(species).is_known();
    merits.push_back(is_rated ? Merit{1, ratings.at(species).value} : Merit{});
  }
  return places_by(entrants_, merits);
}

std::vector<std::pair<int, int>> Season::places(const std::vector<Score>& scores) {
  if (format_->takes_unfinished() && !stage_.empty()) advance(scores);
  return evolution() ? places_in_proof(*evolution()) : places_by(entrants_, format_->merits());
}

}  // namespace palestra
