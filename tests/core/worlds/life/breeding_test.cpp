#include "core/worlds/life/breeding.hpp"

#include <gmock/gmock.h>

#include <set>

#include "core/worlds/life/species.hpp"

namespace palestra::life {
namespace {

TEST(PatternBreeder, KnocksOutCellsAndKeepsTheFormatAndTheComments) {
  const auto breeder = make_breeder({});
  const std::string rle = "#C Glider\nx = 3, y = 4, rule = B3/S23\nbo$2bo2$3o!\n";
  EXPECT_EQ(breeder->parts(rle), 5);
  EXPECT_EQ(breeder->without(rle, {}), rle);
  EXPECT_EQ(breeder->without(rle, std::array{0, 3}),
            "#C Glider\nx = 3, y = 4, rule = B3/S23\n$2bo2$obo!\n");
  EXPECT_EQ(breeder->without("!Glider\n.O\n..O\nOOO\n", std::array{1}), "!Glider\n.O\n.\nOOO\n");
  EXPECT_EQ(breeder->without("O\n", std::array{0}), std::nullopt);
}

TEST(PatternBreeder, KeepsEveryCommentAndNothingThatOnlyLooksLikeOne) {
  const auto breeder = make_breeder({});
  EXPECT_EQ(breeder->without("#Life 1.05\n#D Mine\n#R 23/36\n#P 4 4\n**\n", {}),
            "#D Mine\nx = 2, y = 1, rule = B36/S23\n2o!\n");
  EXPECT_EQ(breeder->without("#C Mine\nx = 2, y = 1\n2o\n!\n", {}), "#C Mine\nx = 2, y = 1\n2o!\n");
  EXPECT_EQ(breeder->without("# Mine\nOO\n!Too\n", {}), "# Mine\n!Too\nOO\n");
}

// The best of a search that found nothing better is the start's own text.
TEST(PatternBreeder, AStartInAnyFormatLoadsAlikeWithACommentInFront) {
  const auto breeder = make_breeder({});
  for (const std::string start : {"b2o!", ".OO\n", "#Life 1.05\n.**\n", "#Life 1.06\n1 0\n2 0\n"}) {
    Diagnostics warnings;
    const std::string marked = breeder->comment_mark(start) + " more\n" + start;
    EXPECT_EQ(read_species({"", marked}, warnings).runs, read_species({"", start}, warnings).runs);
  }
}

TEST(PatternBreeder, ChildrenLoadAndStayInTheirBox) {
  const auto breeder = make_breeder({{"Line", "40o!"}});
  for (std::string parent : {"!Mine\n.O\n..O\nOOO\n", "#C Mine\nbo$2bo$3o!"}) {
    std::string mate;
    std::set<std::string> operations;
    Random random(1);
    for (int step = 0; step < 300; ++step) {
      const std::optional<Child> child = breeder->breed(parent, mate, random);
      if (!child) continue;
      Diagnostics warnings;
      const std::string marked = breeder->comment_mark(child->text) + " more\n" + child->text;
      const LifeSpecies species = read_species({"", marked}, warnings);
      EXPECT_EQ(species.population, breeder->parts(child->text));
      EXPECT_LE(std::max(species.size.width, species.size.height), 16);
      EXPECT_THAT(child->text, testing::HasSubstr("Mine\n"));
      operations.insert(child->operation);
      (random.coin() ? parent : mate) = child->text;
    }
    EXPECT_EQ(operations, (std::set<std::string>{"cross", "flip", "graft", "move"}));
    EXPECT_THAT(parent, testing::HasSubstr("Grafted from Line\n"));
  }
}

}  // namespace
}  // namespace palestra::life
