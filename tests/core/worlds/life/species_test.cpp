#include "core/worlds/life/support.hpp"

namespace palestra::life {
namespace {

using Runs = std::vector<life::Run>;

TEST(LifeRule, ReadsEverySpellingOfARule) {
  const Rule high_life{1U << 3 | 1U << 6, 1U << 2 | 1U << 3};
  for (const char* text :
       {"B36/S23", "b63/s32", "S23/B36", "23/36", "B36S23", "B36_S23", " B36 / S23"}) {
    EXPECT_EQ(parse_rule(text), high_life) << text;
  }
  EXPECT_EQ(high_life.text(), "B36/S23");
  EXPECT_EQ(parse_rule("Life"), (Rule{0b1000, 0b1100}));
  EXPECT_EQ(parse_rule("B2/S"), (Rule{0b100, 0}));
  EXPECT_EQ(parse_rule("B08/S08"), (Rule{0x101, 0x101}));
}

TEST(LifeRule, RefusesWhatIsNotBirthAndSurvival) {
  for (const char* text : {"", "B3", "23", "B9/S23", "B3/23", "B3/B3", "345/3/6", "B2-a/S12",
                           "B2/S34H", "B3/S23V", "LifeHistory", "B3/S23:T30,20"}) {
    EXPECT_EQ(parse_rule(text), std::nullopt) << text;
  }
}

TEST(LifeReader, ReadsAGliderInEveryFormFoundInTheWild) {
  for (const char* text : {
           "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
           ("#N Glider\n#O Someone\n#C a comment, with x = 1 and b2o!\n#CXRLE Pos=-1,-1\n"
            "x = 3, y = 3, rule = B3/S23\nbob$2bo$3o!"),
           "x=3,y=3\nbo$2bo$3o",
           "x = 3, y = 3\nbo$2bo$3o! and now 2o$2o [/code]\nmore words",
           "x = 3, y = 3, rule = 23/3\r\nbo$2bo$\r\n3o!\r\n",
           "X = 3, Y = 3, Rule = b3/s23:T30,20\n.A$2.A$3A!",
           "#r 23/3\nx = 0, y = 0\n\n  b o $ 2\nb o $\n#C between rows\nooo$$!",
           "bo$2bo$3o!",
           "!Name: Glider\nx = 3, y = 3\nbo$2bo$3o\n!\n3o",
           "!Name: Glider\n!x = 3\n.O.\n..O\nOOO\n",
           "\n.O\n..O  \nOOO\n\n\n",
           "    .*\n    ..*\n    ***",
       }) {
    const LifeSpecies pattern = pattern_from(text);
    EXPECT_EQ(pattern.runs, (Runs{{1, 0, 1}, {2, 1, 1}, {0, 2, 3}})) << text;
    EXPECT_EQ(pattern.summary, "5 cells in 3 x 3") << text;
    EXPECT_EQ(pattern.fingerprint, pattern_from(kGlider).fingerprint) << text;
  }
  EXPECT_NE(pattern_from(kRPentomino).fingerprint, pattern_from(kGlider).fingerprint);
}

TEST(LifeReader, KeepsEmptyRowsAndColumns) {
  const Runs runs = {{2, 1, 1}, {1, 4, 12}};
  EXPECT_EQ(pattern_from("x = 13, y = 5\n$2bo3$b12o!").runs, runs);
  EXPECT_EQ(pattern_from("!\n.\n..O\n\n\n.OOOOOOOOOOOO").runs, runs);
}

TEST(LifeReader, NamesTheLineAndCauseOfAFault) {
  const std::pair<const char*, const char*> cases[] = {
      {"#C\nx = 3, y = 3, rule = WireWorld\n3o!", "p.rle:2: error: the rule 'WireWorld' is not"},
      {"x = 3, y = 3, rule = 345/3/6\n3o!", "the rule '345/3/6' is not a B/S rule"},
      {"x = 3, y = 1, rule = \u201CB3/S23\u201D\n3o!", "without quotes"},
      {"x = 3, y = 3\n2o$\noB!", "p.rle:3: error: unexpected 'B'"},
      {"x = 3\n3o!", "p.rle:1: error: cannot read the header"},
      {"x = 3,5, y = 1\n3o!", "cannot read the header"},
      {"x = 99999999999, y = 1\n3o!", "cannot read the header"},
      {"[code]x = 3, y = 1\n3o![/code]", "left over from a forum"},
      {"[code]\n.O\nOO\n[/code]", "p.rle:1: error: '[code]' looks like markup"},
      {"Code: Select all\nx = 3, y = 1\n3o!", "start a comment with '#C'"},
      {"x = 3, y = 1\n0o!", "a count of 0"},
      {"!\n.O\nO\u2026O", "p.rle:3: error: unexpected '\u2026'"},
      {".O\n.X", "p.rle:2: error: unexpected 'X'"},
      {"OO\n O", "p.rle:2: error: this row is not indented like the first"},
      {"#Life 1.06\n0 1 2\n", "cannot read the place"},
      {"[M2] (golly 2.0)\n", "macrocell"},
      {"x = 3, y = 3\n3b$!", "no live cells"},
      {"", "no live cells"},
      {"16385o!", "larger than the largest board, 16384 x 16384"},
      {"16384$o!", "larger than the largest board"},
      {"99999999999999999999999999bo!", "larger than the largest board"},
  };
  for (const auto& fault : cases) {
    EXPECT_THAT(refusal([&] { pattern_from(fault.first); }), HasSubstr(fault.second));
  }
}

TEST(LifeReader, TakesAPatternAsLargeAsTheLargestBoard) {
  EXPECT_EQ(pattern_from("16384o16383$o!").summary, "16385 cells in 16384 x 16384");
}

TEST(LifeReader, CountsLinesFromTheStartOfAnInlinePattern) {
  Diagnostics warnings;
  EXPECT_THAT(refusal([&] {
                read_species({"job.toml", "OO\nO?", 20}, warnings);
              }),
              HasSubstr("job.toml:21:"));
}

TEST(LifeReader, WarnsWhenTheCellsDoNotMatchTheHeader) {
  const auto warning = [](const std::string& text) {
    Diagnostics warnings;
    read_species({"p.rle", text}, warnings);
    return warnings.empty() ? "" : warnings[0].message;
  };
  EXPECT_THAT(warning("x = 3, y = 3\nbo2bo$3o!"), HasSubstr("says 3 x 3 but the cells span 5 x 2"));
  EXPECT_THAT(warning("x = 3, y = 3\nbo$2b"), HasSubstr("stops before its last row"));
  EXPECT_EQ(warning("x = 3, y = 3\nbo$2bo$3o"), "");
  EXPECT_EQ(warning("x = 30, y = 30\nbo$2bo$3o!"), "");
}

}  // namespace
}  // namespace palestra::life
