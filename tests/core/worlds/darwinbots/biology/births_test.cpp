#include "core/worlds/darwinbots/biology/births.hpp"
#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"

namespace palestra::darwinbots {
namespace {

// A parent with its true radius, and the pass of births alone.
struct Nursery {
  explicit Nursery(const Settings& world = {}, const Settings& our_species = {},
                   int lineage = Lab::kUs)
      : lab(world, {}, our_species), parent(lab.put({1000, 1000}, lineage)) {}

  // Null if there is no child.
  Bot* ask(int address, int percent) {
    const int before = lab.count();
    lab.state.refresh_radius(parent);
    lab.refile();
    store(parent, {{address, percent}});
    ask_for_births(lab.state, parent);
    give_births(lab.state);
    lab.refile();
    return lab.count() > before ? &lab.bot(before) : nullptr;
  }
  // The share of births for which `test` holds of the child.
  template <class Test>
  double share_of_births(int address, int trials, Test test) {
    int count = 0;
    for (int trial = 0; trial < trials; ++trial) {
      parent.energy = 3000, parent.body = 1000;
      Bot* child = ask(address, 50);
      count += test(child);
      if (child != nullptr) remove_bot(lab.state, *child);
    }
    return 1.0 * count / trials;
  }

  Lab lab;
  Bot& parent;
};

std::string dna_of_length(int length) {
  std::string dna;
  for (int token = 1; token < length; ++token) dna += std::to_string(token % 500) + " ";
  return dna;
}

TEST(Birth, SplitsTheParentAndPutsTheChildAheadFacingIt) {
  for (const int percent : {50, 150}) {
    Nursery n;
    store(n.parent, {{kTimer, 77}});
    const Bot& child = *n.ask(kRepro, percent);
    EXPECT_ABOUT(
        {child.position.x, child.position.y, child.energy, child.body, child.radius, child.aim},
        {1175, 1000, 1498.5, 500, 87.562, 3.1416});
    EXPECT_THAT(cells_of(child, {kSetaim, kNrg, kBody, kFixang, kTimer, kNumties, kTiepres}),
                ElementsAre(628, 1498, 0, 32000, 77, 1, 1));
    EXPECT_ABOUT({n.parent.energy, n.parent.ties()[0].rest_length}, {1497.5, 175});
    EXPECT_THAT(cells_of(n.parent, {kNrg, kBody, kRepro, kTiepres, kTrefbody}),
                ElementsAre(1498, 500, 0, 0, 500));
  }
}

TEST(Birth, TheChildGetsItsPercentageWithAWholeBody) {
  // The percentage, energy, body and aim; then the child's x, y, energy, body and aim.
  const Reals rows[] = {{10, 20000, 1000, maths::kPi / 2, 1000, 844, 1998, 100, 4.7124},
                        {1, 3000, 40, 0, 1033, 1000, 29.97, 0, 3.1416},
                        {50, 3000, 1000, 4, 885.612, 1132.44, 1498.5, 500, 0.8584},
                        {50, 3000, 1000, 3.14, 825, 999.721, 1498.5, 500, -0.0016}};
  for (const Reals& row : rows) {
    Nursery n;
    n.parent.energy = row[1], n.parent.body = row[2];
    n.parent.face(row[3]);
    const Bot& child = *n.ask(kRepro, static_cast<int>(row[0]));
    EXPECT_ABOUT({child.position.x, child.position.y, child.energy, child.body, child.aim},
                 {row.begin() + 4, row.end()});
    EXPECT_ABOUT({n.parent.energy, n.parent.body},
                 {row[1] * (1 - 0.01001 * row[0]) - 1, row[2] - row[7]});
    EXPECT_EQ(child.cells[kSetaim], std::lround(200 * row[8]));
  }
  for (const auto& [body, inherited] : {std::pair{125, 12}, {175, 18}}) {
    Nursery n;
    n.parent.body = body;
    EXPECT_EQ(n.ask(kRepro, 10)->body, inherited);
  }
}

TEST(Birth, ARequestThatFailsStaysInItsCell) {
  for (const auto& [percent, body] : {std::pair{100, 1000.0F}, {-50, 1000}, {50, 4.9F}}) {
    Nursery n;
    n.parent.body = body;
    EXPECT_EQ(n.ask(kRepro, percent), nullptr);
    EXPECT_EQ(n.parent.cells[kRepro], percent);
  }
}

TEST(Birth, NeedsASquareOfRoomAndKeepsClearOfWalls) {
  for (const auto& [at, room] : {std::pair<Vec, bool>{{1400, 1225}, false}, {{1404, 1000}, true}}) {
    Nursery n;
    n.lab.put(at, Lab::kThem, 114.28F);
    EXPECT_EQ(n.ask(kRepro, 50) != nullptr, room);
  }
  for (const float x : {8897.0F, 8898.0F}) {
    Nursery n(Settings{{"wrap_horizontal", false}});
    n.parent.position.x = x;
    EXPECT_EQ(n.ask(kRepro, 50) != nullptr, x == 8897);
  }
}

TEST(Birth, APlantsNewRadiusCountsItsOldChloroplasts) {
  Nursery n({}, {}, Lab::kPlants);
  n.parent.energy = 6000, n.parent.chloroplasts = 16000, n.lab.state.chloroplast_units = 15;
  const Bot& child = *n.ask(kRepro, 50);
  EXPECT_ABOUT({child.position.x, child.chloroplasts, child.energy, child.radius},
               {1339, 8000, 2997, 169.42}, 0.005);
  EXPECT_ABOUT({n.parent.chloroplasts, n.parent.energy, n.parent.radius}, {8000, 2996, 251.28},
               0.005);
}

TEST(Birth, PlantsDrawLotsNearTheirLimit) {
  for (const auto& [units, chance] :
       {std::pair{22, 1.0}, {23, 1.0 / 11}, {25, 1.0 / 11}, {26, 0}}) {
    Nursery n({}, {}, Lab::kPlants);
    n.lab.state.chloroplast_units = units;
    const double share =
        n.share_of_births(kRepro, 3000, [](const Bot* child) { return child != nullptr; });
    EXPECT_NEAR(share, chance, 0.2 * std::min(chance, 1 - chance)) << units;
  }
}

TEST(Birth, CanBeBarredToAnimalsOrFatalToTheGreedyAndChargesForTheDna) {
  EXPECT_EQ(Nursery(Settings{{"disable_asexual", true}}).ask(kRepro, 50), nullptr);
  EXPECT_NE(Nursery({{"disable_asexual", true}}, {}, Lab::kPlants).ask(kRepro, 50), nullptr);
  for (const int percent : {2, 3}) {
    Nursery n({{"kill_greedy_parents", true}, {"cost.dna_copy", 2.0}});
    n.lab.teach(n.parent, dna_of_length(10));
    EXPECT_NE(n.ask(kRepro, percent), nullptr);
    EXPECT_ABOUT({1.0 * n.parent.dead, n.parent.energy},
                 {1.0 * (percent == 2), 3000 - 30.03 * percent - 1 - 20});
  }
}

TEST(Inheritance, DelayedCellsArriveOneACycleWhileTheBirthTieLasts) {
  for (const bool cut : {false, true}) {
    Nursery n;
    n.lab.teach(n.parent, cut ? "cond *.robage 1 = start 1 .deltie store" : "");
    store(n.parent, {{971, 7}, {976, 8}, {978, 9}});
    const Bot& child = *n.ask(kRepro, 50);
    for (int age = 0; age <= 3; ++age) {
      EXPECT_THAT(cells_of(child, {971, 976, 978}),
                  ElementsAre(7, age >= 1 ? 8 : 0, age >= 3 && !cut ? 9 : 0));
      n.lab.run();
    }
  }
}

TEST(Sex, SpermIsGoodForTenCycles) {
  for (const int wait : {9, 10}) {
    Nursery n;
    fertilise(n.parent, n.parent.dna);
    n.lab.run(wait);
    EXPECT_EQ(n.parent.cells[kFertilized], 10 - wait);
    EXPECT_EQ(n.ask(kSexrepro, 50) != nullptr, wait == 9);
    EXPECT_EQ(n.parent.cells[kSexrepro], wait == 9 ? 0 : 50);
  }
}

TEST(Sex, AStrangersSpermBlocksTheMotherForEightCycles) {
  for (const int later : {8, 9}) {
    Nursery n;
    n.lab.teach(n.parent, "1 2 3 4");
    fertilise(n.parent, n.lab.genome("5 6 7 8"));
    EXPECT_EQ(n.ask(kSexrepro, 50), nullptr);
    n.lab.run(later - 1);
    fertilise(n.parent, n.parent.dna);
    EXPECT_EQ(n.parent.cells[kFertilized], later == 9 ? 10 : 9);
  }
}

TEST(Sex, TheChildMixesTheDnaThatASpermShotCarried) {
  Nursery n;
  Bot& father = n.lab.put({500, 1000}, Lab::kThem);
  n.lab.teach(n.parent, "1 2 3 4");
  n.lab.teach(father, "1 2 7 8 3 4");
  store(father, {{kShoot, -8}});
  fire(n.lab.state, father);
  const auto like_father = [&](const Bot* child) {
    hit(n.lab.state, n.lab.state.shots.at(0), n.parent);
    return child != nullptr && child->lineage == Lab::kUs && child->cells[kDnalen] == 7;
  };
  EXPECT_NEAR(n.share_of_births(kSexrepro, 400, like_father), 0.5, 0.08);
}

TEST(Mutation, InTheLeagueOnlyMreproMutatesAndUnderModernNotEvenThat) {
  // Whether mutations are enabled, and for the species; the cell; the share of unmutated children.
  for (const Reals& row : {Reals{1, 0, kRepro, 1},
                           {0, 0, kMrepro, 1},
                           {1, 0, kMrepro, 0.135},
                           {1, 1, kRepro, 0.819}}) {
    Nursery n({{"mutations_enabled", row[0] != 0}}, {{"mutations", row[1] != 0}});
    n.lab.teach(n.parent, dna_of_length(201));
    const auto unchanged = [&](const Bot* child) {
      EXPECT_TRUE(child->cold->rates == n.parent.cold->rates &&
                  child->traits.mutates == (row[1] != 0));
      EXPECT_EQ(child->cells[kDnalen], child->dna->genome().length());
      return child->cold->mutations == 0 && child->dna == n.parent.dna;
    };
    EXPECT_NEAR(n.share_of_births(static_cast<int>(row[2]), 1500, unchanged), row[3],
                row[3] == 1 ? 0 : 0.03);
  }
}

TEST(Mutation, InLifeItChangesTheDnaButNotTheSignatureCells) {
  Nursery n({{"mutation_multiplier", 32.0}},
            {{"mutations", true}, {"mutation_rates.point.rate", 1.0}});
  n.lab.teach(n.parent, "*.eye1 *.eye2 *.eye3 *.eye4 *.eye5");
  n.lab.run(3000);
  EXPECT_GT(n.parent.cold->mutations, 10);
  EXPECT_LT(n.parent.dna->genome().signature()[7], 5);
  EXPECT_EQ(n.parent.cells[kMyeye], 5);
}

TEST(Mutation, TheMultiplierOscillatesByTheCycleNumber) {
  Lab lab({{"mutation_oscillation", std::string("square")},
           {"mutation_high_cycles", 1000.0},
           {"mutation_low_cycles", 3000.0}});
  for (const auto& [cycle, multiplier] : {std::pair{999, 16.0}, {1000, 1.0 / 16}, {4000, 16}}) {
    lab.state.cycle = cycle - 1;
    lab.run();
    EXPECT_EQ(lab.state.mutation.multiplier, multiplier);
  }
}

TEST(Speciation, AMuchMutatedBotFoundsASpeciesThatOnlyAContestDisowns) {
  for (const double cycles : {0.0, 100.0}) {
    Lab lab({{"auto_speciation", true}, {"speciation_percent", 25.0}}, {{"cycles", cycles}},
            {{"mutations", true}});
    Bot &same = lab.put(), &other = lab.put({5000, 5000});
    for (Bot* bot : {&same, &other}) lab.teach(*bot, dna_of_length(200));
    same.cold->mutations = 50, other.cold->mutations = 51;
    lab.run(2);
    const std::vector<ProbeRow> rows = lab.world.probe({});
    EXPECT_THAT((Texts{std::get<std::string>(rows[0][1]), std::get<std::string>(rows[1][1])}),
                ElementsAre("us", "(1)us"));
    EXPECT_THAT(
        (Ints{other.cold->mutations, other.cells[kTotalmyspecies], same.cells[kTotalmyspecies]}),
        ElementsAre(0, 1, 1));
    EXPECT_EQ(lab.world.population(Lab::kUs), cycles == 0 ? 1 : 2);
    EXPECT_NEAR(lab.world.energy(Lab::kUs), cycles == 0 ? 13000 : 26000, 1);
    EXPECT_EQ(lab.world.survivors().at(0).count, cycles == 0 ? 1 : 2);
  }
}

TEST(Speciation, StopsAt49Species) {
  Lab lab({{"auto_speciation", true}}, {}, {{"mutations", true}});
  for (int i = 0; i < 60; ++i) lab.put({300.0F + 140 * i, 300.0F + 100 * i}).cold->mutations = 1;
  lab.run();
  EXPECT_EQ(lab.world.population(Lab::kUs), 60 - 46);
}

TEST(Inheritance, AHighEpigeneticScoreWipesIt) {
  for (const double score : {17.0, 17.5}) {
    Nursery n(Settings{{"epigenetic_reset", true}});
    n.parent.cold->epigenetic_score = score;
    store(n.parent, {{971, 7}, {976, 8}});
    const Bot& child = *n.ask(kRepro, 50);
    n.lab.run();
    EXPECT_EQ(cells_of(child, {971, 976}), (score > 17 ? Ints{0, 0} : Ints{7, 8}));
    EXPECT_EQ(child.cold->epigenetic_score, score > 17 ? 0 : 17);
  }
}

}  // namespace
}  // namespace palestra::darwinbots
