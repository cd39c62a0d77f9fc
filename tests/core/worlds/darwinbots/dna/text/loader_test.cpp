#include "core/worlds/darwinbots/dna/bot_files.hpp"
#include "core/worlds/darwinbots/dna/random_dna.hpp"
#include "core/worlds/darwinbots/dna/support.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"
#include "core/worlds/darwinbots/dna/text/writer.hpp"

namespace palestra::darwinbots::dna {
namespace {

TEST(DnaLoader, TurnsWordsIntoTokensAsTheOriginalDoes) {
  const struct {
    const char *file, *tokens;
    int length, genes;
  } examples[] = {
      {"", "end", 1, 0},
      {"/ start\n  ' start\nstart 1'2\n3 // 4", "start 1 3 0 4 end", 6, 1},
      {"start .x .X\ndef x 60\n.x .X\ndef x 61\n.x", "start 0 0 60 0 61 end", 7, 1},
      {"def nrg 60\nstart *.nrg *.NRG", "start *60 *310 end", 4, 1},
      {"def x 6 0\nstart .x", "start 60 end", 3, 1},
      {"defence 50\nstart .nce", "start 50 end", 3, 1},
      {"Def x 60\nstart .x", "0 0 60 start 0 end", 6, 1},
      {"def x 60\n5 6 start stop", "6 start stop end", 4, 1},
      {"def x 60\nend start 50 inc", "start 50 inc end", 4, 1},
      {"def x 60", "end", 1, 0},
      {"def  x 60\ndef y .up\ndef\tz\t7\nstart .x .y .z", "start 0 0 7 end", 5, 1},
      {"start\t1\r2 ' x\r\n3\x1A 4", "start 1 2 3 end", 5, 1},
      {"start end 5 end", "start end 5 end end", 2, 1},
      {"32767.4 -32768.5 &100000 &H 1e-999999999 0e99 .5e1 -.5e1 0.05e2",
       "32767 -32768 -32768 0 0 0 0 -5 5 end", 10, 0},
  };
  for (const auto& [file, tokens, length, genes] : examples) {
    const Genome genome = load(file);
    EXPECT_EQ(text_of(genome), tokens) << file;
    EXPECT_EQ(genome.length(), length) << file;
    EXPECT_EQ(genome.gene_count(), genes) << file;
  }
}

TEST(DnaLoader, KeepsALostFirstTokenInTheHiddenSlot) {
  EXPECT_EQ(load("def x 60\n5 start").stored()[0], Token::number(5));
  EXPECT_EQ(load("5 start").stored()[0], Token::number(0));
}

TEST(DnaLoader, RejectsAFileWithItsLineAndCause) {
  const struct {
    std::string file;
    int line;
    const char* cause;
  } examples[] = {
      {"def x", 1, "gives no value"},
      {"start\ndefault", 2, "gives no value"},
      {"def", 1, "gives no value"},
      {"\n\nstart 40000", 3, "'40000' is outside"},
      {"start 32767.5", 1, "is outside"},
      {"*-32769", 1, "is outside"},
      {"&H10000", 1, "is outside"},
      {"1e99999999999999999999", 1, "is outside"},
      {"def x 4 0000", 1, "is outside"},
      {repeated("def x 1\n", 1001), 1001, "more than 1000 definitions"},
      {repeated("1\n", 32000), 32000, "more than 32000 tokens"},
      {repeated("1\n", 900'000), 32001, "more than 32000 tokens"},
  };
  for (const auto& [file, line, cause] : examples) {
    try {
      load(file);
      ADD_FAILURE() << "loaded " << file.substr(0, 40);
    } catch (const InputError& error) {
      EXPECT_EQ(error.faults().at(0).where.line, line) << cause;
      EXPECT_THAT(error.faults().at(0).message, testing::HasSubstr(cause));
    }
  }
}

TEST(DnaLoader, AcceptsAFileAtItsLimits) {
  EXPECT_EQ(load(repeated("def x 1\n", 1000) + "start " + repeated(".x ", 31998)).length(), 32000);
}

TEST(DnaLoader, FingerprintsTokensAndNotText) {
  EXPECT_EQ(load("start 5 .up store").fingerprint(), load("START ' go\n+5 1 Store").fingerprint());
  EXPECT_NE(load("start 5 .up store").fingerprint(), load("start *5 .up store").fingerprint());
  EXPECT_NE(load("start").fingerprint(), load("start end").fingerprint());
}

TEST(DnaLoader, GivesRealBotsTheirPublishedLengthsAndGeneCounts) {
  const std::vector<Source> bots = bots_in(kRealBots);
  if (bots.empty()) GTEST_SKIP() << "no " << kRealBots;
  const std::tuple<const char*, int, int> published[] = {
      {"Alga_Min", 33, 3},    {"Animal_Minimalis.", 56, 4}, {"Animal_Minimalis_C", 115, 7},
      {"Bubbles", 1077, 30},  {"Callidus", 450, 24},        {"Catapiller", 722, 36},
      {"Detonator", 526, 14}, {"Etch", 1224, 23},           {"Excalibur", 677, 33},
      {"Fruit", 298, 1},      {"Locust", 1196, 53},         {"Martian", 726, 31},
      {"Multiply4", 469, 27}, {"Pacifist", 2516, 4},        {"Quickdraw", 1010, 10},
      {"Reaper", 560, 28},    {"Republican", 427, 10},      {"Saber", 1711, 2},
      {"Seasnake", 938, 1},   {"Singula H", 119, 1},        {"Spinner", 3057, 100},
      {"The One", 378, 1},    {"TieFighters", 2778, 118}};
  for (const auto& [name, length, genes] : published) {
    const Genome genome = load(bot_named(bots, name).text);
    EXPECT_EQ(genome.length(), length) << name;
    EXPECT_EQ(genome.gene_count(), genes) << name;
  }
}

TEST(DnaSysvars, AreFoundByNameAndByAddress) {
  EXPECT_EQ(sysvars().size(), 255);
  for (const Sysvar& sysvar : sysvars()) {
    EXPECT_EQ(sysvar_address(sysvar_name(sysvar.address)), sysvar.address) << sysvar.name;
  }
  EXPECT_EQ(sysvar_name(sysvar_address("AimRight")), "aimdx");
  EXPECT_EQ(sysvar_name(50), "");
}

TEST(DnaWriter, NamesAddressesAndPutsAStatementOnEachLine) {
  EXPECT_EQ(bot_file(load("cond *505 7 > start 7 7 store 50 inc stop end")),
            "cond\n  *.eye5 7 >\nstart\n  7 .shoot store\n  50 inc\nstop\n\nend\n");
}

TEST(DnaWriter, WritesFilesThatLoadAsTheSameTokens) {
  for (const char* words : {"0 end", "7 5 start end", "end end", "add 1 end *-32768 end end"}) {
    EXPECT_EQ(load(bot_file(stored(words))), stored(words)) << words;
  }
  for (int seed = 0; seed < 300; ++seed) {
    const Genome genome = RandomDna(seed).genome();
    EXPECT_EQ(load(bot_file(genome)), genome) << text_of(genome);
  }
  for (const Source& bot : bots_in(kRealBots)) {
    EXPECT_EQ(load(bot_file(load(bot.text))), load(bot.text)) << bot.file;
  }
}

TEST(DnaWriter, BlanksAFlowTokenInTheHiddenSlot) {
  EXPECT_EQ(load(bot_file(stored("cond 1 2 end"))), stored("0 1 2 end"));
}

}  // namespace
}  // namespace palestra::darwinbots::dna
