#include "core/weighted_rules/expression.hpp"

#include <gmock/gmock.h>

#include "support/refusal.hpp"

namespace palestra::rules {
namespace {

using testing::HasSubstr;

// With energy 6 and age 0.
double worth(const std::string& text) {
  const double features[] = {6, 0};
  return evaluate(parse_expression(text, {"energy", "age"}, {"a.toml", 7}), features);
}

std::string fault_in(const std::string& text) {
  return refusal([&] { worth(text); });
}

std::string repeated(const std::string& text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

TEST(Expression, FollowsTheUsualArithmeticAndLogic) {
  // clang-format off
  const std::pair<const char*, double> cases[] = {
      {"1 + 2 * 3", 7},      {"(1 + 2) * 3", 9},    {"10 - 3 - 2", 5},       {"12 / 4 / 2", 1.5},
      {"-energy * -2", 12},  {"2 - -3", 5},         {"- - 3", 3},            {"+4", 4},
      {"-(1 + 2)", -3},      {"1e2-1", 99},         {"2.5E-1 + .5", 0.75},   {"7 % 4", 3},
      {"-7 % 4", -3},        {"1 + 7 % 4 * 2", 7},  {"5 / age", 0},          {"5 % age", 0},
      {"energy < 6", 0},     {"energy <= 6", 1},    {"energy > 6", 0},       {"energy >= 6", 1},
      {"energy == 2 * 3", 1},{"energy != 6", 0},    {"(1 < 2) == 1", 1},     {"1 < 2 and 2 < 3", 1},
      {"1 or 1 and 0", 1},   {"0 && 1 || 1", 1},    {"energy and -2", 1},    {"not energy", 0},
      {"not age > 3", 1},    {"!age + 1", 2},       {"not age and age", 0},  {"age or not age", 1},
      {"not not energy", 1}, {"true + true", 2},    {"false", 0},            {"abs(2 - energy)", 4},
      {"min(energy, 2)", 2}, {"max(energy,2)", 6},  {"if(age, 1, 2)", 2},    {"if(-1, 1, 2)", 1},
      {"max(1,5)", 5},       {"ENERGY And\n\tNOT Age", 1},
  };
  // clang-format on
  for (const auto& [text, value] : cases) EXPECT_EQ(worth(text), value) << text;
}

TEST(Expression, AnUnknownFeatureIsReportedWithFileLineAndNearestName) {
  EXPECT_EQ(fault_in("2 * enrgy"),
            "a.toml:7: error: unknown feature 'enrgy'; did you mean 'energy'?");
  EXPECT_THAT(fault_in("temperature"), HasSubstr("the features are energy, age"));
}

TEST(Expression, SlipsAreNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {" ", "empty"},
      {"energy = 3", "write '=='"},
      {"energy => 3", "write '>='"},
      {"energy & age", "write 'and'"},
      {"energy − 1", "write '-'"},
      {"0,5 * energy", "decimal comma"},
      {"min(energy, 0,5)", "decimal comma"},
      {"1 < energy < 9", "cannot be chained"},
      {"2energy", "products with '*'"},
      {"1e999", "cannot be read as a number"},
      {"1.2.3", "cannot be read as a number"},
      {"(energy", "add ')'"},
      {"energy)", "unexpected ')'"},
      {"energy +", "add a number or a feature"},
      {"energy age", "an operator belongs there"},
      {"and age", "unexpected 'and'"},
      {"1 + not age", "needs brackets"},
      {"min(1)", "',' belongs there"},
      {"sqrt(4)", "unknown function 'sqrt'"},
      {"“age”", "unexpected '“'"},
  };
  for (const auto& [text, words] : cases) EXPECT_THAT(fault_in(text), HasSubstr(words)) << text;
}

TEST(Expression, NestingStopsAt64) {
  EXPECT_EQ(worth(repeated("(", 64) + "3" + repeated(")", 64)), 3);
  for (const char* opener : {"(", "-", "+", "!", "not ", "abs("}) {
    EXPECT_THAT(fault_in(repeated(opener, 65) + "3"), HasSubstr("deeper than 64")) << opener;
  }
}

TEST(Expression, LengthStopsAt2000) {
  EXPECT_EQ(worth(repeated("1+", 999) + "10"), 1009);
  EXPECT_THAT(fault_in(repeated("1+", 1000) + "1"), HasSubstr("longer than 2000"));
}

}  // namespace
}  // namespace palestra::rules
