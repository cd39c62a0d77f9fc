#include "core/worlds/grid/plants.hpp"

#include <algorithm>
#include <array>

namespace palestra::grid {
namespace {

constexpr int kBuried = -1;
constexpr std::size_t kFetchAhead = 16;  // seeds, whose cells are far apart on a large board

struct PlantSeed {
  Place place;
  int species;
  int parent;  // its cell's index, or kBuried
};

void drop_seed(Land& land, Place from, std::vector<PlantSeed>& seeds) {
  const int species = land.at(from).plant;
  if (!land.random.chance(land.tribes[species].kind.spread)) return;
  const int neighbour = static_cast<int>(land.random.below(kDirections - 1));
  const Place place = from + kSteps[neighbour + (neighbour >= kStay)];
  if (land.board.contains(place) && land.at(place).plant == kNone) {
    seeds.push_back({place, species, land.board.index(from)});
  }
}

// Bare cells and plants are mixed at random, so the loop treats both alike and has no branch.
void grow_and_drop_seeds(Land& land, std::vector<PlantSeed>& seeds) {
  struct Growth {
    int rate = 0, capacity = 1;
    std::int64_t total = 0;
  };
  std::array<Growth, kNone + 1> growths{};
  for (std::size_t species = 0; species < land.tribes.size(); ++species) {
    growths[species] = {land.tribes[species].kind.growth, land.tribes[species].kind.capacity};
  }
  const Board board = land.board;
  std::vector<int> full_grown(board.width);
  for (int y = 0; y < board.height; ++y) {
    Cell* row = &land.at({0, y});
    int count = 0;
    for (int x = 0; x < board.width; ++x) {
      Growth& growth = growths[row[x].plant];
      const int room = growth.capacity - row[x].plant_energy;
      const int gain = std::min(std::max(room, 0), growth.rate);
      row[x].plant_energy += gain;
      growth.total += gain;
      full_grown[count] = x;
      count += gain >= room;
    }
    for (int i = 0; i < count; ++i) drop_seed(land, {full_grown[i], y}, seeds);
  }
  for (std::size_t species = 0; species < land.tribes.size(); ++species) {
    land.tribes[species].energy += growths[species].total;
    land.ledger.grown += growths[species].total;
    land.post(static_cast<int>(species), "growth", growths[species].total);
  }
}

void wake_buried_seeds(Land& land, std::vector<PlantSeed>& seeds) {
  const int cells = land.board.cell_count();
  for (int species = 0; species < std::ssize(land.tribes); ++species) {
    const Kind& kind = land.tribes[species].kind;
    if (!kind.is_plant()) continue;
    const auto count = static_cast<int>(kind.seeding * cells / 1000 + land.random.uniform());
    for (int i = 0; i < count; ++i) {
      seeds.push_back({land.board.place(land.random.between(1, cells)), species, kBuried});
    }
  }
}

void sprout(Land& land, const PlantSeed& seed) {
  if (land.at(seed.place).plant != kNone) return;
  Tribe& tribe = land.tribes[seed.species];
  const int energy = tribe.kind.gift;
  land.add_plant(seed.place, seed.species, energy);
  land.count_birth(seed.species);
  if (seed.parent == kBuried) {
    land.post(seed.species, "buried seeds", energy);
    land.ledger.grown += energy;
  } else {
    land.cells[seed.parent].plant_energy -= energy;
    tribe.energy -= energy;
  }
}

}  // namespace

void grow_plants(Land& land) {
  std::vector<PlantSeed> seeds;
  grow_and_drop_seeds(land, seeds);
  wake_buried_seeds(land, seeds);
  land.random.shuffle(seeds);  // no species or direction wins a contested cell by rule
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    if (i + kFetchAhead < seeds.size()) __builtin_prefetch(&land.at(seeds[i + kFetchAhead].place));
    sprout(land, seeds[i]);
  }
}

}  // namespace palestra::grid
