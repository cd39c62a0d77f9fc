#include "core/worlds/grid/seeding.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace palestra::grid {
namespace {

constexpr std::int64_t kOnePair = 2;

void place_founders(Land& land, int species, const Founders& founders,
                    const std::vector<Place>& places) {
  const Kind& kind = land.tribes[species].kind;
  const std::int64_t given = founders.settings.integer("energy");
  const int energy = given > 0 ? static_cast<int>(given) : kind.start_energy;
  const std::string& sex = founders.settings.text("sex");
  const bool mixed = sex == "mixed";
  bool female = sex != "male";
  for (const Place place : places) {
    land.ledger.seeded += energy;
    if (kind.is_plant()) {
      land.add_plant(place, species, energy);
    } else {
      land.add_animal(
          {energy, kind.maturity, 0, place, static_cast<std::uint8_t>(species), female});
      female ^= mixed;
    }
  }
}

// The cells with no plant, or with no animal, in a random order.
std::vector<Place> vacancies(Land& land, bool for_plants) {
  std::vector<Place> places;
  for (int y = 0; y < land.board.height; ++y) {
    for (int x = 0; x < land.board.width; ++x) {
      const Cell& cell = land.at({x, y});
      if ((for_plants ? cell.plant : cell.occupant) == kNone) places.emplace_back(x, y);
    }
  }
  land.random.shuffle(places);
  return places;
}

template <class Visit>
void for_each_entry(const RoundSetup& setup, Visit visit) {
  for (int species = 0; species < std::ssize(setup.species); ++species) {
    for (const Founders& founders : setup.species[species].founders) visit(species, founders);
  }
}

}  // namespace

std::int64_t founder_count(const Founders& founders, const Kind& kind, const Board& board) {
  const std::int64_t count = founders.settings.integer("count");
  if (count >= 0) return count;
  if (kind.density == 0) return 0;
  const auto share = static_cast<std::int64_t>(kind.density * board.cell_count() / 1000);
  return std::max(share, kind.is_plant() ? 1 : kOnePair);
}

std::optional<Place> place_named(const Numbers& point, const Board& board) {
  const auto within = [](double x, int low, int high) {
    return x >= low && x <= high && x == std::floor(x);
  };
  if (point.size() == 1 && within(point[0], 1, board.cell_count())) {
    return board.place(static_cast<int>(point[0]));
  }
  if (point.size() == 2 && within(point[0], 0, board.width - 1) &&
      within(point[1], 0, board.height - 1)) {
    return Place(static_cast<int>(point[0]), static_cast<int>(point[1]));
  }
  return std::nullopt;
}

void seed_founders(Land& land, const RoundSetup& setup) {
  for_each_entry(setup, [&](int species, const Founders& founders) {
    std::vector<Place> places;
    for (const Numbers& point : founders.settings.points("at")) {
      if (const auto place = place_named(point, land.board)) places.push_back(*place);
    }
    place_founders(land, species, founders, places);
  });
  for (const bool plants : {true, false}) {
    std::vector<Place> free = vacancies(land, plants);
    for_each_entry(setup, [&](int species, const Founders& founders) {
      const Kind& kind = land.tribes[species].kind;
      if (kind.is_plant() != plants || !founders.settings.points("at").empty()) return;
      const std::int64_t count = founder_count(founders, kind, land.board);
      assert(count <= std::ssize(free));  // validation refuses a board that is too small
      const auto first = free.end() - count;
      place_founders(land, species, founders, {first, free.end()});
      free.erase(first, free.end());
    });
  }
}

}  // namespace palestra::grid
