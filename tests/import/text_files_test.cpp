#include <filesystem>
#include <map>

#include "job/darwinbots/gset_file.hpp"
#include "job/darwinbots/rates.hpp"
#include "job/darwinbots/text_items.hpp"
#include "samples.hpp"

namespace palestra::darwinbots::files {
namespace {

// Lines of the sample .set, which has three species and stops at `sun_threshold_mode`.
constexpr int kFieldWidthLine = 126, kOscillationLine = 151, kCostLine = 377, kAreaLine = 448,
              kRequiredLines = 460, kSampleLines = 475;

// What 2.48.32 adds to the sample, in the parts that the versions between added.
const Texts kLaterParts = {
    "#TRUE# #TRUE# 0 0 0 0 0 #TRUE# 0 #TRUE# 0 0 0 #TRUE# 0 #TRUE#",
    "#TRUE#",
    "0 0 17 #TRUE# #FALSE# #TRUE# #FALSE# #TRUE# 1 30902 .617 .108 -2 3 .2129042 .1708156",
    "7 2 1500 300",
    "0 #TRUE# 0",
    "#TRUE# 0 0 0 0",
    "0 0 #TRUE# 0 0 #TRUE# #TRUE# 2000",
    "500",
    "#TRUE#"};

class SetFile : public testing::Test {
 protected:
  void append(const std::string& words) {
    for (const std::string& word : split(words, ' ')) lines.push_back(word);
  }
  void replace(int line, const std::string& words) {
    for (const std::string& word : split(words, ' ')) lines.at(line++ - 1) = word;
  }
  SavedWorld read() {
    warnings.clear();
    return read_set({"x.set", join(lines, "\n")}, warnings);
  }
  std::string refused() {
    return refusal([&] { read(); });
  }

  Texts lines = split(read_source(kSamples + "real-2.44.1a.set", {}).text, '\n');
  Diagnostics warnings;
};

TEST(TextItems, ReadsEachTypeAsDarwinBotsWritesIt) {
  const Source source{"x", ".66\n-.5\n1E-07\n#TRUE#\n\"a, b\\c\"\n0\n-1\n2.5\n3.5\n\"say \"\"\n"};
  TextItems in(source);
  EXPECT_EQ(in.number(kReal), 0.66);
  EXPECT_EQ(in.number(kReal), -0.5);
  EXPECT_EQ(in.number(kReal), 0.0000001);
  EXPECT_TRUE(in.flag());
  EXPECT_EQ(in.text(kText), "a, b\\c");
  EXPECT_FALSE(in.flag());
  EXPECT_TRUE(in.flag());
  EXPECT_EQ(in.number(kWhole), 2);
  EXPECT_EQ(in.number(kWhole), 4);
  EXPECT_EQ(in.text(kText), "say \"");
  EXPECT_TRUE(in.at_end());
}

TEST_F(SetFile, RefusesOtherFormatsAtTheFirstLine) {
  for (const char* mark : {"-2", "-3", "7", "cond"}) {
    replace(1, mark);
    EXPECT_THAT(refused(), StartsWith("x.set:1: "));
  }
}

TEST_F(SetFile, RefusesADecimalCommaAndWhatIsNoNumberAtTheirLine) {
  replace(kCostLine, "0,5");
  EXPECT_THAT(refused(), AllOf(StartsWith("x.set:377: "), HasSubstr("decimal point")));
  for (const char* word : {"#TRUE#", "nan", "1e999", "\"1\"", "1.5x"}) {
    replace(kCostLine, word);
    EXPECT_THAT(refused(), StartsWith("x.set:377: ")) << word;
  }
}

TEST_F(SetFile, RefusesAFileThatHasLostAnyLineBeforeItsTables) {
  const Texts whole = lines;
  for (int lost = 2; lost < kCostLine; ++lost) {
    lines = whole;
    lines.erase(lines.begin() + lost);
    EXPECT_THAT(refused(), StartsWith("x.set:")) << lost;
  }
}

TEST_F(SetFile, MayStopAfterTheRequiredLinesButNotWithinAList) {
  for (const std::string& part : kLaterParts) append(part);
  // After these lines comes another of the same list of species or shapes.
  const auto within_list = [](int line) {
    const int later = line - kSampleLines;
    return (later >= 2 && later < 16) || (later >= 26 && later < 33) ||
           (later >= 38 && later < 40) || (later >= 46 && later < 51);
  };
  for (int last = std::ssize(lines); last > 0; --last) {
    lines.resize(last);
    if (last < kRequiredLines || within_list(last)) {
      EXPECT_THAT(refused(),
                  StartsWith("x.set:" + std::to_string(last) + ": error: the file stops"));
    } else {
      EXPECT_EQ(refused(), "") << last;
    }
  }
}

TEST_F(SetFile, ReadsEachVersionWithoutAWarningAndDoubtsAnyOtherEnd) {
  EXPECT_TRUE(read().before_chloroplasts);
  for (const std::string& part : kLaterParts) {
    append(part);
    EXPECT_EQ(read().before_chloroplasts, &part == &kLaterParts[0]);
    EXPECT_THAT(warnings, IsEmpty()) << part;
  }
  EXPECT_EQ(lines.size(), 211 + 104 * 3 + 7 * 1);
  append("5");
  read();
  EXPECT_EQ(warnings.at(0).where.line, lines.size());
  lines.resize(kSampleLines - 1);
  read();
  EXPECT_THAT(warnings.at(0).message, HasSubstr("cut short"));
}

TEST_F(SetFile, TheShippedFilesHaveTheLinesOfTheirVersions) {
  if (!std::filesystem::exists(kShipped)) GTEST_SKIP() << "there is no " << kShipped;
  const auto length = [](const char* name) {
    return split(file_text(kShipped + name), '\n').size();
  };
  EXPECT_EQ(length("Chloroplast Ecosystem.set"), 211 + 104);
  EXPECT_EQ(length("Small Sex Simulation.set"), 202 + 102 * 2 + 7 * 2);
}

TEST_F(SetFile, ReadsWhatLaterVersionsAdded) {
  replace(kOscillationLine, "#TRUE#");
  EXPECT_EQ(read().settings.text("mutation_oscillation"), "square");
  for (const std::string& part : kLaterParts) append(part);
  const SavedWorld world = read();
  const Settings expected{{"disable_asexual", true},
                          {"waste_shots_persist", true},
                          {"shape_drift_rate", 17.0},
                          {"shape_drift_horizontal", true},
                          {"shape_drift_vertical", false},
                          {"shapes_block_sight", false},
                          {"shapes_absorb_shots", false},
                          {"shapes_visible", true},
                          {"shapes", Points{{0.2129042, 0.1708156, 0.617, 0.108, -2, 3}}},
                          {"contest.min_rounds", 7.0},
                          {"contest.win_cap", 2.0},
                          {"contest.duel_cycle_cap", 1500.0},
                          {"contest.duel_population_cap", 300.0},
                          {"moving_sun", true},
                          {"disable_fixing", true},
                          {"tide_period", 2000.0},
                          {"tide_offset", 500.0},
                          {"mutation_oscillation", std::string("sine")}};
  for (const auto& [key, value] : expected.all())
    EXPECT_EQ(world.settings.value(key), value) << key;

  const auto flags_of = [&](int species) {
    Texts on;
    for (const auto& [key, value] : world.species[species].settings.all()) {
      if (value == Value(true)) on.push_back(key);
    }
    return on;
  };
  EXPECT_THAT(flags_of(0), ElementsAre("blind", "plant"));
  EXPECT_THAT(flags_of(1), ElementsAre("dna_disabled", "must_be_multibot", "mutations",
                                       "no_chloroplasts", "sterile"));
  EXPECT_THAT(flags_of(2), ElementsAre("die_on_foul", "movement_disabled", "virus_immune"));
}

TEST_F(SetFile, AShapeIsInFractionsOfTheFieldAndOneWithNoAreaIsLeftOut) {
  append(kLaterParts[0] +
         " 0 0 0 0 0 0 0 0 0 2 1 0 .5 0 0 0 0 30902 .617 .108 0 0 .2129042 .1708156");
  const Points shapes = read().settings.points("shapes");
  ASSERT_EQ(shapes.size(), 1);
  const Numbers field = {9327, 6928}, expected = {1985.76, 1183.41, 5754.76, 748.22, 0, 0};
  for (int i = 0; i < 6; ++i) EXPECT_NEAR(shapes[0][i] * field[i % 2], expected[i], 0.005);
  EXPECT_THAT(warnings.at(0).message, HasSubstr("left out"));
}

TEST_F(SetFile, AnAreaIsSavedAsLeftRightTopBottom) {
  replace(kAreaLine, ".2378378 .8054054 0 .1415929");
  EXPECT_THAT(read().species[0].settings.numbers("area"),
              ElementsAre(0.2378378, 0, 0.8054054, 0.1415929));
}

TEST_F(SetFile, ReadsTheSwitchesAmongTheCosts) {
  for (const int entry : {51, 60}) replace(kCostLine + entry, "1");
  for (const int entry : {56, 62}) replace(kCostLine + entry, "-1");
  replace(kCostLine + 54, "0 0");
  replace(kCostLine + 32, "2.5");
  const Settings settings = read().settings;
  EXPECT_EQ(settings.text("age_cost_mode"), "log");
  EXPECT_TRUE(settings.flag("dynamic_costs"));
  EXPECT_FALSE(settings.flag("allow_negative_costs"));
  EXPECT_EQ(settings.real("cost_multiplier"), 0);
  EXPECT_EQ(settings.real("dynamic_sensitivity"), 50);
  EXPECT_EQ(settings.real("age_cost_start"), 2);
}

TEST_F(SetFile, SomeZerosAndMissingLinesStandForOtherValues) {
  replace(kFieldWidthLine, "0 0");
  replace(kOscillationLine - 1, "0");
  replace(kRequiredLines + 1, "0 200 2 2 0 0");
  replace(16, "-5000");
  const SavedWorld world = read();
  const std::map<std::string, double> expected = {{"field_width", 16000},
                                                  {"field_height", 12000},
                                                  {"mutation_multiplier", 1},
                                                  {"waste_threshold", -1},
                                                  {"max_velocity", 60}};
  for (const auto& [key, value] : expected) EXPECT_EQ(world.settings.real(key), value) << key;
  EXPECT_EQ(world.species[0].settings.real("mutation_rates.point.rate"), 0);
  lines.resize(kRequiredLines);
  EXPECT_EQ(read().settings.real("max_velocity"), 40);
}

TEST_F(SetFile, RefusesCountsThatCannotBe) {
  append(kLaterParts[0] + " 0 0 0 0 0 0 0 0 0 2000000000");
  EXPECT_THAT(refused(), HasSubstr("the file stops"));
  replace(2, "2000000000");
  EXPECT_THAT(refused(), StartsWith("x.set:2: "));
}

TEST(MrateFile, SwitchesMutationsOnAndMustBeWhole) {
  Source source = read_source(kSamples + "made.mrate", {});
  Diagnostics warnings;
  EXPECT_TRUE(read_mrate(source, warnings).flag("mutations"));
  source.text.resize(source.text.find("812.5"));
  EXPECT_THAT(refusal([&] { read_mrate(source, warnings); }),
              HasSubstr(":20: error: the file stops"));
}

const std::string kGlobals =
    "#FALSE# 30000 #TRUE# 0 0 0 100 0 0 0 #TRUE# 1.5 20 #TRUE# #TRUE# 2 3 4 5 600 #TRUE# 1071 1071 "
    "7 80 9 \"C:\\league\" #FALSE# 1 8000 2";

TEST(GsetFile, GivesTheProgramWideSettingsAndIgnoresTheRest) {
  Diagnostics warnings;
  EXPECT_EQ(read_gset(one_to_a_line(kGlobals + " \"evolution\" 3"), warnings),
            (Settings{{"max_body", 30000.0},
                      {"kill_greedy_parents", true},
                      {"epigenetic_reset", true},
                      {"epigenetic_reset_exponent", 1.5},
                      {"epigenetic_reset_limit", 20.0},
                      {"extra_mutations", true},
                      {"rate_drift", true},
                      {"drift_rate_exponent", 2.0},
                      {"drift_rate_step", 3.0},
                      {"drift_length_exponent", 4.0},
                      {"drift_length_step", 5.0},
                      {"drift_interval", 600.0},
                      {"rates_scale_with_length", true},
                      {"drift_share_step", 7.0},
                      {"drift_rate_chance", 80.0},
                      {"drift_length_chance", 9.0},
                      {"fudge_level", 1.0},
                      {"start_chloroplasts", 8000.0},
                      {"contest.disqualification_level", 2.0}}));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST(GsetFile, MayStopAnywhere) {
  Diagnostics warnings;
  for (Texts items = split(kGlobals, ' '); !items.empty(); items.pop_back()) {
    EXPECT_EQ(read_gset(one_to_a_line(join(items, " ")), warnings).has("max_body"),
              items.size() > 1);
  }
  EXPECT_THAT(warnings, IsEmpty());
}

TEST(GsetFile, WarnsOfAnotherRateFactorAndOfPlantsWithNoChloroplasts) {
  Texts items = split(kGlobals, ' ');
  items[21] = "500";
  items[29] = "0";
  Diagnostics warnings;
  EXPECT_FALSE(read_gset(one_to_a_line(join(items, " ")), warnings).has("start_chloroplasts"));
  ASSERT_EQ(warnings.size(), 2);
  EXPECT_EQ(warnings[0].where.line, 22);
  EXPECT_EQ(warnings[1].where.line, 30);
}

}  // namespace
}  // namespace palestra::darwinbots::files
