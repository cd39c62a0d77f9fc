#include "core/weighted_rules/chooser.hpp"

#include <gmock/gmock.h>

#include "support/refusal.hpp"

namespace palestra::rules {
namespace {

using testing::ElementsAre;

const Question& asked(bool compulsory) {
  static const Question both[] = {{"move", {"a", "b"}, false}, {"move", {"a", "b"}, true}};
  return both[compulsory];
}

Strategy compiled(const std::string& text, bool compulsory = false) {
  Diagnostics warnings;
  return read_strategies(parse_toml({"", text}), {&asked(compulsory), 1}, {}, warnings)[0];
}

// How often each option is taken, and last how often none is. Feature `a` is the option's number.
std::vector<int> picks(const Strategy& strategy, int options, int times) {
  Chooser chooser(strategy, {});
  Random random(1);
  std::vector<int> counts(options + 1);
  for (int i = 0; i < times; ++i) {
    const int choice = chooser.choose(options, random, [](int, int option) { return option; });
    ++counts[choice == kNoOption ? options : choice];
  }
  return counts;
}

// Four standard errors of a count out of 10,000.
auto about(int count) {
  const double error = 4 * std::sqrt(count * (1 - count / 10000.0));
  return testing::AllOf(testing::Ge(count - error), testing::Le(count + error));
}

TEST(Chooser, TakesTheHighestScoreAmongAnyNumberOfOptions) {
  for (const int best : {0, 9, 10, 22}) {
    EXPECT_EQ(picks(compiled("base = '-abs(a - " + std::to_string(best) + ")'"), 23, 5)[best], 5);
  }
  EXPECT_THAT(picks(compiled(""), 0, 1), ElementsAre(1));
}

TEST(Chooser, SettlesEqualScoresByChance) {
  EXPECT_THAT(picks(compiled("base = 'a != 1'"), 5, 10000),
              ElementsAre(about(2500), 0, about(2500), about(2500), about(2500), 0));
}

TEST(Chooser, NoiseIsTheShareOfDecisionsThatAreShuffled) {
  EXPECT_THAT(picks(compiled("base = 'a'\nnoise = 0.3"), 3, 10000),
              ElementsAre(about(1000), about(1000), about(8000), 0));
}

TEST(Chooser, NeverTakesAForbiddenOptionEvenByChance) {
  const std::string text = "base = 'a'\nrule = [{when = 'a == 2', forbid = true}]\n";
  EXPECT_THAT(picks(compiled(text), 3, 10), ElementsAre(0, 10, 0, 0));
  EXPECT_THAT(picks(compiled(text + "noise = 1"), 3, 10000),
              ElementsAre(about(5000), about(5000), 0, 0));
}

TEST(Chooser, WithAllForbiddenTakesNoneUnlessItMust) {
  const std::string text = "base = 'a'\nrule = [{forbid = true}]";
  EXPECT_THAT(picks(compiled(text), 2, 10), ElementsAre(0, 0, 10));
  EXPECT_THAT(picks(compiled(text, true), 2, 10), ElementsAre(0, 10, 0));
}

TEST(Chooser, AProbeShowsEachOptionItsRulesAndItsScore) {
  const Strategy strategy = compiled(R"(base = "10 * a"
      rule = [{name = "odd", when = "a == 1", add = -2.5}, {when = "a < 2", add = 4},
              {when = "a == 0", set = 7}, {name = "far", when = "a == 2", forbid = true}])");
  Chooser chooser(strategy, {.probed = true});
  Random random(1);
  chooser.choose(3, random, [](int feature, int option) { return 100 * feature + option; });
  DecisionLog log;
  log.add(chooser.decision(), {{"x"}, {"y"}, {"z"}});
  const std::int64_t no = 0, yes = 1;
  EXPECT_THAT(DecisionLog::columns({"option"}, {&asked(false), 1}, {"B"}),
              ElementsAre("option", "rules", "score", "forbidden", "shuffled", "chosen", "B"));
  EXPECT_THAT(log.rows({"B"}),
              ElementsAre(ProbeRow{"x", "base 0; rule 2 +4; rule 3 =7", 7.0, no, no, no, 100.0},
                          ProbeRow{"y", "base 10; odd -2.5; rule 2 +4", 11.5, no, no, yes, 101.0},
                          ProbeRow{"z", "base 20; far forbids", 20.0, yes, no, no, 102.0}));
  EXPECT_THAT(refusal([] {
                DecisionLog::columns({}, {&asked(false), 1}, {"c"});
              }),
              testing::HasSubstr("unknown feature 'c'"));
}

constexpr int kRandomFeatures = 12;  // enough for some to be named only once

Expression random_expression(Random& random, int depth) {
  using enum Operation;
  constexpr Operation kAll[] = {kNegate, kNot,     kAbs,       kAdd,  kSubtract,    kMultiply,
                                kDivide, kGreater, kRemainder, kLess, kLessOrEqual, kGreaterOrEqual,
                                kEqual,  kUnequal, kAnd,       kOr,   kMin,         kMax,
                                kIf};
  constexpr double kNumbers[] = {0, 1, -2, 0.3, 1e308, -1e308};
  if (depth == 0 || random.chance(0.2)) {
    if (random.coin()) return {{kFeature, 0, random.between(0, kRandomFeatures - 1)}};
    return constant(kNumbers[random.below(std::size(kNumbers))]);
  }
  const Operation operation = kAll[random.below(std::size(kAll))];
  Expression terms;
  for (int i = 0; i < operand_count(operation); ++i) {
    for (const Term& term : random_expression(random, depth - 1)) terms.push_back(term);
  }
  terms.push_back({operation});
  return terms;
}

TEST(Program, AgreesWithThePlainEvaluatorOnRandomPolicies) {
  Random random(7);
  for (int trial = 0; trial < 3000; ++trial) {
    Policy policy{random_expression(random, 4)};
    for (int rules = random.between(0, 4); rules > 0; --rules) {
      policy.rules.push_back({"", random_expression(random, 3),
                              static_cast<Effect>(random.below(3)), random_expression(random, 3)});
    }
    const Program program(policy, kRandomFeatures);
    std::vector<Register> registers = program.make_registers();
    for (int run = 0; run < 2; ++run) {  // the second must not see what the first left
      double features[kLanes][kRandomFeatures];
      for (auto& lane : features) {
        for (double& value : lane) value = random.between(-2, 2) / 2.0;
      }
      const auto legal = static_cast<LaneSet>(random.below(1 << kLanes));
      Ratings ratings;
      program.run(registers.data(), legal, ratings, [&](int feature, Register& values) {
        for (int lane = 0; lane < kLanes; ++lane) values.set(lane, features[lane][feature]);
      });
      for (int lane = 0; lane < kLanes; ++lane) {
        if ((legal >> lane & 1) == 0) continue;
        ASSERT_EQ(ratings[lane], rate(policy, features[lane])) << "trial " << trial;
      }
    }
  }
}

}  // namespace
}  // namespace palestra::rules
