#include "core/worlds/grid/mind.hpp"

#include "core/worlds/grid/instinct.hpp"

namespace palestra::grid {
namespace {

Quarry members_of(SpeciesSet set) {
  Quarry planes;
  for (int species = 0; species < kMostSpecies; ++species) {
    if (set.has(species)) planes.push_back(plane_number(species, kEveryone));
  }
  return planes;
}

template <class Function>
void fill_by_direction(std::array<double, kDirections>& values, Function function) {
#pragma GCC unroll 9
  for (int direction = 0; direction < kDirections; ++direction) {
    values[direction] = function(direction);
  }
}

}  // namespace

Texts Mind::own_columns() { return {"animal", "species", "cell", "decision", "option"}; }

Mind::Mind(Land& land, int species, const RoundSetup& setup, rules::DecisionLog& log)
    : land_(land),
      tribe_(land.tribes[species]),
      name_(setup.species[species].name),
      log_(setup.probed ? &log : nullptr),
      sight_(land, tribe_.kind.sight, setup.plain),
      mover_(instinct_of(setup.species[species]).strategies[kMoveQuestion], setup),
      targeter_(instinct_of(setup.species[species]).strategies[kTargetQuestion], setup),
      takes_aim_(
          instinct_of(setup.species[species]).strategies[kMoveQuestion].uses(kDistanceToTarget)) {
  for (const bool female : {false, true}) {
    std::array<Quarry, kSenses>& quarries = quarries_[female];
    quarries[kFood] = members_of(tribe_.food);
    quarries[kPredators] = members_of(tribe_.predators);
    quarries[kRivals] = members_of(tribe_.rivals);
    quarries[kMates] = {plane_number(species, fertile_layer(!female))};
    quarries[kKin] = {plane_number(species, kEveryone)};
  }
}

template <class PlaceOf>
void Mind::log(const Animal& animal, const rules::Chooser& chooser, PlaceOf place_of) {
  const rules::Decision& decision = chooser.decision();
  std::vector<ProbeRow> rows(decision.options.size());
  for (int option = 0; option < std::ssize(rows); ++option) {
    rows[option] = {std::int64_t{animal.id}, name_, std::int64_t{land_.board.number(animal.place)},
                    decision.question->name, std::int64_t{land_.board.number(place_of(option))}};
  }
  log_->add(decision, std::move(rows));
}

int Mind::decide(const Animal& animal) {
  if (takes_aim_) target_ = choose_target(animal);
  const int count = list_moves(animal);
  for (const int feature : mover_.wanted()) measure(feature, animal, values_[feature]);
  const int choice = mover_.choose(count, land_.random, [&](int feature, int option) {
    return values_[feature][moves_[option]];
  });
  if (log_ != nullptr) {
    log(animal, mover_, [&](int option) { return animal.place + kSteps[moves_[option]]; });
  }
  return choice == rules::kNoOption ? kStay : moves_[choice];
}

// It may stay, step to a free cell, or attack prey if it is hungry.
int Mind::list_moves(const Animal& animal) {
  SpeciesSet open = land_.hungry(animal) ? tribe_.food : SpeciesSet();
  open.add(kNone);
  int count = 0;
  moves_[count++] = kStay;
  land_.board.for_each_neighbour(animal.place, [&](int direction, int index) {
    moves_[count] = direction;
    count += open.has(land_.cells[index].occupant);
  });
  return count;
}

void Mind::measure(int feature, const Animal& animal, Values& values) {
  const auto fill = [&](auto function) { fill_by_direction(values, function); };
  const auto to = [&](int direction) { return animal.place + kSteps[direction]; };
  const auto fill_neighbours = [&](auto function) {
    values.fill(0);
    land_.board.for_each_neighbour(animal.place, [&](int direction, int index) {
      values[direction] = function(land_.cells[index]);
    });
  };
  switch (feature) {
    case kStays:
      return fill([](int direction) { return direction == kStay; });
    case kDx:
      return fill([](int direction) { return kSteps[direction].x; });
    case kDy:
      return fill([](int direction) { return kSteps[direction].y; });
    case kColumn:
      return fill([&](int direction) { return to(direction).x; });
    case kRow:
      return fill([&](int direction) { return to(direction).y; });
    case kBorder:
      return fill([&](int direction) { return land_.board.borders(to(direction)) != 0; });
    case kCorner:
      return fill([&](int direction) { return land_.board.is_corner(to(direction)); });
    case kMeal:
      if (!land_.hungry(animal)) return values.fill(0);
      return fill_neighbours([&](const Cell& cell) { return meal(cell); });
    case kAttacks:
      return fill_neighbours([](const Cell& cell) { return cell.occupant != kNone; });
    case kDistanceToTarget:
      return fill(
          [&](int direction) { return target_ ? distance(to(direction), *target_) : kUnseen; });
    default:
      if (feature >= kFirstSensed) return measure_sensed(feature - kFirstSensed, animal, values);
      values.fill(own_feature(feature, animal));
  }
}

void Mind::measure_sensed(int feature, const Animal& animal, Values& values) {
  const Quarry& quarry = quarries_[animal.female][feature / kGauges];
  if (feature % kGauges == kSeen) return values.fill(sight_.count(quarry, animal.place));
  const ByDirection sensed = feature % kGauges == kDistance ? sight_.distances(quarry, animal.place)
                                                            : sight_.near(quarry, animal.place);
  fill_by_direction(values, [&](int direction) { return sensed[direction]; });
}

double Mind::own_feature(int feature, const Animal& animal) const {
  switch (feature) {
    // clang-format off
    case kEnergy:   return static_cast<double>(animal.energy);
    case kAge:      return animal.age;
    case kMale:     return !animal.female;
    case kFemale:   return animal.female;
    case kFertile:  return land_.fertile(animal);
    case kHungry:   return land_.hungry(animal);
    case kCapacity: return tribe_.kind.capacity;
    case kLifespan: return tribe_.kind.lifespan;
    default:        return tribe_.kind.sight;
      // clang-format on
  }
}

// What a hungry animal would win by stepping there. It eats once a turn, and prey comes first.
double Mind::meal(const Cell& cell) const {
  if (tribe_.food.has(cell.occupant)) return static_cast<double>(land_.animals[cell.animal].energy);
  return cell.plant_energy * tribe_.food.has(cell.plant);
}

std::optional<Place> Mind::choose_target(const Animal& animal) {
  const std::vector<Sighting>& seen = sight_.list(quarries_[animal.female][kFood], animal.place);
  if (seen.empty()) return std::nullopt;
  const int choice = targeter_.choose(
      static_cast<int>(seen.size()), land_.random,
      [&](int feature, int option) { return target_feature(feature, animal, seen[option]); });
  if (log_ != nullptr) log(animal, targeter_, [&](int option) { return seen[option].place; });
  if (choice == rules::kNoOption) return std::nullopt;
  return seen[choice].place;
}

double Mind::target_feature(int feature, const Animal& animal, const Sighting& target) const {
  if (feature < kOwnFeatures) return own_feature(feature, animal);
  if (feature == kTargetDistance) return distance(animal.place, target.place);
  const Cell& cell = land_.at(target.place);
  if (cell.plant == target.species) {
    return feature == kTargetEnergy ? cell.plant_energy : feature == kTargetPlant;
  }
  const Animal& prey = land_.animals[cell.animal];
  switch (feature) {
    // clang-format off
    case kTargetEnergy:    return static_cast<double>(prey.energy);
    case kTargetAge:       return prey.age;
    case kTargetFemale:    return prey.female;
    case kTargetFertile:   return land_.fertile(prey);
    case kTargetDangerous: return tribe_.predators.has(prey.species);
    case kTargetEscape:    return land_.kind_of(prey).escape;
    default:               return 0;  // it is no plant
      // clang-format on
  }
}

}  // namespace palestra::grid
