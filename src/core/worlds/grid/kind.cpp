#include "core/worlds/grid/kind.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace palestra::grid {
namespace {

constexpr std::string_view kKindPrefix = "kinds.";

enum class Whose : std::uint8_t { kAll, kPlants, kAnimals };

struct Trait {
  Whose whose;
  std::variant<int Kind::*, double Kind::*, Texts Kind::*> member;
  Setting row;  // named without the prefix
};

// The defaults are a Blable's, and Aloe Vera's for the traits that only plants have.
const std::vector<Trait>& traits() {
  using enum Whose;
  using S = Setting;
  static const std::vector<Trait> table = {
      {kAll, &Kind::diet, S::texts("diet", {}, "the kinds that it eats; none makes it a plant")},
      {kAll, &Kind::density,
       S::real("density", 40, 0, 1000, "founders per 1,000 cells of a species with no `count`")},
      {kAll, &Kind::start_energy,
       S::integer("start_energy", 60, 1, kMostEnergy, "energy of a founder")},
      {kAll, &Kind::capacity,
       S::integer("capacity", 120, 1, kMostEnergy,
                  "energy at which a plant is full-grown, or an animal too full to eat")},
      {kAll, &Kind::gift,
       S::integer("gift", 20, 1, kMostEnergy, "energy that each parent passes to a child")},
      {kPlants, &Kind::growth,
       S::integer("growth", 3, 0, kMostEnergy, "energy that a plant gains each cycle")
           .changeable()},
      {kPlants, &Kind::spread,
       S::real("spread", 0.2, 0, 1, "chance each cycle that a full-grown plant drops a seed")
           .changeable()},
      {kPlants, &Kind::seeding,
       S::real("seeding", 20, 0, 1000, "buried seeds that sprout each cycle, per 1,000 cells")
           .changeable()},
      {kAnimals, &Kind::sight, S::integer("sight", 3, 0, kFarthestSight, "sight radius, in steps")},
      {kAnimals, &Kind::pace,
       S::real("pace", 1, 0, 1, "chance each cycle that it may move; at 0 it cannot").changeable()},
      {kAnimals, &Kind::metabolism,
       S::integer("metabolism", 1, 0, kMostEnergy, "energy spent on living each cycle")
           .changeable()},
      {kAnimals, &Kind::step_cost,
       S::integer("step_cost", 1, 0, kMostEnergy, "energy spent on a step or an attack")
           .changeable()},
      {kAnimals, &Kind::escape,
       S::real("escape", 0.3, 0, 1, "chance that an attack on it fails").changeable()},
      {kAnimals, &Kind::maturity,
       S::integer("maturity", 15, 0, kOldest, "age from which it can breed, and of a founder")},
      {kAnimals, &Kind::breeding_energy,
       S::integer("breeding_energy", 80, 1, kMostEnergy, "energy that it needs to breed")},
      {kAnimals, &Kind::crowd_limit,
       S::integer(
           "crowd_limit", 0, 0, 1000,
           "kin and rivals in sight, a mate included, above which it will not breed; 0 is off")
           .changeable()},
      {kAnimals, &Kind::lifespan,
       S::integer("lifespan", 200, 1, kOldest, "age at which it dies, in cycles").changeable()},
  };
  return table;
}

const Trait& trait_named(std::string_view name) {
  return *std::find_if(traits().begin(), traits().end(),
                       [&](const Trait& trait) { return trait.row.name == name; });
}

void assign(int& member, const Value& value) {
  member = static_cast<int>(std::get<std::int64_t>(value));
}
void assign(double& member, const Value& value) { member = std::get<double>(value); }
void assign(Texts& member, const Value& value) {
  member = std::get<Texts>(value);
  for (std::string& name : member) name = kind_name(name);
}

void set_trait(Kind& kind, const Trait& trait, const Value& value) {
  std::visit([&](auto member) { assign(kind.*member, trait.row.accept(value, {})); }, trait.member);
}

}  // namespace

bool Kind::eats(const std::string& kind) const {
  return std::find(diet.begin(), diet.end(), kind) != diet.end();
}

bool Kind::has_trait(std::string_view trait) const {
  return trait_named(trait).whose != (is_plant() ? Whose::kAnimals : Whose::kPlants);
}

std::string kind_name(std::string_view text) {
  std::string name = lower_case(text);
  std::replace_if(
      name.begin(), name.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

KindKey split_kind_key(std::string_view key) {
  if (!key.starts_with(kKindPrefix)) return {};
  key.remove_prefix(kKindPrefix.size());
  const std::size_t dot = key.rfind('.');
  return {kind_name(key.substr(0, dot)), std::string(key.substr(dot + 1))};
}

const SettingTable& kind_settings() {
  static const SettingTable table = [] {
    SettingTable rows;
    for (const Trait& trait : traits()) rows.emplace_back(trait.row).name.insert(0, "kinds.*.");
    return rows;
  }();
  return table;
}

Settings built_in_kinds() {
  using Whole = std::int64_t;
  return {
      {"kinds.aloe_vera.diet", Texts{}},
      {"kinds.aloe_vera.density", 400.0},
      {"kinds.aloe_vera.start_energy", Whole{10}},
      {"kinds.aloe_vera.capacity", Whole{20}},
      {"kinds.aloe_vera.gift", Whole{4}},
      {"kinds.blable.diet", Texts{kDefaultPlantKind}},
      {"kinds.iter.diet", Texts{"blable"}},
      {"kinds.iter.density", 10.0},
      {"kinds.iter.start_energy", Whole{300}},
      {"kinds.iter.capacity", Whole{300}},
      {"kinds.iter.gift", Whole{60}},
      {"kinds.iter.sight", Whole{8}},
      {"kinds.iter.maturity", Whole{100}},
      {"kinds.iter.breeding_energy", Whole{240}},
      {"kinds.iter.crowd_limit", Whole{3}},
      {"kinds.iter.lifespan", Whole{600}},
  };
}

Kinds read_kinds(const Settings& world) {
  Kind blank;
  for (const Trait& trait : traits()) set_trait(blank, trait, trait.row.default_value);
  Kinds kinds;
  for (const auto& [key, value] : world.all()) {
    const auto [kind, trait] = split_kind_key(key);
    if (trait.empty()) continue;
    set_trait(kinds.try_emplace(kind, blank).first->second, trait_named(trait), value);
  }
  return kinds;
}

}  // namespace palestra::grid
