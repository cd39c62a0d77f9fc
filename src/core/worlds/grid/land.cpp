#include "core/worlds/grid/land.hpp"

#include <algorithm>
#include <utility>

#include "core/worlds/grid/species.hpp"

namespace palestra::grid {
namespace {

std::vector<Tribe> food_web(const RoundSetup& setup) {
  const Kinds kinds = read_kinds(setup.world);
  const auto name = [&](int species) -> auto& { return parsed_of(setup.species[species]).kind; };
  const int count = static_cast<int>(setup.species.size());
  std::vector<Tribe> tribes(count);
  for (int own = 0; own < count; ++own) {
    Tribe& tribe = tribes[own];
    tribe.kind = kinds.at(name(own));
    const auto eaten_here = [&](const std::string& food) { return tribe.kind.eats(food); };
    for (int other = 0; other < count; ++other) {
      if (other == own) continue;
      const Kind& kind = kinds.at(name(other));
      if (tribe.kind.eats(name(other))) tribe.food.add(other);
      if (kind.eats(name(own))) tribe.predators.add(other);
      if (std::any_of(kind.diet.begin(), kind.diet.end(), eaten_here)) tribe.rivals.add(other);
    }
  }
  return tribes;
}

}  // namespace

Board board_of(const Settings& world) {
  return {static_cast<int>(world.integer("width")), static_cast<int>(world.integer("height"))};
}

Land::Land(const RoundSetup& setup)
    : board(board_of(setup.world)),
      cells(board.cell_count()),
      planes(setup.species.size() * kLayers, Plane(board)),
      tribes(food_web(setup)),
      random(setup.seed) {}

void Land::add_animal(Animal animal) {
  animal.id = ++last_id;
  ++tribes[animal.species].population;
  tribes[animal.species].energy += animal.energy;
  put_down(animals.emplace_back(animal));
}

std::int64_t Land::remove_animal(Animal& lifted) {
  Tribe& tribe = tribes[std::exchange(lifted.species, kNone)];
  --tribe.population;
  ++tribe.deaths;
  tribe.energy -= lifted.energy;
  return lifted.energy;
}

void Land::add_plant(Place place, int species, int energy) {
  assert(at(place).plant == kNone && energy > 0);
  at(place).plant = species;
  at(place).plant_energy = energy;
  planes[plane_number(species, kEveryone)].flip(place);
  ++tribes[species].population;
  tribes[species].energy += energy;
}

int Land::remove_plant(Place place) {
  assert(at(place).plant != kNone);
  const int species = std::exchange(at(place).plant, kNone);
  const int energy = std::exchange(at(place).plant_energy, 0);
  planes[plane_number(species, kEveryone)].flip(place);
  --tribes[species].population;
  ++tribes[species].deaths;
  tribes[species].energy -= energy;
  return energy;
}

bool is_consistent(const Land& land) {
  std::vector<Plane> planes(land.planes.size(), Plane(land.board));
  std::vector<std::int64_t> populations(land.tribes.size()), energies(land.tribes.size());
  const auto count = [&](int species, Place place, std::int64_t energy) {
    planes[plane_number(species, kEveryone)].flip(place);
    ++populations[species];
    energies[species] += energy;
  };
  std::int64_t occupied = 0;
  for (int number = 1; number <= land.board.cell_count(); ++number) {
    const Cell& cell = land.cells[number - 1];
    if (cell.plant == kNone ? cell.plant_energy != 0 : cell.plant_energy <= 0) return false;
    if (cell.plant != kNone) count(cell.plant, land.board.place(number), cell.plant_energy);
    occupied += cell.occupant != kNone;
  }
  for (const Animal& animal : land.animals) {
    if (animal.species == kNone) continue;
    if (!land.board.contains(animal.place) || animal.energy <= 0) return false;
    const Cell& cell = land.at(animal.place);
    if (cell.occupant != animal.species || &land.animals[cell.animal] != &animal) return false;
    count(animal.species, animal.place, animal.energy);
    if (land.fertile(animal)) {
      planes[plane_number(animal.species, fertile_layer(animal.female))].flip(animal.place);
    }
    --occupied;
  }
  std::int64_t held = 0;
  for (std::size_t species = 0; species < land.tribes.size(); ++species) {
    const Tribe& tribe = land.tribes[species];
    if (tribe.population != populations[species] || tribe.energy != energies[species]) return false;
    held += tribe.energy;
  }
  return occupied == 0 && planes == land.planes && land.ledger.held() == held;
}

}  // namespace palestra::grid
