#include "core/weighted_rules/breeder.hpp"

#include <gmock/gmock.h>

#include <set>

namespace palestra::rules {
namespace {

const Question kBredQuestions[] = {{"move", {"a", "b2"}}, {"target", {"c"}}};
constexpr const char* kBredStart =
    "# Mine, of 1999\nbase = \"2 * b2\"\n\n# Keep\n[[rule]]\nname = \"rule 1\"\nadd = 5\n\n"
    "[target]\nbase = \"c\"\n";

TEST(RuleBreeder, ChildrenLoadAndKeepTheAuthorsCommentsAndNames) {
  const auto breeder =
      make_breeder(kBredQuestions,
                   {{"Other", "[[rule]]\nwhen = \"a\"\nadd = 7\n[[target.rule]]\nadd = \"c\"\n"}});
  std::string parent = kBredStart, mate;
  std::set<std::string> operations;
  Random random(1);
  for (int step = 0; step < 300; ++step) {
    const std::optional<Child> child = breeder->breed(parent, mate, random);
    if (!child) continue;
    Diagnostics warnings;
    EXPECT_NO_THROW(read_strategies(parse_toml({"", child->text}), kBredQuestions, {}, warnings))
        << child->text;
    operations.insert(child->operation);
    EXPECT_THAT(child->text, testing::StartsWith("# Mine, of 1999\nbase = "));
    EXPECT_EQ(child->text.find("# Keep\n[[rule]]\nname = \"rule 1\"") == std::string::npos,
              child->text.find("name") == std::string::npos);
    if (child->operation == "graft") {
      EXPECT_THAT(child->text, testing::HasSubstr("# Grafted from Other, rule "));
    }
    (random.chance(0.1) ? parent : mate) = child->text;
  }
  EXPECT_EQ(operations, (std::set<std::string>{"cross", "delete", "graft", "invent", "polish"}));
}

TEST(RuleBreeder, KnocksOutARuleWithItsComment) {
  const auto breeder = make_breeder(kBredQuestions, {});
  EXPECT_EQ(breeder->parts(kBredStart), 1);
  EXPECT_EQ(breeder->without(kBredStart, std::array{0}),
            "# Mine, of 1999\nbase = \"2 * b2\"\n\n[target]\nbase = \"c\"\n");
}

}  // namespace
}  // namespace palestra::rules
