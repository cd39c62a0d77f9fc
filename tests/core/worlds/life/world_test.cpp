#include "core/round/signature.hpp"
#include "core/worlds/life/support.hpp"

namespace palestra::life {
namespace {

// The population of a lone pattern in each generation.
std::vector<std::int64_t> history(RoundSpec spec, std::int64_t cycles) {
  spec.contest = {{"cycles", cycles}, {"trace_every", std::int64_t{1}}};
  std::vector<std::int64_t> populations;
  for (const Sample& sample : play(spec).trace) populations.push_back(sample.population);
  return populations;
}

TEST(LifeRound, AGliderKeepsFiveCellsAndMovesOneCellDiagonallyEveryFourGenerations) {
  const RoundSetup setup = setup_of(on_board(30, 30, {fixed("a", example("glider.cells"), 1, 1)}));
  Referee referee(world_type(), setup);
  for (int place = 2; place < 25; ++place) {
    for (int i = 0; i < 4; ++i) {
      referee.step();
      EXPECT_EQ(referee.world().population(0), 5);
    }
    const RoundSpec moved = on_board(30, 30, {fixed("a", kGlider, place, place)});
    EXPECT_EQ(referee.world().scene().cells, seed_cells(setup_of(moved)).all);
  }
}

TEST(LifeRound, GospersGunHas36CellsAndGainsFiveEvery30Generations) {
  const auto cells =
      history(on_board(150, 150, {fixed("a", example("gosper-gun.cells"), 5, 5)}), 300);
  for (int shots = 0; shots <= 10; ++shots) EXPECT_EQ(cells[30 * shots], 36 + 5 * shots);
}

TEST(LifeRound, TheRPentominoSettlesAtGeneration1103With116Cells) {
  const auto cells =
      history(on_board(700, 700, {fixed("a", example("r-pentomino.rle"), 350, 350)}), 1200);
  EXPECT_NE(cells[1102], 116);
  for (int generation = 1103; generation <= 1200; ++generation) EXPECT_EQ(cells[generation], 116);
}

TEST(LifeRound, GrowthDoesNotRewardALargeSeed) {
  // Three cells of a block make the fourth; the loaf stays at seven.
  RoundSpec spec =
      on_board(40, 20, {loose("loaf", "b2o$o2bo$bobo$2bo!"), loose("corner", "2o$o!")});
  const RoundResult by_population = play(spec);
  EXPECT_EQ(by_population.winner, 0);
  EXPECT_EQ(by_population.ending, Ending::kCap);
  EXPECT_EQ(by_population.cycles, 2010);
  EXPECT_EQ(by_population.agent_cycles, 2010 * 40 * 20);
  spec.contest = {{"round_cap_decider", std::string("growth")}};
  EXPECT_EQ(play(spec).winner, 1);
}

TEST(LifeRound, EndsByExtinctionOrLevel) {
  const RoundResult lonely = play(on_board(40, 20, {loose("a", "o!"), loose("b", kBlock)}));
  EXPECT_EQ(lonely.winner, 1);
  EXPECT_EQ(lonely.ending, Ending::kExtinction);
  EXPECT_EQ(play(on_board(40, 20, {loose("a", kBlock), loose("b", kBlock)})).ending, Ending::kVoid);
}

TEST(LifeRound, TheLeaderAtTheCapWinsThoughItsCellsDieWithoutTheLoser) {
  // One beehive: four cells of a's, in two pairs that cannot live alone, and two of b's.
  const RoundResult result =
      play(on_board(20, 20, {fixed("a", "b2o2$b2o!", 5, 5), fixed("b", "$o2bo!", 5, 5)}));
  EXPECT_EQ(result.winner, 0);
  EXPECT_EQ(result.ending, Ending::kCap);
  EXPECT_EQ(result.trace.end()[-2].population, 0);
}

TEST(LifeRound, SwappingTheColoursOfADuelSwapsTheResult) {
  const SpeciesEntry acorn = fixed("a", example("acorn.rle"), 20, 30),
                     r = fixed("r", kRPentomino, 45, 25);
  const RoundResult one = play(on_board(70, 60, {acorn, r})),
                    other = play(on_board(70, 60, {r, acorn}));
  ASSERT_NE(one.winner, kNobody);
  EXPECT_EQ(other.winner, 1 - one.winner);
  ASSERT_EQ(one.trace.size(), other.trace.size());
  for (std::size_t i = 0; i < one.trace.size(); ++i) {
    EXPECT_EQ(one.trace[i].population, other.trace[i ^ 1].population);
  }
}

TEST(LifeRound, ASpeciesWinsHalfItsRoundsAgainstItsOwnCopyFromEitherPlace) {
  RoundSpec high_life = on_board(31, 15, {soup("a"), soup("b")});
  high_life.world.set("rule", std::string("B36/S23"));
  for (const RoundSpec& spec :
       {on_board(0, 0, {loose("a", kRPentomino), loose("b", kRPentomino)}), high_life}) {
    RoundSetup setup = setup_of(spec);
    double wins[2] = {};
    for (setup.seed = 0; setup.seed < 1000; ++setup.seed) {
      const int winner = play_round(world_type(), setup).winner;
      if (winner != kNobody) ++wins[winner];
    }
    EXPECT_GT(wins[0] + wins[1], 850);
    EXPECT_NEAR(wins[0], wins[1], 3 * std::sqrt(wins[0] + wins[1]));
  }
}

TEST(LifeRound, FastForwardChangesNeitherResultNorTrace) {
  RoundSpec spec = on_board(24, 17, {soup("a"), soup("b"), loose("c", kGlider)});
  spec.contest = {{"round_cycle_cap", std::int64_t{600}}, {"trace_every", std::int64_t{1}}};
  for (spec.seed = 0; spec.seed < 20; ++spec.seed) {
    spec.world.set("wrap", spec.seed % 2 == 0);
    RoundSetup plain = setup_of(spec);
    plain.plain = true;
    EXPECT_TRUE(play(spec) == play_round(world_type(), plain)) << spec.seed;
  }
}

TEST(LifeRound, TheProbeReportsEachSpeciesGeneration) {
  RoundSetup setup =
      setup_of(on_board(20, 10, {fixed("blinker", "3o!", 4, 2), fixed("dot", "o!", 15, 5)}));
  setup.probed = true;
  Referee referee(world_type(), setup);
  referee.step();
  const auto row = [](const char* name, const std::vector<std::int64_t>& numbers) {
    ProbeRow fields = {std::string(name)};
    fields.insert(fields.end(), numbers.begin(), numbers.end());
    return fields;
  };
  const Texts cells = {"5:1", "4:2"};
  EXPECT_EQ(world_type().probe_columns(cells),
            (Texts{"species", "population", "births", "deaths", "left", "top", "right", "bottom",
                   "5:1", "4:2"}));
  EXPECT_EQ(referee.world().probe(cells),
            (std::vector{row("blinker", {3, 2, 2, 5, 1, 5, 3, 1, 0}),
                         row("dot", {0, 0, 1, -1, -1, -1, -1, 0, 0})}));
  for (const char* bad : {"", ".nrg", "5", "5:", "-1:2", "1:2:3", "99999999999:1"}) {
    EXPECT_THAT(refusal([&] { world_type().probe_columns({bad}); }), HasSubstr("like 12:7")) << bad;
  }
  EXPECT_THAT(refusal([&] { referee.world().probe({"20:0"}); }), HasSubstr("off the board"));
}

TEST(LifeRound, TheEngineSignatureIsPinned) {
  constexpr std::uint64_t kSignature = 0xD6E859F91515D78C;
  EXPECT_EQ(engine_signature(world_type()).number, kSignature);
  EXPECT_EQ(engine_signature(world_type(), true).number, kSignature);
}

}  // namespace
}  // namespace palestra::life
