#include "core/worlds/darwinbots/dna/mutation/editor.hpp"

#include <set>

#include "core/worlds/darwinbots/dna/support.hpp"

namespace palestra::darwinbots::dna {
namespace {

using testing::ElementsAre;
using testing::Pair;
using testing::UnorderedElementsAre;

// The DNA after an edit, and its count of mutations.
template <class Edit>
std::pair<std::string, int> edited(const std::string& dna, Edit edit, std::uint64_t seed = 1) {
  const Genome genome = load(dna);
  Random random(seed);
  Editor editor(genome, random);
  edit(editor);
  const Mutations result = std::move(editor).finish();
  return {text_of(result.genome.value_or(genome)), result.count};
}

template <class Edit>
std::set<std::string> outcomes(const std::string& dna, Edit edit) {
  std::set<std::string> seen;
  for (int seed = 0; seed < 400; ++seed) seen.insert(edited(dna, edit, seed).first);
  return seen;
}

TEST(DnaEditor, AChangeOfKindCarriesTheValueOver) {
  EXPECT_EQ(spelling(with_kind(Token::number(300), Kind::kBasic)), "*");
  EXPECT_EQ(spelling(with_kind(Token::number(300), Kind::kRead)), "*300");
  EXPECT_EQ(spelling(with_kind(Token::number(-7), Kind::kFlow)), "else");
  EXPECT_EQ(spelling(with_kind(Token::number(0), Kind::kComparison)), "<");
  EXPECT_EQ(spelling(with_kind({Op::kSwap}, Kind::kAdvanced)), "angle");
  EXPECT_EQ(spelling(with_kind({Op::kSwap}, Kind::kNumber)), "13");
}

TEST(DnaEditor, AChangeGivesAnotherKindOrAnotherValue) {
  EXPECT_THAT(outcomes("2", [](Editor& editor) { editor.change(1, 1, 0); }),
              UnorderedElementsAre("*2 end", "sub end", "dist end", "& end", "> end", "or end",
                                   "inc end", "start end"));
  EXPECT_THAT(outcomes("start", [](Editor& editor) { editor.change(1, 1, 100); }),
              UnorderedElementsAre("cond end", "else end", "stop end"));
  EXPECT_EQ(outcomes("debugint", [](Editor& editor) { editor.change(1, 1, 100); }).size(), 12);
}

TEST(DnaEditor, ANumberMovesByANormalStep) {
  // An even mix of deviations 94 and 7, less the draws that round to no change; and a tenth.
  for (const auto& [value, deviation] : {std::pair{100, 67.7}, {20000, 2000}}) {
    double squares = 0;
    for (int seed = 0; seed < 3000; ++seed) {
      const auto change = [](Editor& editor) { editor.change(1, 1, 100); };
      const double step = std::stoi(edited(std::to_string(value), change, seed).first) - value;
      ASSERT_NE(step, 0);
      squares += step * step;
    }
    EXPECT_NEAR(std::sqrt(squares / 3000), deviation, 0.07 * deviation);
  }
}

TEST(DnaEditor, AChangeStopsAtEnd) {
  const auto [dna, count] = edited("1 2 3 4", [](Editor& editor) { editor.change(3, 5, 80); });
  EXPECT_THAT(dna, testing::MatchesRegex("1 2 [^ ]+ [^ ]+ end"));
  EXPECT_NE(load(dna).code()[2], Token::number(3));
  EXPECT_NE(load(dna).code()[3], Token::number(4));
  EXPECT_EQ(count, 2);
}

TEST(DnaEditor, AReversalIsCentredAndKeptWithinTheCode) {
  const auto reversed = [](int centre, int count) {
    return edited("1 2 3 4 5", [&](Editor& editor) { editor.reverse(centre, count); });
  };
  EXPECT_THAT(reversed(3, 3), Pair("1 4 3 2 5 end", 1));
  EXPECT_THAT(reversed(2, 5), Pair("3 2 1 4 5 end", 1));
  EXPECT_THAT(reversed(1, 3), Pair("1 2 3 4 5 end", 0));
}

TEST(DnaEditor, ADeletionStopsAtEnd) {
  EXPECT_THAT(edited("1 2 3 4 5", [](Editor& editor) { editor.erase(4, 3); }),
              Pair("1 2 3 end", 1));
}

TEST(DnaEditor, AnInsertedTokenCountsTwice) {
  EXPECT_THAT(edited("1 2 3", [](Editor& editor) { editor.insert(2, 1); }),
              Pair(testing::MatchesRegex("1 2 [^ ]+ 3 end"), 2));
  EXPECT_EQ(edited(repeated("1 ", 31998), [](Editor& editor) { editor.insert(2, 2); }).second, 0);
}

TEST(DnaEditor, ATranslocationMovesAStretchInsideTheRest) {
  EXPECT_THAT(outcomes("1 2 3 4 5 6 7", [](Editor& editor) { editor.translocate(4, 3); }),
              UnorderedElementsAre("1 3 4 5 2 6 7 end", "1 2 3 4 5 6 7 end", "1 2 6 3 4 5 7 end"));
  EXPECT_EQ(edited("1 2 3 4", [](Editor& editor) { editor.translocate(2, 3); }).second, 0);
}

TEST(DnaEditor, AnAmplificationCopiesAStretchThatLiesWithinTheCode) {
  EXPECT_THAT(outcomes("1 2 3 4", [](Editor& editor) { editor.amplify(3, 8); }),
              UnorderedElementsAre("1 2 3 4 2 3 4 end", "1 2 2 3 4 3 4 end", "1 2 3 2 3 4 4 end"));
  EXPECT_EQ(edited("1 2 3 4", [](Editor& editor) { editor.amplify(4, 3); }).second, 0);
}

TEST(DnaEditor, ASysvarChangeFitsTheStoreThatFollows) {
  const auto change = [](Editor& editor) { editor.change_to_sysvar(1); };
  EXPECT_EQ(outcomes("0 .focuseye store stop", change).size(), 9);
  for (const auto& [store, wanted] : {std::pair{".shoot", std::set{-8, -6, -4, -3, -2, -1}},
                                      {".tieloc", std::set{-6, -4, -3, -1}}}) {
    std::set<int> negatives;
    for (const std::string& dna : outcomes(std::string("0 ") + store + " store stop", change)) {
      if (std::stoi(dna) < 0) negatives.insert(std::stoi(dna));
    }
    EXPECT_EQ(negatives, wanted);
  }
}

TEST(DnaEditor, ASysvarChangeElsewhereMakesAStoreAnAddressOrARead) {
  int stores = 0, addresses = 0, reads = 0;
  for (int seed = 0; seed < 1500; ++seed) {
    const auto change = [](Editor& editor) { editor.change_to_sysvar(1); };
    const auto [dna, count] = edited("0 0 0", change, seed);
    const Token token = load(dna).code()[0];
    const auto sysvar = std::ranges::find(sysvars(), token.value % kCells, &Sysvar::address);
    ASSERT_NE(sysvar, sysvars().end()) << dna;
    stores += count == 2 && dna.ends_with(" store 0 end") && sysvar->command;
    addresses += count == 1 && token.op == Op::kNumber;
    reads += token.op == Op::kRead && sysvar->sense;
  }
  EXPECT_EQ(stores + addresses + reads, 1500);
  EXPECT_THAT((Numbers{1.0 * stores, 1.0 * addresses}),
              ElementsAre(testing::DoubleNear(500, 60), testing::DoubleNear(200, 45)));
}

}  // namespace
}  // namespace palestra::darwinbots::dna
