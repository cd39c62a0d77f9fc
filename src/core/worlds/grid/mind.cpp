#include "core/worlds/grid/mind.hpp"

#include "core/worlds/grid/species.hpp"

namespace palestra::grid {
namespace {

Quarry members_of(SpeciesSet set) {
  Quarry planes;
  for (int species = 0; species < kMostSpecies; ++species) {
    if (set.has(species)) planes.push_back(plane_number(species, kEveryone));
  }
  return planes;
}

// Each direction is a lane.
template <class Function>
void fill_by_direction(rules::Register& values, Function function) {
  const auto value = [&](int lane) {
    return lane < kDirections ? static_cast<double>(function(lane)) : 0;
  };
  values.set_pairs([&](int lane) { return rules::Pair{value(lane), value(lane + 1)}; });
}

// Widened a step at a time, which compilers turn into a few vector instructions.
void fill_from_bytes(rules::Register& values, ByDirection bytes) {
  using Shorts = std::uint16_t __attribute__((vector_size(32)));
  using Ints = std::int32_t __attribute__((vector_size(64)));
  using Doubles = double __attribute__((vector_size(128)));
  const Ints ints = __builtin_convertvector(__builtin_convertvector(bytes, Shorts), Ints);
  const Doubles doubles = __builtin_convertvector(ints, Doubles);
  values.set_pairs([&](int lane) { return rules::Pair{doubles[lane], doubles[lane + 1]}; });
}

}  // namespace

Texts Mind::own_columns() { return {"animal", "species", "cell", "decision", "option"}; }

Mind::Mind(Land& land, int species, const RoundSetup& setup, rules::DecisionLog& log)
    : land_(land),
      tribe_(land.tribes[species]),
      name_(setup.species[species].name),
      log_(setup.probed ? &log : nullptr),
      sight_(land, tribe_.kind.sight, setup.plain),
      mover_(parsed_of(setup.species[species]).strategies[kMoveQuestion], setup),
      targeter_(parsed_of(setup.species[species]).strategies[kTargetQuestion], setup),
      takes_aim_(
          parsed_of(setup.species[species]).strategies[kMoveQuestion].uses(kDistanceToTarget)) {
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
  std::vector<ProbeRow> rows;
  rows.reserve(decision.options.size());
  for (const rules::Decision::Option& option : decision.options) {
    rows.push_back({std::int64_t{animal.id}, name_, std::int64_t{land_.board.number(animal.place)},
                    decision.question->name,
                    std::int64_t{land_.board.number(place_of(option.number))}});
  }
  log_->add(decision, std::move(rows));
}

int Mind::decide(const Animal& animal) {
  if (takes_aim_) target_ = choose_target(animal);
  const int choice = mover_.choose_lane(
      legal_moves(animal), land_.random,
      [&](int feature, rules::Register& values) { measure(feature, animal, values); });
  if (log_ != nullptr) {
    log(animal, mover_, [&](int direction) { return animal.place + kSteps[direction]; });
  }
  return choice == rules::kNoOption ? kStay : choice;
}

bool Mind::feels_crowded(const Animal& animal) {
  if (tribe_.kind.crowd_limit == 0) return false;
  const std::array<Quarry, kSenses>& quarries = quarries_[animal.female];
  const int kin = sight_.count(quarries[kKin], animal.place);
  return kin + sight_.count(quarries[kRivals], animal.place) > tribe_.kind.crowd_limit;
}

// It may stay, step to a free cell, or attack prey if it is hungry.
rules::LaneSet Mind::legal_moves(const Animal& animal) const {
  SpeciesSet open = land_.hungry(animal) ? tribe_.food : SpeciesSet();
  open.add(kNone);
  rules::LaneSet legal = 1 << kStay;
  land_.board.for_each_neighbour(animal.place, [&](int direction, int index) {
    legal |= rules::LaneSet{open.has(land_.cells[index].occupant)} << direction;
  });
  return legal;
}

[[gnu::flatten]] void Mind::measure(int feature, const Animal& animal, rules::Register& values) {
  const auto fill = [&](auto function) { fill_by_direction(values, function); };
  const auto to = [&](int direction) { return animal.place + kSteps[direction]; };
  const auto fill_neighbours = [&](auto function) {
    std::array<std::int64_t, kDirections> found{};
    land_.board.for_each_neighbour(animal.place, [&](int direction, int index) {
      found[direction] = function(land_.cells[index]);
    });
    fill([&](int direction) { return found[direction]; });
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

void Mind::measure_sensed(int feature, const Animal& animal, rules::Register& values) {
  const Quarry& quarry = quarries_[animal.female][feature / kGauges];
  if (feature % kGauges == kSeen) return values.fill(sight_.count(quarry, animal.place));
  const ByDirection sensed = feature % kGauges == kDistance ? sight_.distances(quarry, animal.place)
                                                            : sight_.near(quarry, animal.place);
  fill_from_bytes(values, sensed);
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
std::int64_t Mind::meal(const Cell& cell) const {
  if (tribe_.food.has(cell.occupant)) return land_.animals[cell.animal].energy;
  return cell.plant_energy * tribe_.food.has(cell.plant);
}

template <class Fill>
void Mind::measure_targets(int feature, const Animal& animal, std::span<const Sighting> seen,
                           const Fill& fill) const {
  const auto is_plant = [&](int i) { return land_.at(seen[i].place).plant == seen[i].species; };
  const auto prey = [&](int i) -> auto& { return land_.animals[land_.at(seen[i].place).animal]; };
  switch (feature) {
    case kTargetDistance:
      return fill([&](int i) { return distance(animal.place, seen[i].place); });
    case kTargetEnergy:
      return fill([&](int i) {
        return is_plant(i) ? land_.at(seen[i].place).plant_energy : prey(i).energy;
      });
    case kTargetPlant:
      return fill(is_plant);
    case kTargetAge:
      return fill([&](int i) { return is_plant(i) ? 0 : prey(i).age; });
    case kTargetFemale:
      return fill([&](int i) { return !is_plant(i) && prey(i).female; });
    case kTargetFertile:
      return fill([&](int i) { return !is_plant(i) && land_.fertile(prey(i)); });
    case kTargetDangerous:
      return fill([&](int i) { return tribe_.predators.has(seen[i].species); });
    case kTargetEscape:
      return fill([&](int i) { return is_plant(i) ? 0 : land_.kind_of(prey(i)).escape; });
    default:
      return fill([&](int) { return own_feature(feature, animal); });
  }
}

std::optional<Place> Mind::choose_target(const Animal& animal) {
  if (!land_.hungry(animal)) return std::nullopt;
  const std::span<const Sighting> seen = sight_.list(quarries_[animal.female][kFood], animal.place);
  if (seen.empty()) return std::nullopt;
  const int choice = targeter_.choose_by_feature(
      static_cast<int>(seen.size()), land_.random,
      [&](int feature, const auto& fill) { measure_targets(feature, animal, seen, fill); });
  if (log_ != nullptr) log(animal, targeter_, [&](int option) { return seen[option].place; });
  if (choice == rules::kNoOption) return std::nullopt;
  return seen[choice].place;
}

}  // namespace palestra::grid
