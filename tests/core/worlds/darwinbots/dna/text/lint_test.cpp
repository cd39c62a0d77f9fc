#include "core/worlds/darwinbots/dna/bot_files.hpp"
#include "core/worlds/darwinbots/dna/support.hpp"

namespace palestra::darwinbots::dna {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Texts described(const Diagnostics& warnings) {
  Texts lines;
  for (const Diagnostic& warning : warnings) lines.push_back(describe(warning, "warning"));
  return lines;
}

Texts warnings_for(const Source& source) {
  Diagnostics warnings;
  load_genome(source, warnings);
  return described(warnings);
}

Texts fouls_in(const std::string& dna, int level) {
  Diagnostics warnings;
  advise_on_fouls({"bot.txt", dna}, level, warnings);
  return described(warnings);
}

TEST(DnaLint, EachSlipGetsOneWarningWithItsLineCauseAndRemedy) {
  const struct {
    const char *second_line, *cause, *remedy;
  } slips[] = {
      {"5 .upp store", "unknown sysvar '.upp' is read as 0", "'.up'"},
      {"*.eye55", "'*.eye55' reads cell 1000", "'*.eye5'"},
      {"*.nrg >500", "'>500' is read as 0", "space after the operator"},
      {"*maxvel", "'*maxvel' reads cell 1000", "'*.maxvel'"},
      {"stopd", "unknown word 'stopd' is read as 0", "'stop'"},
      {"1 2 =>", "unknown operator '=>'", "'>='"},
      {"1 2 =!", "unknown operator '=!'", "'!='"},
      {"1 2 +", "unknown operator '+'", "'add'"},
      {"*.99", "number after a dot", "leave out the dot"},
      {"-40.eye3dir store", "'-40.eye3dir' is read as -40", "space"},
      {"1,5", "comma '1,5' is read as 1", "decimal comma"},
      {"2.5", "fraction '2.5' is read as 2", "whole"},
      {"−1 .shoot store", "typographic dash", "'-'"},
      {"‘ turn to the left", "starts no comment", "straight apostrophe"},
      {"5 // go up", "'//' starts no comment", "straight apostrophe"},
      {"now we turn round", "words from 'now' on", "before a comment"},
      {"[code]", "leftover markup '[code]'", "tags"},
      {"1 2 &gt;", "leftover markup '&gt;'", "tags"},
      {".late\ndef late 50", "not yet defined", "move its 'def'"},
      {"*.Speed\ndef speed 50", "unknown sysvar", "'*.speed'"},
      {"DEF", "misplaced 'DEF'", "lower case"},
      {"def reftype 53", "hides the sysvar", "another name"},
      {"def x .up", "not a whole number", "looks up no names"},
      {"defence 50", "defines the name 'nce'", "one space"},
      {"def  x 50", "defines the name ''", "one space"},
      {"else 5 .up store", "'else' never runs", "'cond' of its own"},
      {"start", "begins a new gene", "'stop'"},
      {"cond start", "has no 'stop'", "do not nest"},
      {"stop cond 1 1 = stop", "govern nothing", "'start'"},
      {"stop *.waste 100 >= start", "from '*.waste' is in no gene", "'cond'"},
      {"stop cond 5 .up store start", "among the conditions never runs", "after 'start'"},
      {"stop cond 1 1 = 2 2 = | start", "joins numbers", "'or'"},
      {"end 5 .up store", "after 'end' never runs", "move 'end'"},
  };
  for (const auto& [second_line, cause, remedy] : slips) {
    EXPECT_THAT(warnings_for({"bot.txt", std::string("start\n") + second_line}),
                ElementsAre(testing::AllOf(testing::StartsWith("bot.txt:2: "), HasSubstr(cause),
                                           HasSubstr(remedy))));
  }
}

TEST(DnaLint, PointsOutAFileWithNoGene) {
  EXPECT_THAT(warnings_for({"bot.txt", "' nothing\n"}), ElementsAre(HasSubstr("there is no gene")));
}

TEST(DnaLint, CountsLinesFromWhereAnInlineSourceBegins) {
  EXPECT_THAT(warnings_for({"job.toml", "start\r\n\r\n.upp", 10}),
              ElementsAre(testing::StartsWith("job.toml:12: ")));
}

TEST(DnaLint, ReportsARecurringSlipOnceAndLimitsTheRest) {
  EXPECT_THAT(warnings_for({"bot.txt", "start\n.upp\n.upp\n.upp"}),
              ElementsAre(HasSubstr("used 3 times")));
  std::string noise;
  for (int n = 0; n < 30'000; ++n) noise += ".x" + std::to_string(n) + "\n";
  const Texts warnings = warnings_for({"bot.txt", noise});
  EXPECT_THAT(warnings, testing::SizeIs(102));
  EXPECT_THAT(warnings.front(), HasSubstr("there is no gene"));
  EXPECT_THAT(warnings.back(), HasSubstr("left out"));
}

TEST(DnaLint, IsSilentOnSoundCode) {
  EXPECT_THAT(warnings_for({"bot.txt",
                            "'#tag: x\n/ note\ndef big 9883\ncond *.EYE5 &H10 > else +5 1e2 "
                            "addstore stop START .big 1 & 50 store\nend end"}),
              IsEmpty());
  const std::vector<Source> bots = bots_in(kExampleBots);
  ASSERT_GE(bots.size(), 6);
  for (const Source& bot : bots) EXPECT_THAT(warnings_for(bot), IsEmpty());
}

TEST(DnaLint, FindsTheKnownOdditiesOfRealBots) {
  const std::vector<Source> bots = bots_in(kRealBots);
  if (bots.empty()) GTEST_SKIP() << "no " << kRealBots;
  const std::pair<const char*, Texts> oddities[] = {
      {"Catapiller", {"'=>'", "'=!'", "'.99'", "'*.99'"}},
      {"Martian", {"'=>'"}},
      {"Multiply4", {"'=>'"}},
      {"Seasnake", {"'.971'", "'*.971'"}},
      {"Locust", {"'.delties'"}},
      {"Quickdraw", {"'.eyedist'"}},
      {"Etch", {"reads cell 1000"}},
      {"Saber", {"reads cell 1000", "'reftype' hides the sysvar"}},
      {"Republican", {"reads cell 1000"}},
      {"Spinner", {"reads cell 1000"}},
      {"TieFighters", {"reads cell 1000", "'start' within a body", "has no 'stop'"}},
  };
  for (const auto& [name, causes] : oddities) {
    const Texts warnings = warnings_for(bot_named(bots, name));
    for (const std::string& cause : causes)
      EXPECT_THAT(warnings, Contains(HasSubstr(cause))) << name;
  }
}

TEST(DnaLint, WarnsOfEachFoulAtItsLevelsOnly) {
  const struct {
    const char *body, *act;
    bool at_one, at_two;
  } fouls[] = {
      {"-1 .tieloc store", "through a tie", true, false},
      {"-6 .tieloc store", "through a tie", true, false},
      {"*.thisgene .mkvirus store", "making a virus", true, true},
      {".delgene inc", "deleting a gene", false, true},
      {"-5 .mkvenom store", "making venom", false, true},
      {"5 .strpoison store", "making poison", false, true},
      {"100 *.shell sub .mkshell store", "making shell", false, true},
      {"5 .mkslime addstore", "making slime", false, true},
      {".aimdx .shoot store", "memory shot", false, true},
      {"7 .tie *.eye5 sgn mult store", "firing a tie", false, true},
      {"50 .sexrepro store", "level 2, once the bot is fertilised and has room for the child",
       false, true},
      {"-1 .shoot store -3 .tieloc store 0 .tie store .tie .vloc store", "", false, false},
      {"stop 7 .tie store else 7 .tie store end 7 .tie store", "", false, false},
  };
  for (const auto& [body, act, at_one, at_two] : fouls) {
    for (const auto& [level, punished] : {std::pair{0, false}, {1, at_one}, {2, at_two}}) {
      const Texts warnings = fouls_in(std::string("start\n") + body, level);
      EXPECT_EQ(warnings.size(), punished) << body << " at level " << level;
      EXPECT_THAT(warnings, testing::Each(testing::AllOf(HasSubstr(":2: "), HasSubstr(act))));
    }
  }
}

}  // namespace
}  // namespace palestra::darwinbots::dna
