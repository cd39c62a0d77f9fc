#include "core/worlds/grid/field.hpp"

namespace palestra::grid {
namespace {

using testing::HasSubstr;

SpeciesEntry counted(const std::string& name, Whole count) {
  return {name, {"", "kind = 'blable'"}, {{"count", count}}};
}

TEST(GridChecks, NameWhatMakesNoSense) {
  const SpeciesEntry blable = placed("a", "blable", "", {1});
  std::vector<SpeciesEntry> throng;
  for (int i = 1; i <= 61; ++i) throng.push_back(counted(std::to_string(i), 1));
  const std::tuple<std::vector<SpeciesEntry>, Settings, const char*> cases[] = {
      {{blable},
       {{"kinds.blabel.sight", Whole{2}}},
       "unknown kind 'blabel'; did you mean 'blable'?"},
      {{blable},
       {{"kinds.wolf.diet", Texts{"itter"}}},
       "world.kinds.wolf.diet: error: unknown kind"},
      {{blable}, {{"kinds.aloe-vera.growth", Whole{2}}}, "write the kind as aloe_vera"},
      {{blable}, {{"kinds.sea weed.diet", Texts{}}}, "write the kind as sea_weed"},
      {{blable}, {{"kinds.blable.growth", Whole{2}}}, "is an animal, so it has no growth"},
      {{blable}, {{"kinds.aloe_vera.sight", Whole{2}}}, "is a plant, so it has no sight"},
      {{blable}, {{"kinds.iter.lifespan", Whole{50}}}, "kinds.iter.lifespan: error: the maturity"},
      {{blable}, {{"kinds.blable.gift", Whole{80}}}, "not below its breeding_energy"},
      {{blable}, {{"kinds.aloe_vera.gift", Whole{20}}}, "not below its capacity"},
      {{blable}, {{"kinds.blable.sight", Whole{16}}}, "from 0 to 15"},
      {{blable}, {{"width", Whole{4097}}}, "from 1 to 4096"},
      {{placed("a", "wolf", "", {1})}, {}, "unknown kind 'wolf'"},
      {{{"a", {"a.toml", "base = 1"}}}, {}, "a.toml:1: error: the species names no kind"},
      {{placed("a", "blable", "plant = true", {1})}, {}, "which is an animal"},
      {{placed("a", "moss", "", {1})}, {{"kinds.moss.diet", Texts{}}}, "set plant = true"},
      {{placed("a", "aloe_vera", "", {1}, {{"sex", "male"}})}, {}, "a plant has no sex"},
      {{blable, placed("a", "blable", kStill, {2})}, {}, "differ in kind or rules"},
      {{placed("a", "blable", "", {50})}, {}, "'[50]' is no cell of the 7 x 7 board"},
      {{placed("a", "blable", "", {0})}, {}, "is no cell"},
      {{placed("a", "blable", "", {1.5})}, {}, "is no cell"},
      {{blable, placed("b", "iter", "", {1})}, {}, "two founders are put on cell 1"},
      {{counted("a", 25), counted("b", 25)}, {}, "50 animals do not fit"},
      {throng, {{"width", Whole{50}}}, "more than 60 species"},
  };
  for (const auto& one : cases) {
    EXPECT_THAT(refusal([&] { Field::setup_for(std::get<0>(one), std::get<1>(one)); }),
                HasSubstr(std::get<2>(one)));
  }
}

TEST(GridChecks, CountOnlyTheContestantsThatMeet) {
  RoundSetup setup = Field::setup_for({counted("a", 24), counted("b", 25)}, {});
  EXPECT_EQ(GridWorld(setup).land().animals.size(), 49);
  setup.species.push_back(setup.species[0]);
  EXPECT_TRUE(world_type().validate(setup, 2).empty());
  EXPECT_EQ(world_type().validate(setup, 3).size(), 1);
}

TEST(GridChecks, WarnOfWhatIsDoubtful) {
  const std::pair<SpeciesEntry, const char*> cases[] = {
      {placed("a", "iter", "", {1}), "it will starve"},
      {placed("a", "aloe_vera", "base = 1", {1}), "a plant decides nothing"},
      {placed("a", "blable", "target.base = 1", {1}), "no move is scored by it"}};
  for (const auto& [entry, words] : cases) {
    const RoundSetup setup = Field::setup_for({entry, placed("b", "iter", "", {9})}, {});
    Diagnostics warnings;
    world_type().load(entry.source, warnings);
    world_type().advise(entry.source, setup.species[0].founders[0], setup, warnings);
    EXPECT_THAT(warnings.at(0).message, HasSubstr(words));
  }
}

TEST(GridFiles, AreRecognisedByTheirKind) {
  EXPECT_TRUE(world_type().recognises(rules_support::example("grid", "wary").source));
  EXPECT_FALSE(world_type().recognises(rules_support::example("parchis", "classic").source));
}

TEST(GridFounders, FollowTheirKindsDensityOrTheirPlaces) {
  const RoundSpec spec{
      .species = {counted("a", -1), {"b", {"", "kind = 'iter'"}, {{"at", Points{{2, 1}}}}}}};
  const RoundSetup setup = set_up(world_type(), spec);
  const GridWorld world(setup);
  EXPECT_EQ(setup.species[0].name, "Aloe Vera");
  EXPECT_EQ(world.population(0), 880);
  EXPECT_EQ(world.population(1), 88);
  const auto& animals = world.land().animals;
  EXPECT_EQ(std::count_if(animals.begin(), animals.end(), [](auto& a) { return !a.female; }), 44);
  EXPECT_EQ(world.land().cells[52].occupant, 2);
}

}  // namespace
}  // namespace palestra::grid
