#include "core/worlds/darwinbots/biology/births.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

struct Deed {
  const char* dna;
  const char* foul;  // null if it never is one
  Ints levels;
};

// The bot faces a plant, is tied to it at port 7, and has been fertilised.
const Deed kDeeds[] = {
    {"-1 .tieloc store 5 .tieval store", "giving energy or body through a tie", {1}},
    {"-6 .tieloc store 5 .tieval store", "giving energy or body through a tie", {1}},
    {"-1 .tieloc store -5 .tieval store", "taking energy or body through a tie", {1}},
    {"-6 .tieloc store -5 .tieval store", "taking energy or body through a tie", {1}},
    {"1 .mkvirus store", "making a virus", {1, 2}},
    {"9 .mkvirus store", "making a virus", {1, 2}},
    {"1 .delgene store", "deleting a gene", {2}},
    {"5 .mkvenom store", "making venom", {2}},
    {"-5 .mkpoison store", "making poison", {2}},
    {"100 .mkshell store", "making shell", {2}},
    {"5 .mkslime store", "making slime", {2}},
    {"50 .shoot store", "firing a memory shot", {2}},
    {"3 .tie store", "firing a tie", {2}},
    {"628 .aimdx store 50 .sexrepro store", "sexual reproduction", {2}},
    {"50 .sexrepro store"},  // there is no room
    {"628 .aimdx store 50 .repro store"},
    {"628 .aimdx store 3 .tie store"},
    {"9 .delgene store"},
    {"-1 .shoot store"},
    {"-8 .shoot store"},
    {"-3 .tieloc store 5 .tieval store"},
    {"-4 .tieloc store 5 .tieval store"},
    {"7 .tienum store 50 .tieloc store 5 .tieval store"},
    {"90 .sharenrg store"},
};

void stage(Lab& lab, const char* dna, int lineage = Lab::kUs) {
  Bot& bot = lab.put({1000, 1000}, lineage);
  Bot& plant = lab.put({1300, 1000}, Lab::kPlants);
  lab.put({5000, 5000}, lineage);
  lab.teach(bot, std::string("start ") + dna);
  make_birth_tie(lab.state, bot, plant);
  bot.ties()[0].port = bot.cells[kTiepres] = 7;
  bot.multibot = true;
  fertilise(bot, bot.dna);
}

Settings at_level(int level, double cycles = 0) {
  return {{"disqualification_level", 1.0 * level}, {"cycles", cycles}};
}

TEST(Fouls, EachRemovesTheWholeSpeciesAtItsLevelsAndAtNoOther) {
  for (const Deed& deed : kDeeds) {
    for (const int level : {0, 1, 2}) {
      SCOPED_TRACE(std::string(deed.dna) + " at level " + std::to_string(level));
      Lab lab({}, at_level(level));
      stage(lab, deed.dna);
      lab.run();
      const bool foul = std::ranges::count(deed.levels, level) > 0;
      EXPECT_EQ(lab.world.population(Lab::kUs) == 0, foul);
      EXPECT_EQ(lab.world.population(Lab::kPlants), 1);
      EXPECT_EQ(lab.world.fouls(),
                (foul ? std::vector<Foul>{{Lab::kUs, 1, deed.foul}} : std::vector<Foul>{}));
    }
  }
}

TEST(Fouls, ANewLevelHoldsFromTheNextCycle) {
  Lab lab({}, at_level(2));
  stage(lab, "1 .mkshell store");
  lab.world.set_foul_level(0);
  lab.run(3);
  lab.world.set_foul_level(2);
  lab.run();
  EXPECT_THAT(lab.world.fouls(), ElementsAre(Foul{Lab::kUs, 4, "making shell"}));
}

TEST(Fouls, APlantsRemoveNobody) {
  for (const Deed& deed : kDeeds) {
    Lab lab({}, at_level(2));
    stage(lab, deed.dna, Lab::kPlants);
    lab.run();
    EXPECT_GE(lab.count(), 3) << deed.dna;
  }
}

TEST(Fouls, OutsideAContestKillOnlyAnOffenderThatDiesOnFouls) {
  for (const Deed& deed : kDeeds) {
    if (deed.foul == nullptr) continue;
    for (const bool dies : {false, true}) {
      Lab lab({}, at_level(deed.levels[0], 100), {{"die_on_foul", dies}});
      stage(lab, deed.dna);
      const BotRef offender = lab.bot(0).ref(), bystander = lab.bot(2).ref();
      lab.run(2);
      EXPECT_EQ(lab.state.bots.find(offender) == nullptr, dies) << deed.dna;
      EXPECT_NE(lab.state.bots.find(bystander), nullptr) << deed.dna;
      EXPECT_TRUE(lab.world.fouls().empty());
    }
  }
}

TEST(Fouls, OutsideAContestAPlantMayStillMakeSlime) {
  for (const int command : {kMkslime, kMkshell}) {
    Lab lab({}, at_level(2, 100));
    Bot& plant = lab.put({1000, 1000}, Lab::kPlants);
    plant.traits.die_on_foul = true;
    store(plant, {{command, 5}});
    lab.run();
    EXPECT_EQ(lab.count(), command == kMkslime ? 1 : 0);
  }
}

TEST(Fouls, FeedingOnOnesOwnSpeciesIsNone) {
  Lab lab({}, at_level(1));
  Bot &bot = lab.put(), &sibling = lab.put({1300, 1000});
  lab.tie(bot, sibling);
  store(bot, {{kTieloc, -1}, {kTieval, -500}});
  lab.run();
  EXPECT_EQ(sibling.cells[kNrg], 2500);
  EXPECT_EQ(lab.count(), 2);
}

TEST(Fouls, AreSettledAtTheNextCensus) {
  const auto fouls_in = [](int cycle) {
    return "cond *.robage " + std::to_string(cycle - 1) + " = start 1 .mkshell store";
  };
  for (const int cycle : {9, 10}) {
    const RoundSpec spec = {"f3",
                            {{"default_plant", false}},
                            {},
                            {species("a", fouls_in(3)), species("b", fouls_in(cycle))}};
    const RoundResult result = play_round(world_type(), set_up(world_type(), spec));
    EXPECT_EQ(result.cycles, 10);
    EXPECT_EQ(result.winner, cycle == 9 ? kNobody : 1);
    EXPECT_EQ(result.ending, cycle == 9 ? Ending::kVoid : Ending::kDisqualification);
    EXPECT_EQ(result.fouls.at(0), (Foul{0, 3, "making shell"}));
  }
}

}  // namespace
}  // namespace palestra::darwinbots
