#include "core/tournament/season.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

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

}  // namespace

double matches_in_a_season(const Plan& plan) {
  const std::vector<int> entrants = seeding(plan, 0);
  return make_format(plan, 0, entrants)->expected_matches();
}

Season::Season(const Plan& plan, int replicate)
    : entrants_(seeding(plan, replicate)),
      format_(make_format(plan, replicate, entrants_)),
      stage_(with_species(format_->stage())) {}

std::vector<Pairing> Season::with_species(std::vector<Pairing> pairings) const {
  for (Pairing& pairing : pairings) {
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

std::vector<std::pair<int, int>> Season::places(const std::vector<Score>& scores) {
  if (format_->takes_unfinished() && !stage_.empty()) advance(scores);
  const std::vector<Merit> merits = format_->merits();
  std::vector<int> order(entrants_.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return merits[a] > merits[b]; });
  std::vector<std::pair<int, int>> places;
  for (int row = 0; row < std::ssize(order); ++row) {
    const bool level = row > 0 && merits[order[row]] == merits[order[row - 1]];
    places.emplace_back(entrants_[order[row]], level ? places.back().second : row + 1);
  }
  return places;
}

}  // namespace palestra
