#include "core/worlds/grid/snapshot.hpp"

namespace palestra::grid {
namespace {

// No round comes near these. A snapshot with more is refused, so that no sum can overflow.
constexpr std::int64_t kMostInUpperHalf = INT32_MAX, kMostLives = INT64_MAX / 2;

void save_ledger(const Ledger& ledger, Encoder& snapshot) {
  for (const Ledger::Amount line : {ledger.seeded, ledger.grown, ledger.spent, ledger.lost}) {
    snapshot(static_cast<std::int64_t>(line >> 64), static_cast<std::uint64_t>(line));
  }
}

void restore_ledger(Ledger& ledger, Decoder& snapshot) {
  for (Ledger::Amount* line : {&ledger.seeded, &ledger.grown, &ledger.spent, &ledger.lost}) {
    *line = Ledger::Amount{snapshot.number(0, kMostInUpperHalf)} << 64;
    *line += snapshot.read<std::uint64_t>();
  }
  Decoder::require(ledger.held() >= 0 && ledger.held() <= kMostHeld);
}

std::int64_t headcount(const Land& land, bool plants) {
  std::int64_t count = 0;
  for (const Tribe& tribe : land.tribes) {
    if (tribe.kind.is_plant() == plants) count += tribe.population;
  }
  return count;
}

// A plant's species and the bare cells before it share one number, which mostly takes one byte.
void save_plants(const Land& land, Encoder& snapshot) {
  snapshot(headcount(land, true));
  std::int64_t bare = 0;
  for (const Cell& cell : land.cells) {
    if (cell.plant == kNone) {
      ++bare;
    } else {
      snapshot(bare * std::ssize(land.tribes) + cell.plant, cell.plant_energy);
      bare = 0;
    }
  }
}

void restore_plants(Land& land, Decoder& snapshot) {
  const int cells = land.board.cell_count(), tribes = static_cast<int>(land.tribes.size());
  int number = 0;  // of the last plant's cell
  for (auto left = snapshot.number(0, cells); left > 0; --left) {
    const auto both = static_cast<int>(snapshot.number(0, (cells - number) * tribes - 1));
    const auto energy = static_cast<int>(snapshot.number(1, static_cast<int>(kMostEnergy)));
    const int species = both % tribes;
    Decoder::require(land.tribes[species].kind.is_plant());
    number += both / tribes + 1;
    land.add_plant(land.board.place(number), species, energy);
  }
}

// The order of the living is kept, since the next order of turns is drawn from it.
void save_animals(const Land& land, Encoder& snapshot) {
  snapshot(headcount(land, false));
  for (const Animal& animal : land.animals) {
    if (animal.species == kNone) continue;
    snapshot(animal.energy, animal.age, animal.id, land.board.number(animal.place), animal.species,
             animal.female);
  }
}

// `energy` is what the ledger leaves for the animals, and they must hold exactly that.
void restore_animals(Land& land, std::int64_t energy, Decoder& snapshot) {
  const std::int64_t count = snapshot.number(0, land.board.cell_count());
  land.animals.reserve(count);
  for (std::int64_t i = 0; i < count; ++i) {
    Animal animal;
    animal.energy = snapshot.number(1, energy);
    energy -= animal.energy;
    animal.age = static_cast<std::int32_t>(snapshot.number(0, static_cast<int>(kOldest)));
    const auto id = snapshot.read<std::uint32_t>();
    animal.place = land.board.place(static_cast<int>(snapshot.number(1, land.board.cell_count())));
    animal.species = static_cast<std::uint8_t>(snapshot.number(0, std::ssize(land.tribes) - 1));
    snapshot(animal.female);
    Decoder::require(!land.kind_of(animal).is_plant() && land.at(animal.place).occupant == kNone);
    land.add_animal(animal);
    land.animals.back().id = id;
  }
  Decoder::require(energy == 0);
}

}  // namespace

void save_land(const Land& land, Encoder& snapshot) {
  save_ledger(land.ledger, snapshot);
  save_plants(land, snapshot);
  save_animals(land, snapshot);
  for (const Tribe& tribe : land.tribes) snapshot(tribe.births, tribe.deaths);
  snapshot(land.random, land.last_id);
}

void restore_land(Land& land, Decoder& snapshot) {
  restore_ledger(land.ledger, snapshot);
  restore_plants(land, snapshot);
  auto energy = static_cast<std::int64_t>(land.ledger.held());
  for (const Tribe& tribe : land.tribes) energy -= tribe.energy;
  restore_animals(land, energy, snapshot);
  for (Tribe& tribe : land.tribes) {
    for (std::int64_t* count : {&tribe.births, &tribe.deaths})
      *count = snapshot.number(0, kMostLives);
  }
  snapshot(land.random, land.last_id);
}

}  // namespace palestra::grid
