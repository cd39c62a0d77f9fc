#include "core/worlds/grid/animals.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "core/worlds/grid/order.hpp"

namespace palestra::grid {
namespace {

constexpr Cause kEaten = {"eaten", "was eaten by {}"}, kStarved = {"starvation", "starved"};
constexpr Cause kOldAge = {"old age", "died of old age"};

void enter_meal(Books& books, int eater, int food, std::int64_t energy, std::int64_t id) {
  books.post(eater, "eating", static_cast<double>(energy), food);
  books.post(food, "being eaten", static_cast<double>(-energy), eater);
  books.bury(food, kEaten, eater, id);
  ++books.accounts[eater].attacks[food];
}

void let_die(Land& land, Animal& lifted, const Cause& cause) {
  land.post(lifted.species, kLostAtDeath, -lifted.energy);
  if (land.books != nullptr) land.books->bury(lifted.species, cause, kNobody, lifted.id);
  land.ledger.lost += land.remove_animal(lifted);
}

void spend(Land& land, Animal& animal, std::string_view item, std::int64_t cost) {
  const std::int64_t paid = std::min(cost, animal.energy);
  land.add_energy(animal, -paid);
  land.ledger.spent += paid;
  land.post(animal.species, item, -paid);
}

// Returns false if the prey got away, which leaves the attacker where it was.
bool step_and_eat(Land& land, Animal& animal, Place to, bool hungry) {
  assert(land.board.contains(to));
  const Cell& cell = land.at(to);
  if (cell.occupant != kNone) {
    assert(hungry && land.tribes[animal.species].food.has(cell.occupant));
    Animal& prey = land.animals[cell.animal];
    if (land.random.chance(land.kind_of(prey).escape)) return false;
    if (land.books != nullptr)
      enter_meal(*land.books, animal.species, prey.species, prey.energy, prey.id);
    land.lift(prey);
    land.add_energy(animal, land.remove_animal(prey));
  } else if (hungry && land.tribes[animal.species].food.has(cell.plant)) {
    if (land.books != nullptr)
      enter_meal(*land.books, animal.species, cell.plant, cell.plant_energy, 0);
    land.add_energy(animal, land.remove_plant(to));
  }
  animal.place = to;
  return true;
}

// Picks at random one of the neighbours whose cells are `wanted`.
template <class Wanted>
std::optional<Place> pick_neighbour(Land& land, Place place, Wanted wanted) {
  std::array<int, kDirections> directions{};
  int count = 0;
  land.board.for_each_neighbour(place, [&](int direction, int index) {
    directions[count] = direction;
    count += wanted(land.cells[index]);
  });
  if (count == 0) return std::nullopt;
  return place + kSteps[directions[land.random.below(count)]];
}

// A fertile animal that has just stepped mates with a fertile neighbour of the other sex, if it has
// one and there is room. The child is born next to its mother.
void breed(Land& land, Animal& animal, Mind& mind) {
  const auto mate_at = pick_neighbour(land, animal.place, [&](const Cell& cell) {
    if (cell.occupant != animal.species) return false;
    const Animal& other = land.animals[cell.animal];
    return other.female != animal.female && land.fertile(other);
  });
  if (!mate_at || mind.feels_crowded(animal)) return;
  Animal& mate = land.animals[land.at(*mate_at).animal];
  const Cell* own_cell = &land.at(animal.place);
  const auto cradle =
      pick_neighbour(land, (animal.female ? animal : mate).place,
                     [&](const Cell& cell) { return cell.occupant == kNone && &cell != own_cell; });
  if (!cradle) return;
  const std::int64_t gift = land.kind_of(animal).gift;
  land.add_energy(animal, -gift);
  land.lift(mate);
  land.add_energy(mate, -gift);
  land.put_down(mate);
  assert(land.animals.size() < land.animals.capacity());  // or the parents would move in memory
  land.add_animal({2 * gift, 0, 0, *cradle, animal.species, land.random.coin()});
  land.count_birth(animal.species);
}

// Feeding and mating both take a step, so an animal that cannot move does neither.
void take_turn(Land& land, Animal& animal, Mind& mind) {
  const Kind& kind = land.kind_of(animal);
  land.lift(animal);
  const int direction =
      kind.pace == 1 || land.random.chance(kind.pace) ? mind.decide(animal) : kStay;
  if (direction != kStay) {
    const bool hungry = land.hungry(animal);
    spend(land, animal, "moving", kind.step_cost);
    const bool arrived = step_and_eat(land, animal, animal.place + kSteps[direction], hungry);
    if (arrived && land.fertile(animal)) breed(land, animal, mind);
  }
  spend(land, animal, "metabolism", kind.metabolism);
  if (++animal.age >= kind.lifespan || animal.energy == 0) {
    let_die(land, animal, animal.energy == 0 ? kStarved : kOldAge);
  } else {
    land.put_down(animal);
  }
}

}  // namespace

std::int64_t take_turns(Land& land, const Minds& minds) {
  const std::vector<District> districts = draw_order(land);
  std::int64_t turns = 0;
  for (const District& district : districts) {
    if (districts.size() > 1) prefetch(land, district);
    for (std::size_t i = district.begin; i < district.end; ++i) {
      Animal& animal = land.animals[i];
      if (animal.species == kNone) continue;
      take_turn(land, animal, *minds[animal.species]);
      ++turns;
    }
  }
  return turns;
}

void remove_weakest(Land& land, int species, std::int64_t count, Cause cause) {
  std::vector<Animal*> members;
  for (Animal& animal : land.animals) {
    if (animal.species == species) members.push_back(&animal);
  }
  // Equals go in the order of their turns, which is random.
  const auto doomed = members.begin() + std::min<std::int64_t>(count, std::ssize(members));
  std::nth_element(members.begin(), doomed, members.end(), [](const Animal* a, const Animal* b) {
    return a->energy != b->energy ? a->energy < b->energy : a < b;
  });
  std::for_each(members.begin(), doomed, [&](Animal* animal) {
    land.lift(*animal);
    let_die(land, *animal, cause);
  });
}

}  // namespace palestra::grid
