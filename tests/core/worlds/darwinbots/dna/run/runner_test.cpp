#include "core/worlds/darwinbots/dna/subject.hpp"
#include "core/worlds/darwinbots/dna/support.hpp"

namespace palestra::darwinbots::dna {
namespace {

using testing::ElementsAre;

std::vector<int> members(const CellSet& cells) {
  std::vector<int> list;
  for (int cell = 1; cell <= kCells; ++cell) {
    if (cells[cell]) list.push_back(cell);
  }
  return list;
}

CompiledGenomePtr analysed(const std::string& dna) {
  return Subject(load(dna), Path::kPortable).compiled;
}

TEST(DnaRunner, BotsWithEqualTokensShareOneCompiledGenome) {
  Subject subject(load("start 5 .up store"), Path::kTuned);
  EXPECT_EQ(subject.runner.adopt(load("START 5 1 store ' the same")), subject.compiled);
  EXPECT_NE(subject.runner.adopt(load("start 6 .up store")), subject.compiled);
}

TEST(DnaRunner, DeletingAGeneGivesTheGenomeOfWhatIsLeft) {
  Subject subject(load("start 1 start 2"), Path::kTuned);
  for (const auto& [gene, left] : {std::pair{1, "start 2"}, {2, "start 1"}, {1, "start 2"}}) {
    EXPECT_EQ(subject.runner.without_gene(*subject.compiled, gene),
              subject.runner.adopt(load(left)));
  }
}

TEST(DnaRunner, ForgetsGenomesThatNobodyHoldsAndKeepsTheRest) {
  Subject subject(load("start 50 inc"), Path::kNative);
  const std::weak_ptr<CompiledGenome> first = subject.runner.adopt(load("start 51 inc"));
  EXPECT_FALSE(first.expired());
  Tokens tokens(10'000, Token{});
  tokens.back() = {Op::kEnd};
  for (int n = 0; n < 100; ++n) {
    tokens[1] = Token::number(n);
    subject.runner.adopt(Genome(tokens));
  }
  EXPECT_TRUE(first.expired());
  EXPECT_EQ(subject.runner.adopt(load("start 50 inc")), subject.compiled);
}

TEST(DnaRunner, NewPricesApplyToDnaThatIsAlreadyCompiled) {
  for (const Path path : kPaths) {
    Subject subject(load("cond *50 0 = start 5 51 store"), path, {0, 0, 0, 0, 0, 1, 0, 2, 0});
    subject.run();
    EXPECT_EQ(subject.cost, 3);
    subject.runner.set_prices({0, 0, 0, 0, 0, 1, 0, 16, 0});
    subject.run();
    EXPECT_EQ(subject.cost, 17);
  }
}

TEST(DnaRunner, DnaIsCompiledWhenThatIsLikelyToPay) {
  Subject subject(load("start 51 inc"), Path::kTuned);
  subject.run();
  EXPECT_EQ(subject.compiled->path(), Path::kPortable);
  // That one did not repay its compiling, so the next must earn it.
  subject.compiled = subject.runner.adopt(load("start 50 inc"));
  subject.run();
  EXPECT_EQ(subject.compiled->path(), Path::kPlain);
  EXPECT_TRUE(subject.compiled->reads().all());
  for (int run = 1; run < 20; ++run) subject.run();
  EXPECT_EQ(subject.compiled->path(), Path::kPortable);
  EXPECT_THAT(members(subject.compiled->reads()), ElementsAre(50));
  for (int run = 20; run < 2000; ++run) subject.run();
  EXPECT_EQ(subject.cells[50], 2000);
#ifdef PALESTRA_NATIVE_DNA
  EXPECT_EQ(subject.compiled->path(), Path::kNative);
#endif
  subject.compiled = subject.runner.adopt(load("start 52 inc"));
  subject.run();
  EXPECT_EQ(subject.compiled->path(), Path::kPortable);
}

TEST(DnaRunner, CodeStaysWithinItsBudgetAndGoesToTheGenomeThatMostBotsCarry) {
  constexpr std::size_t kBudget = 20'000, kOneProgram = 8'000;
  Random random(1);
  Runner runner(Path::kTuned, 1000, 1000, random, kBudget);
  const auto adopt = [&](int n) {
    return runner.adopt(
        load("start" + repeated(" *60 " + std::to_string(n) + " add 60 store", 40)));
  };
  std::vector<CompiledGenomePtr> bots;
  const auto run_all = [&](int cycles, int sum_of_steps) {
    for (int cycle = 0; cycle < cycles; ++cycle) {
      int sum = 0;
      for (const CompiledGenomePtr& bot : bots) {
        Cells cells{};
        std::uint8_t marks = 0;
        runner.run(*bot, cells.data(), 0, 0, marks);
        sum += cells[60];
        ASSERT_LT(runner.code_bytes(), kBudget + kOneProgram);
      }
      ASSERT_EQ(sum, 40 * sum_of_steps);
    }
  };
  for (int n = 1; n <= 100; ++n) bots.push_back(adopt(n));
  run_all(20, 5050);
  EXPECT_GE(runner.code_bytes(), kBudget);
  EXPECT_EQ(bots.back()->path(), Path::kPlain);

  bots.insert(bots.end(), 200, adopt(101));
  run_all(10, 5050 + 200 * 101);
  EXPECT_NE(bots.back()->path(), Path::kPlain);

  bots.clear();
  runner.set_prices({1});
  EXPECT_EQ(runner.code_bytes(), 0);
}

TEST(DnaRunner, DnaTooTangledToCompileIsInterpreted) {
  const CompiledGenomePtr compiled = analysed("start" + repeated(" *50 0 > 1 2 store", 900) +
                                              " true" + repeated(" add", 200) + " 51 store");
  EXPECT_EQ(compiled->path(), Path::kPlain);
  EXPECT_TRUE(compiled->reads()[cell::kEye5]);
}

TEST(DnaRunner, KnowsWhichCellsAreReadAndWritten) {
  const CompiledGenomePtr compiled =
      analysed("*60 cond *.eye5 0 > start *-1051 .up store 52 inc stop *61");
  EXPECT_THAT(members(compiled->reads()), ElementsAre(51, 52, cell::kEye5));
  EXPECT_THAT(members(compiled->writes()), ElementsAre(cell::kUp, 52, cell::kThisgene));
}

TEST(DnaRunner, SeesThroughAnAddressThatIsMultipliedByFlags) {
  const CompiledGenomePtr compiled =
      analysed("start 50 *.eye5 sgn mult *.nrg 9 sub sgn 0 floor mult inc");
  EXPECT_THAT(members(compiled->reads()), ElementsAre(50, cell::kNrg, cell::kEye5));
  EXPECT_THAT(members(compiled->writes()), ElementsAre(50, cell::kThisgene));
}

TEST(DnaRunner, BoundsAComputedAddressWhereItCan) {
  EXPECT_THAT(members(analysed("start 2 rnd 971 add * 50 store")->reads()),
              ElementsAre(971, 972, 973));
  EXPECT_EQ(members(analysed("start *50 * 51 store")->reads()).size(), kCells);
  EXPECT_EQ(members(analysed("start 1 *50 store")->writes()).size(), kCells);
}

}  // namespace
}  // namespace palestra::darwinbots::dna
