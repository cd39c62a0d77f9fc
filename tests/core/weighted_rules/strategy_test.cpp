#include "core/weighted_rules/strategy.hpp"

#include <gmock/gmock.h>

#include <limits>

#include "support/refusal.hpp"

namespace palestra::rules {
namespace {

using testing::HasSubstr;

std::vector<Strategy> read_file(const std::string& text, Diagnostics& warnings) {
  static const Question questions[] = {{"move", {"gain", "risk"}},
                                       {"target", {"size"}, false, "-size"}};
  return read_strategies(parse_toml({"s.toml", text}), questions, {"kind"}, warnings);
}

std::vector<Strategy> read_file(const std::string& text) {
  Diagnostics warnings;
  return read_file(text, warnings);
}

Rating rating_of(const std::string& text, double gain, double risk) {
  const double features[] = {gain, risk};
  return rate(read_file(text)[0].policy, features);
}

std::string many_rules(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += "[[rule]]\nadd = 1\n";
  return text;
}

TEST(Strategy, RulesApplyInFileOrder) {
  const std::string add = "[[rule]]\nadd = 'gain'\n", set = "[[rule]]\nwhen = 'risk'\nset = 100\n";
  EXPECT_EQ(rating_of("base = 1\n" + add + set, 5, 1).score, 100);
  EXPECT_EQ(rating_of("base = 1\n" + set + add, 5, 1).score, 105);
  EXPECT_EQ(rating_of("base = 1\n" + set + add, 5, 0).score, 6);
}

TEST(Strategy, NoLaterRuleLiftsABan) {
  const std::string text = "rule = [{when = 'risk > 1', forbid = true}, {when = true, set = 9}]";
  EXPECT_EQ(rating_of(text, 0, 2), (Rating{9, true}));
  EXPECT_EQ(rating_of(text, 0, 1), (Rating{9, false}));
}

TEST(Strategy, AScoreThatOverflowsToNoNumberRanksLast) {
  EXPECT_EQ(rating_of("base = 'gain * gain - gain * gain'", 1e300, 0).score,
            -std::numeric_limits<double>::infinity());
}

TEST(Strategy, ASecondDecisionHasItsOwnTableAndInheritsTheNoise) {
  const double size[] = {3};
  EXPECT_EQ(read_file("")[0].policy.noise, 0);
  EXPECT_EQ(rate(read_file("")[1].policy, size).score, -3);
  const auto both = read_file("noise = 0.25\n[target]\nbase = 1\n[[target.rule]]\nadd = 'size'");
  EXPECT_EQ(rate(both[1].policy, size).score, 4);
  EXPECT_EQ(both[1].policy.noise, 0.25);
  EXPECT_EQ(summary(both), "1 rule, noise 0.25");
  EXPECT_EQ(read_file("noise = 1\ntarget.noise = 0")[1].policy.noise, 0);
}

TEST(Strategy, FaultsGiveTheirLineAndCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"\n\n[[rule]]\nwhen = 'rsk'\nadd = 1", "s.toml:4: error: unknown feature 'rsk'; did you"},
      {"[target]\nbase = 'gain'", "s.toml:2: error: unknown feature 'gain'"},
      {"noice = 0.1", "did you mean 'noise'?"},
      {"[[rules]]\nadd = 1", "did you mean 'rule'?"},
      {"noise = 1.5", "from 0 to 1"},
      {"noise = 0,2", "decimal comma"},
      {"base = “gain”", "curly quotes"},
      {"[code]\nbase = 1", "forum tag"},
      {"base = [1]", "neither a number nor an expression"},
      {"base = nan", "neither a number nor an expression"},
      {"[rule]\nadd = 1", "[[rule]], in double brackets"},
      {"[[target]]", "in single brackets"},
      {"[[rule]]\nwhen = 'risk'", "does nothing"},
      {"[[rule]]\nadd = 1\nset = 2", "exactly one of"},
      {"[[rule]]\nadd = 1\nnoise = 0.2", "move it above the first rule"},
      {"[[rule]]\nadd = 1\nkind = 'x'", "move it above the first rule"},
      {many_rules(1001), "s.toml:2001: error: there are more than 1000 rules"},
  };
  for (const auto& one : cases) {
    EXPECT_THAT(refusal([&] { read_file(one.first); }), HasSubstr(one.second));
  }
  EXPECT_EQ(rating_of(many_rules(1000), 0, 0).score, 1000);
}

TEST(Strategy, SeveralFaultsAreReportedAtOnce) {
  EXPECT_THAT(
      refusal([] { read_file("base = 'x'\nrule = [{add = 'y'},\n{}]"); }),
      testing::AllOf(HasSubstr("s.toml:1:"), HasSubstr("s.toml:2:"), HasSubstr("s.toml:3:")));
}

TEST(Strategy, NoMoreThanTwentyFaultsAreReported) {
  std::string text;
  for (int i = 0; i < 30; ++i) text += "[[rule]]\n";
  const std::string faults = refusal([&] { read_file(text); });
  EXPECT_THAT(faults, HasSubstr("s.toml:20:"));
  EXPECT_THAT(faults, testing::Not(HasSubstr("s.toml:21:")));
}

TEST(Strategy, ARuleThatUndoesAllOthersIsPointedOut) {
  Diagnostics warnings;
  read_file("rule = [{add = 1},\n{set = 2},\n{forbid = true}, {when = 'risk', set = 1}]", warnings);
  ASSERT_EQ(warnings.size(), 2);
  EXPECT_EQ(warnings[0].where.line, 2);
  EXPECT_THAT(warnings[1].message, HasSubstr("forbids every option"));
}

TEST(Strategy, TheFingerprintSeesMeaningAndNotLayout) {
  const auto print = [](const char* text) { return fingerprint(read_file(text)); };
  const auto original = print("rule = [{when = 'risk>1', add = -5}]");
  EXPECT_EQ(print("# Mine\n[[rule]]\nname = 'x'\nadd = '-5.0'\nwhen = '(RISK > 1)'"), original);
  for (const char* other :
       {"rule = [{when = 'risk>1', set = -5}]", "rule = [{when = 'gain>1', add = -5}]",
        "rule = [{when = 'risk>=1', add = -5}]", "rule = [{when = 'risk>1', add = -6}]",
        "rule = [{when = 'risk>1', add = -5}]\nnoise = 0.1",
        "rule = [{when = 'risk>1', add = -5}]\ntarget.base = 1"}) {
    EXPECT_NE(print(other), original) << other;
  }
}

TEST(Strategy, AKeyIsFoundEvenInAFileThatDoesNotParse) {
  for (const char* text : {"kind=1", "base = 1\n  \"kind\" = “x”", "Kind\t= blable"}) {
    EXPECT_TRUE(sets_key({"", text}, "kind")) << text;
  }
  for (const char* text : {"", "# kind = 1", "kinds = 1", "name = 'kind = 1'"}) {
    EXPECT_FALSE(sets_key({"", text}, "kind")) << text;
  }
}

}  // namespace
}  // namespace palestra::rules
