#include "core/tournament/season.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace palestra {
namespace {

// Those listed come first, as listed. The rest follow by name, or by lot where a seed is a favour.
std::vector<int> seeding(const Plan& plan, const Texts& listed, bool by_lot, int replicate) {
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

}  // namespace

Season::Season(const Plan& plan, int replicate) {
  const Settings& settings = plan.job().tournament;
  const std::string& name = plan.format();
  const Texts& listed = settings.texts(name == "gauntlet" ? "challengers" : "order");
  entrants_ = seeding(plan, listed, name == "swiss" || name == "cup", replicate);
  const int count = static_cast<int>(entrants_.size());

  one_stage_ = true;
  if (name == "contest" || name == "survival" || count < 2) {
    format_ = make_contest(count);
  } else if (name == "round-robin") {
    format_ = make_round_robin(count);
  } else if (name == "gauntlet") {
    format_ = make_gauntlet(count, static_cast<int>(listed.size()));
  } else {
    one_stage_ = false;
    format_ = name == "swiss"    ? make_swiss(count, static_cast<int>(settings.integer("stages")))
              : name == "ladder" ? make_ladder(count, static_cast<int>(listed.size()))
              : name == "cup"    ? make_cup(count, settings.flag("groups"))
                                 : make_hill(count);
  }
  stage_ = with_species(format_->stage());
}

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
  if (one_stage_ && !stage_.empty()) advance(scores);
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
