#include "core/worlds/darwinbots/dna/mutation/crossover.hpp"

#include <map>

#include "core/worlds/darwinbots/dna/support.hpp"

namespace palestra::darwinbots::dna {
namespace {

// The rule as it is stated, which takes quadratic time; for small numbers only.
double distance_by_search(const Tokens& a, const Tokens& b) {
  const int size_a = static_cast<int>(a.size()), size_b = static_cast<int>(b.size());
  int i = 0, j = 0, unmatched = size_a + size_b;
  const auto anchor_at = [&](int u, int v) {
    const int at_a = std::min(i + u, size_a - 1), at_b = std::min(j + v, size_b - 1);
    if (a[at_a] != b[at_b]) return false;
    i = at_a;
    j = at_b;
    return true;
  };
  while (i < size_a && j < size_b) {
    for (int k = 0, u = 0; !anchor_at(u, k) && !anchor_at(k, u);) {
      if (u++ == k) u = 0, ++k;
    }
    for (; i < size_a && j < size_b && a[i] == b[j]; ++i, ++j) unmatched -= 2;
  }
  return static_cast<double>(unmatched) / (size_a + size_b);
}

TEST(DnaCrossover, ChildrenTakeEachGapFromEitherParentWithEvenChances) {
  const struct {
    const char *mother, *father;
    double distance;
    Texts children;
  } examples[] = {
      {"0 cond 1 2 > start 5 1 store stop end end",
       "0 cond 1 2 > start 5 1 store stop end end",
       0,
       {"0 cond 1 2 > start 5 1 store stop end"}},
      {"0 1 2 3 4 end", "0 1 9 3 4 end", 2.0 / 12, {"0 1 2 3 4 end", "0 1 9 3 4 end"}},
      {"0 1 2 3 4 end", "0 1 2 7 8 3 4 end", 2.0 / 14, {"0 1 2 3 4 end", "0 1 2 7 8 3 4 end"}},
      {"0 1 1000 3 end", "0 1 1001 3 end", 0, {"0 1 1000 3 end", "0 1 1001 3 end"}},
      {"0 1 2 3 4 5 end",
       "0 4 5 1 2 3 end",
       4.0 / 14,
       {"0 1 2 3 end", "0 4 5 1 2 3 end", "0 1 2 3 4 5 end", "0 4 5 1 2 3 4 5 end"}},
      {"0 1 2 end", "0 2 1 end", 2.0 / 8, {"0 1 end", "0 1 2 end", "0 2 1 end", "0 2 1 2 end"}},
      {"cond 1 2 end", "0 cond 1 2 end end", 2.0 / 10, {"cond 1 2 end"}},
      {"0 1 2 3 4 end", "0 5 6 7 8 end", 8.0 / 12, {"0 1 2 3 4 end", "0 5 6 7 8 end"}},
      {"7 cond 1 2 end", "0 cond 1 2 end", 2.0 / 10, {"7 cond 1 2 end", "cond 1 2 end"}},
      {"7 end", "0 end", 2.0 / 4, {"7 end", "end end"}},
  };
  constexpr int kBirths = 1000;
  Random random(1);
  for (const auto& example : examples) {
    const Genome mother = stored(example.mother), father = stored(example.father);
    EXPECT_DOUBLE_EQ(genetic_distance(mother, father), example.distance) << example.father;
    std::map<std::string, int> seen;
    for (int n = 0; n < kBirths; ++n) {
      ++seen[text_of(cross(mother, father, random).value_or(Genome()).stored())];
    }
    EXPECT_EQ(seen.size(), example.children.size()) << example.father;
    for (const std::string& child : example.children) {
      EXPECT_NEAR(seen[child], kBirths / static_cast<double>(example.children.size()), 60) << child;
    }
  }
}

TEST(DnaCrossover, NeighbouringLargeNumbersAreAlike) {
  const std::tuple<std::string, std::string, bool> pairs[] = {
      {"999", "1000", false},   {"1000", "1001", true},   {"1001", "1002", false},
      {"-1001", "-1000", true}, {"32000", "32767", true}, {"*1000", "*1001", true},
      {"*1000", "1000", false}, {"1000", "-1000", false}};
  for (const auto& [a, b, alike] : pairs) {
    EXPECT_EQ(genetic_distance(load(a), load(b)) == 0, alike) << a << " and " << b;
  }
}

TEST(DnaCrossover, DistanceIsThatOfTheStatedSearch) {
  Random random(2);
  const auto random_tokens = [&] {
    Tokens tokens(random.between(1, 25));
    for (Token& token : tokens) {
      token = random.chance(0.05) ? Token{Op::kEnd} : Token::number(random.between(0, 7));
    }
    tokens.push_back({Op::kEnd});
    return tokens;
  };
  for (int n = 0; n < 3000; ++n) {
    const Tokens a = random_tokens();
    const Tokens b = random_tokens();
    ASSERT_EQ(genetic_distance(Genome(a), Genome(b)), distance_by_search(a, b))
        << text_of(a) << " and " << text_of(b);
    const double limit = random.between(0, 10) / 10.0;
    ASSERT_EQ(further_apart(Genome(a), Genome(b), limit), distance_by_search(a, b) > limit);
  }
}

TEST(DnaCrossover, ABirthFailsIfTheChildWouldBeTooLong) {
  const Genome mother = load(repeated("1 ", 20000) + "start");
  const Genome father = load("start " + repeated("2 ", 20000));
  Random random(3);
  int failures = 0;
  for (int n = 0; n < 80; ++n) failures += !cross(mother, father, random);
  EXPECT_NEAR(failures, 20, 12);  // when it takes both long stretches
}

}  // namespace
}  // namespace palestra::darwinbots::dna
