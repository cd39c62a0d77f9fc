#include "core/worlds/grid/world.hpp"

#include <cassert>

#include "core/worlds/grid/plants.hpp"
#include "core/worlds/grid/seeding.hpp"
#include "core/worlds/grid/snapshot.hpp"
#include "core/worlds/grid/species.hpp"

namespace palestra::grid {
namespace {

std::string amount_text(Ledger::Amount amount) {
  const auto digit = static_cast<char>('0' + amount % 10);
  return (amount >= 10 ? amount_text(amount / 10) : "") + digit;
}

}  // namespace

GridWorld::GridWorld(const RoundSetup& setup) : setup_(setup), land_(setup) {
  seed_founders(land_, setup);
  assert(is_consistent(land_));
}

GridWorld::GridWorld(const RoundSetup& setup, const Settings& settings, Decoder& snapshot)
    : setup_(setup), land_(setup), turns_(snapshot.number(0, INT64_MAX / 2)) {
  change(settings);
  restore_land(land_, snapshot);
  assert(is_consistent(land_));
}

Minds GridWorld::make_minds() {
  Minds minds(setup_.species.size());
  for (int species = 0; species < std::ssize(minds); ++species) {
    if (land_.tribes[species].kind.is_plant()) continue;
    minds[species] = std::make_unique<Mind>(land_, species, setup_, log_);
  }
  return minds;
}

void GridWorld::begin_cycle() {
  log_.clear();
  if (land_.books != nullptr) count_lives();
  grow_plants(land_);
  turns_ += take_turns(land_, minds_);
  assert(is_consistent(land_));
}

void GridWorld::count_lives() const {
  for (std::size_t species = 0; species < land_.tribes.size(); ++species) {
    land_.books->accounts[species].life += land_.tribes[species].population;
  }
  for (const Animal& animal : land_.animals) {
    if (animal.species == kNone) continue;
    Account& account = land_.books->accounts[animal.species];
    if (land_.fertile(animal)) {
      ++account.conditions[{"fertile"}];
    } else if (animal.age >= land_.kind_of(animal).maturity) {
      ++account.conditions[{"too weak to breed", true}];
    }
  }
}

std::vector<Statistic> GridWorld::statistics() {
  return {{"births", "members", "births since seeding; a plant that sprouts is one"},
          {"deaths", "members", "deaths since seeding, of any cause"},
          {"age", "cycles", "mean age of its animals"},
          {"females", "animals", "how many are female"},
          {"fertile", "animals", "how many are old and strong enough to breed"}};
}

void GridWorld::measure(int species, std::vector<double>& values) const {
  const Tribe& tribe = land_.tribes[species];
  double age = 0, females = 0, fertile = 0;
  for (const Animal& animal :
       std::span(land_.animals).first(tribe.kind.is_plant() ? 0 : land_.animals.size())) {
    if (animal.species != species) continue;
    age += animal.age;
    females += animal.female ? 1 : 0;
    fertile += land_.fertile(animal) ? 1 : 0;
  }
  values.insert(values.end(),
                {static_cast<double>(tribe.births), static_cast<double>(tribe.deaths),
                 age / std::max(static_cast<double>(tribe.population), 1.0), females, fertile});
}

// No live setting alters diet, sight or fertility, from which other state is derived.
void GridWorld::change(const Settings& settings) {
  const Kinds kinds = read_kinds(settings);
  for (std::size_t species = 0; species < land_.tribes.size(); ++species) {
    land_.tribes[species].kind = kinds.at(parsed_of(setup_.species[species]).kind);
  }
}

void GridWorld::hash_state(Hash& hash) const {
  for (const Cell& cell : land_.cells) {
    hash.add(std::int64_t{cell.plant_energy} << 16 | cell.plant << 8 | cell.occupant);
    if (cell.occupant == kNone) continue;
    const Animal& animal = land_.animals[cell.animal];
    hash.add(animal.energy).add(animal.age).add(animal.female);
  }
  const Ledger& ledger = land_.ledger;
  for (const Ledger::Amount line : {ledger.seeded, ledger.grown, ledger.spent, ledger.lost}) {
    hash.add(static_cast<std::uint64_t>(line));
  }
}

void GridWorld::save(Encoder& snapshot) const {
  snapshot(turns_);
  save_land(land_, snapshot);
}

Scene GridWorld::scene() const {
  constexpr float kAdult = 0.48F, kYoung = 0.3F;
  Scene scene{static_cast<float>(land_.board.width), static_cast<float>(land_.board.height)};
  scene.fact_headings = {"age", "energy"};
  scene.cells.reserve(land_.cells.size());
  for (const Cell& cell : land_.cells) {
    scene.cells.push_back(cell.plant == kNone ? 0 : cell.plant + 1);
  }
  for (const Animal& animal : land_.animals) {
    if (animal.species == kNone) continue;
    const float radius = animal.age < land_.kind_of(animal).maturity ? kYoung : kAdult;
    Scene::Disc& disc = scene.discs.emplace_back(
        Scene::Disc{animal.place.x + 0.5F, animal.place.y + 0.5F, radius, animal.species});
    disc.id = animal.id;
    disc.facts = {animal.age, animal.energy};
    disc.state =
        std::string(animal.female ? "female" : "male") + (land_.fertile(animal) ? ", fertile" : "");
  }
  for (int species = 0; species < std::ssize(setup_.species); ++species) {
    if (setup_.species[species].role != Role::kPlant) continue;
    scene.key.push_back({Scene::Mark::kCell, species, "a plant: " + setup_.species[species].name});
  }
  if (!scene.discs.empty()) {
    scene.key.push_back({Scene::Mark::kDisc, Scene::kAnySpecies, "a grown animal"});
    scene.key.push_back({Scene::Mark::kSmallDisc, Scene::kAnySpecies, "one too young to breed"});
  }
  const Ledger& ledger = land_.ledger;
  scene.caption = "energy seeded " + amount_text(ledger.seeded) + ", grown " +
                  amount_text(ledger.grown) + ", spent " + amount_text(ledger.spent) + ", lost " +
                  amount_text(ledger.lost);
  return scene;
}

}  // namespace palestra::grid
