#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "core/base/random.hpp"
#include "core/round/books.hpp"
#include "core/round/setup.hpp"
#include "core/worlds/grid/board.hpp"
#include "core/worlds/grid/kind.hpp"
#include "core/worlds/grid/plane.hpp"

namespace palestra::grid {

inline constexpr int kMostSpecies = 60;  // in one round
inline constexpr int kNone = 63;         // in place of a species

// A set of species, in which kNone can stand for a free cell.
struct SpeciesSet {
  std::uint64_t bits = 0;

  bool has(int species) const { return (bits >> species & 1) != 0; }
  void add(int species) { bits |= std::uint64_t{1} << species; }
};

// Room for one plant and one animal.
struct Cell {
  std::uint32_t animal = 0;  // the occupant's position in Land::animals
  std::int32_t plant_energy = 0;
  std::uint8_t plant = kNone, occupant = kNone;  // their species
};

struct Animal {
  std::int64_t energy = 0;
  std::int32_t age = 0;
  std::uint32_t id = 0;  // only `probe` and the viewer show it, so no result depends on it
  Place place;
  std::uint8_t species = kNone;  // kNone once it is dead
  bool female = false;
};

// A species as it stands in this round.
struct Tribe {
  Kind kind;
  SpeciesSet food, predators, rivals;  // none holds the species itself
  std::int64_t population = 0, energy = 0;
  std::int64_t births = 0, deaths = 0;  // since seeding
};

// All the energy there has been: seeded + grown = spent + lost + what the living hold.
// The largest board can grow 2^55 in a cycle, so 64 bits would last only a few hundred cycles.
struct Ledger {
  using Amount = __int128_t;

  Amount seeded = 0;  // held by the founders at the start
  Amount grown = 0;   // gained by plants
  Amount spent = 0;   // paid for moving and living
  Amount lost = 0;    // held by those that died of age or that the referee removed

  Amount held() const { return seeded + grown - spent - lost; }
};

// The living hold their energy in 64 bits. This leaves room for what one more cycle can grow, and
// only species that eat each other can hoard so much.
inline constexpr std::int64_t kMostHeld = INT64_MAX - (std::int64_t{1} << 56);

// Each species has a plane of all its members, and one of the fertile of each sex.
enum Layer : std::uint8_t { kEveryone, kFertileMales, kFertileFemales, kLayers };
constexpr int plane_number(int species, int layer) { return species * kLayers + layer; }
constexpr int fertile_layer(bool female) { return kFertileMales + female; }

// The whole state of a round, and the small changes that keep its parts in agreement.
struct Land {
  // An empty board, for a setup that has been validated.
  explicit Land(const RoundSetup& setup);

  Cell& at(Place place) { return cells[board.index(place)]; }
  const Cell& at(Place place) const { return cells[board.index(place)]; }

  const Kind& kind_of(const Animal& animal) const { return tribes[animal.species].kind; }
  bool hungry(const Animal& animal) const { return animal.energy < kind_of(animal).capacity; }
  bool fertile(const Animal& animal) const {
    const Kind& kind = kind_of(animal);
    return (animal.age >= kind.maturity) & (animal.energy >= kind.breeding_energy);
  }

  // An animal's place, age and energy may change only while it is lifted off the board.
  void lift(const Animal& animal) {
    assert(at(animal.place).occupant == animal.species);
    at(animal.place).occupant = kNone;
    flip(animal);
  }
  void put_down(const Animal& animal) {
    Cell& cell = at(animal.place);
    assert(cell.occupant == kNone && animal.energy > 0);
    cell.occupant = animal.species;
    cell.animal = static_cast<std::uint32_t>(&animal - animals.data());
    flip(animal);
  }
  void add_energy(Animal& lifted, std::int64_t energy) {
    lifted.energy += energy;
    tribes[lifted.species].energy += energy;
  }

  void post(int species, std::string_view item, std::int64_t energy, int other = kNobody) const {
    if (books != nullptr) [[unlikely]]
      books->post(species, item, static_cast<double>(energy), other);
  }
  void count_birth(int species) {
    ++tribes[species].births;
    if (books != nullptr) ++books->accounts[species].births;
  }

  // The caller accounts for the energy that these four bring or return.
  void add_animal(Animal animal);
  std::int64_t remove_animal(Animal& lifted);
  void add_plant(Place place, int species, int energy);
  int remove_plant(Place place);

  Board board;
  std::vector<Cell> cells;
  std::vector<Plane> planes;    // what the cells hold, again, for quick looking
  std::vector<Animal> animals;  // in the order of their turns; the dead stay until the next cycle
  std::vector<Animal> former_animals;  // scratch space for draw_order
  std::vector<Tribe> tribes;           // by species
  Ledger ledger;
  Random random;
  std::uint32_t last_id = 0;
  Books* books = nullptr;  // in a round that keeps them

 private:
  void flip(const Animal& animal) {
    planes[plane_number(animal.species, kEveryone)].flip(animal.place);
    if (!fertile(animal)) return;
    planes[plane_number(animal.species, fertile_layer(animal.female))].flip(animal.place);
  }
};

// Whether the cells, the animals, the planes, each species' totals and the ledger all agree, as
// they must between turns. It counts everything afresh, so it is for assertions and tests.
bool is_consistent(const Land& land);

Board board_of(const Settings& world);

}  // namespace palestra::grid
