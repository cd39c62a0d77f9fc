#include <deque>

#include "core/worlds/darwinbots/dna/bot_files.hpp"
#include "core/worlds/darwinbots/dna/random_dna.hpp"
#include "core/worlds/darwinbots/dna/subject.hpp"
#include "core/worlds/darwinbots/dna/support.hpp"

namespace palestra::darwinbots::dna {
namespace {

constexpr Prices kUnevenPrices = {0.001, 0.02, 0.3, 4, 0.05, 0.006, 0.7, 8, -0.09};

// Runs the genome on every path from several memories, each of which `fill` makes of the last.
template <class Fill>
testing::AssertionResult paths_agree(const Genome& genome, int runs, Fill fill) {
  std::deque<Subject> subjects;
  for (const Path path : kPaths) subjects.emplace_back(genome, path, kUnevenPrices, 50000);
  const Subject& plain = subjects.front();
  for (int run = 0; run < runs; ++run) {
    Cells cells = plain.cells;
    fill(cells);
    for (Subject& subject : subjects) {
      subject.cells = cells;
      subject.marks = 0;
      subject.run();
      if (!subject.agrees_with(plain)) {
        return testing::AssertionFailure()
               << "path " << static_cast<int>(subject.compiled->path()) << ": " << text_of(genome);
      }
    }
  }
  return testing::AssertionSuccess();
}

auto busy_cells_from(RandomDna& source) {
  return [&source](Cells& cells) {
    for (const int cell : RandomDna::kBusyCells) cells[cell] = source.number();
  };
}

TEST(DnaPaths, RandomDnaGivesTheSameMemoryMarksCostAndDraws) {
  for (int seed = 0; seed < 6000; ++seed) {
    RandomDna source(seed);
    ASSERT_TRUE(paths_agree(source.genome(), 12, busy_cells_from(source))) << "seed " << seed;
  }
}

TEST(DnaPaths, EveryOperatorAgreesOnLargeOperands) {
  RandomDna source(1);
  const Texts operands = {"*50 *51 mult *52 mult", "*1 *2 mult *7 add", "*51 *52 mult << ~", "*7"};
  for (int op = static_cast<int>(Op::kAdd); op < static_cast<int>(Op::kCond); ++op) {
    for (const std::string& a : operands) {
      for (const std::string& b : operands) {
        const std::string dna = join({"start *480", a, b, spelling({static_cast<Op>(op)}),
                                      "dup 60 store 32000 div 61 store"},
                                     " ");
        ASSERT_TRUE(paths_agree(load(dna), 60, busy_cells_from(source)));
      }
    }
  }
}

// One of these, by chance.
std::string any_of(Random& random, const Texts& choices) {
  return choices[random.below(choices.size())];
}

auto small_numbers_from(Random& random) {
  return [&random](Cells& cells) {
    for (const int cell : {50, 51}) cells[cell] = random.between(-3, 3);
  };
}

// The compiler skips a test whose outcome follows from earlier ones, unless a store came between.
TEST(DnaPaths, GenesThatRepeatTheirTestsAgree) {
  Random random(4);
  for (int trial = 0; trial < 1500; ++trial) {
    Texts words;
    for (int gene = 0; gene < 8; ++gene) {
      words.emplace_back("cond");
      for (int tests = random.between(1, 3); tests > 0; --tests) {
        words.push_back(any_of(random, {"*50", "*50", "*51"}));
        words.push_back(std::to_string(random.between(-2, 2)));
        words.push_back(any_of(random, {"<", ">", "=", "!=", "<=", ">=", "= or", "> not"}));
      }
      words.push_back("start " + std::to_string(60 + gene) + " inc");
      words.push_back(any_of(random, {"stop", "stop", "50 inc stop", "else 51 dec stop"}));
    }
    ASSERT_TRUE(paths_agree(load(join(words, " ")), 30, small_numbers_from(random)));
  }
}

// The compiler merges the constants of such a chain, where no step of it rounds or overflows.
TEST(DnaPaths, ChainsOfConstantsAgree) {
  Random random(5);
  RandomDna source(5);
  for (int trial = 0; trial < 1500; ++trial) {
    Texts words = {"start", any_of(random, {"*50", "*50 sgn", "*50 sgn abs", "*50 512 mult"})};
    for (int steps = random.between(2, 6); steps > 0; --steps) {
      const std::string amount = any_of(random, {"1", "-1", "2", "32000", "4096 4095 mult"});
      words.push_back(any_of(random, {amount + " add", amount + " sub", amount + " swap sub", "-",
                                      "++", "--", "0 floor"}));
    }
    words.emplace_back("dup 60 store 32000 div 61 store");
    ASSERT_TRUE(paths_agree(load(join(words, " ")), 20, busy_cells_from(source)));
  }
}

TEST(DnaPaths, TheLongestAndMostTangledDnaAgrees) {
  const Texts tangles = {
      "start *50" + repeated(" *51 add sgn *52 sub", 6000) + " 60 store",
      "start 60" + repeated(" *50 sgn mult", 10000) + " inc",
      "start *50" + repeated(" dup mult", 15000) + " inc",
      "start" + repeated(" *50 0 > or not", 6000) + " 60 inc",
      repeated("cond *50 *51 < start 1 2 3 *52 4 store 50 dec ", 2000) + repeated(" store", 200),
      "start" + repeated(" 5 rnd", 101) + repeated(" *50 0 > 7 store dup dup", 4000),
      repeated("cond start *50 dup 50 inc 51 store ", 3500),
  };
  RandomDna source(2);
  for (const std::string& dna : tangles) {
    EXPECT_TRUE(paths_agree(load(dna), 8, busy_cells_from(source)));
  }
}

TEST(DnaPaths, RealBotsAreCompiledAndAgree) {
  const std::vector<Source> bots = bots_in(kRealBots);
  if (bots.empty()) GTEST_SKIP() << "no " << kRealBots;
  RandomDna source(3);
  Random random(3);
  const auto disturb = [&](Cells& cells) {
    for (int n = 0; n < 200; ++n) {
      const int cell = random.between(1, kCells);
      cells[cell] = random.coin() ? 0 : source.number();
    }
  };
  for (const Source& bot : bots) {
    const Genome genome = load(bot.text);
    EXPECT_EQ(Subject(genome, Path::kPortable).compiled->path(), Path::kPortable) << bot.file;
    EXPECT_TRUE(paths_agree(genome, 300, disturb)) << bot.file;
  }
}

TEST(DnaPaths, CellsOutsideTheReadAndWriteSetsPlayNoPart) {
  for (int seed = 0; seed < 1500; ++seed) {
    RandomDna source(seed);
    const Genome genome = source.genome();
    const CompiledGenomePtr compiled = Subject(genome, Path::kPortable).compiled;
    Subject first(genome, Path::kPlain, kUnevenPrices), second(genome, Path::kPlain, kUnevenPrices);
    busy_cells_from(source)(first.cells);
    for (int cell = 1; cell <= kCells; ++cell) {
      second.cells[cell] = compiled->reads()[cell] ? first.cells[cell] : -32768;
    }
    const Cells before = first.cells;
    first.run();
    second.run();
    for (int cell = 1; cell <= kCells; ++cell) {
      if (!compiled->writes()[cell] && first.cells[cell] != before[cell]) FAIL() << text_of(genome);
      if (second.cells[cell] == -32768) second.cells[cell] = before[cell];
    }
    ASSERT_TRUE(first.agrees_with(second)) << text_of(genome);
  }
}

}  // namespace
}  // namespace palestra::darwinbots::dna
