#include "core/base/toml.hpp"

#include <gmock/gmock.h>

#include "support/refusal.hpp"

namespace palestra {
namespace {

using testing::HasSubstr;

std::string complaint(const std::string& text) {
  return refusal([&] { parse_toml({"f.toml", text}); });
}

TEST(Toml, KeepsOrderLinesAndTypes) {
  const TomlNode root = parse_toml({"f.toml", "z = 1\n\n[b]\nat = [[1, 2.5]]\nnames = ['x']\n"});
  ASSERT_EQ(root.children.size(), 2U);
  EXPECT_EQ(root.children[0].value, Value(1));
  const TomlNode& table = root.children[1];
  EXPECT_EQ(table.find("at")->value, Value(Points{{1, 2.5}}));
  EXPECT_EQ(table.find("names")->value, Value(Texts{"x"}));
  EXPECT_EQ(table.find("names")->where.line, 5);
}

TEST(Toml, NamesTheCauseOfCommonSlips) {
  const std::pair<const char*, const char*> cases[] = {{"a = 0,5", "decimal comma"},
                                                       {"a = “x”", "curly quotes"},
                                                       {"a = \"C:\\my\"", "backslash"},
                                                       {"[/code]", "forum tag"},
                                                       {"a = True", "lower case"},
                                                       {"a = modern", "double quotes"},
                                                       {"a = −1", "minus sign"},
                                                       {"a = [1,", "not valid TOML"},
                                                       {"[\n", "not valid TOML"},
                                                       {"[[ ]]", "not valid TOML"},
                                                       {"a = 1979-05-27T", "not valid TOML"}};
  for (const auto& [line, cause] : cases) {
    const std::string message = complaint(std::string("ok = 1\n") + line);
    EXPECT_THAT(message, HasSubstr("f.toml:2: ")) << line;
    EXPECT_THAT(message, HasSubstr(cause)) << line;
  }
}

TEST(Toml, RefusesEndlessNesting) {
  std::string key = "a";
  for (int i = 0; i < 100000; ++i) key += ".a";
  EXPECT_THAT(complaint(key + " = 1"), HasSubstr("too many parts"));
  EXPECT_THAT(complaint("a = " + std::string(100000, '[')), HasSubstr("f.toml:1: "));
  EXPECT_EQ(complaint("a = '''\n" + key + "'''"), "");
}

}  // namespace
}  // namespace palestra
