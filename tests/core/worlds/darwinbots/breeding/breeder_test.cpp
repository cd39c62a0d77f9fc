#include "core/worlds/darwinbots/breeding/breeder.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <numeric>

#include "core/worlds/darwinbots/breeding/graft.hpp"
#include "core/worlds/darwinbots/dna/bot_files.hpp"
#include "core/worlds/darwinbots/dna/text/loader.hpp"

namespace palestra::darwinbots {
namespace {

using testing::HasSubstr;
using testing::Not;

// Our own bots, and the community's where they are at hand.
std::vector<Donor> donor_bots() {
  std::vector<Donor> donors;
  for (const std::string& folder : {kExampleBots, kRealBots}) {
    for (Source bot : bots_in(folder)) {
      std::erase(bot.text, '\r');
      donors.push_back({std::filesystem::path(bot.file).stem(), bot.text});
    }
  }
  return donors;
}

std::string grafted(const std::string& host_text, const std::string& donor,
                    const std::vector<std::size_t>& genes, const std::string& name = "Donor") {
  BotText host(host_text);
  graft(host, host.genes.size(), BotText(donor), genes, name);
  return host.text();
}

TEST(BotText, IsTheSameTextWhenPutTogether) {
  std::vector<Donor> bots = donor_bots();
  for (const char* odd :
       {"", "end", "5 6", "start 1 stop start 2 stop ' two", "cond\ndef a 5\nstart"}) {
    bots.push_back({odd, odd});
  }
  for (const Donor& bot : bots) EXPECT_EQ(BotText(bot.text).text(), bot.text) << bot.name;
}

TEST(BotText, ADeletedGeneTakesItsCommentsAndLeavesItsDefinitions) {
  BotText bot(
      "' Head\n\n' First\ncond\ndef x 7\nstart stop ' one\n\n' Second\nstart .x .up store "
      "stop\nend\n");
  bot.erase(0);
  EXPECT_EQ(bot.text(), "' Head\n\ndef x 7\n\n' Second\nstart .x .up store stop\nend\n");
}

TEST(Graft, IsCreditedAndKeepsItsCommentsAndNames) {
  EXPECT_EQ(grafted("' Mine\n\nstart stop\nend\n",
                    "def pace 30\n\n' Run\nstart .pace .up store ' fast\n", {0}),
            "' Mine\ndef pace 30  ' for a graft\n\nstart stop\n\n"
            "' Grafted from Donor, gene 1\n' Run\nstart .pace .up store ' fast\nstop\nend\n");
}

TEST(Graft, WritesANumberWhereTheHostMeansSomethingElseByAName) {
  const std::string donor = "def pace 30\nstart .pace .up store .typo .dn store stop";
  EXPECT_THAT(grafted("def pace 9\ndef typo 4\ndef up 3\nstart stop", donor, {0}),
              HasSubstr("start 30 1 store 0 .dn store stop"));
  EXPECT_THAT(grafted("start .pace .up store stop", donor, {0}), Not(HasSubstr("def pace")));
}

TEST(Graft, MovesPrivateCellsClearOfTheHostsAndToTheSamePlaceEachTime) {
  const std::string donor = "start 50 inc 51 inc 971 inc stop\nstart *50 .up store stop";
  const BotText bot(grafted(grafted("start 50 dec 971 dec stop", donor, {0}), donor, {1}));
  const int moved = *bot.genes[2].reads().begin();
  EXPECT_NE(moved, 50);
  EXPECT_TRUE(is_private_cell(moved));
  EXPECT_EQ(bot.genes[1].writes(), (std::set{moved, 51, 971}));
}

TEST(Graft, LeavesTheHostsTokensAndGivesTheDonors) {
  const std::vector<Donor> bots = donor_bots();
  for (std::size_t index = 0; index < bots.size(); ++index) {
    const BotText donor(bots[index].text), host(bots[(index + 1) % bots.size()].text);
    std::vector<std::size_t> genes(std::min<std::size_t>(donor.genes.size(), 8));
    std::iota(genes.begin(), genes.end(), 0);
    BotText child = host;
    graft(child, 0, donor, genes, "");
    dna::Tokens expected;
    for (const std::size_t gene : genes) {
      std::ranges::copy(donor.genes[gene].tokens(), std::back_inserter(expected));
      if (expected.back().op != dna::Op::kStop) expected.push_back({dna::Op::kStop});
    }
    std::ranges::copy(host.tokens(), std::back_inserter(expected));
    EXPECT_TRUE(child.tokens() == expected) << bots[index].name;
  }
}

TEST(BotBreeder, ChildrenLoadCreditTheirDonorsAndStayTheStartsDescendants) {
  const std::vector<Donor> bots = donor_bots();
  const auto breeder = make_breeder({bots.begin(), bots.begin() + 3});
  const std::string head = "' A start of our own.\ndef pace 20\n";
  std::string bot = head +
                    "\ncond *.nrg 50 > start .pace .up store 9 .dx store 7 .aimdx store stop\n"
                    "cond *.eye5 40 > start -1 .shoot store 16 .shootval store stop\nend\n";
  std::string mate;
  std::set<std::string> operations;
  Random random(1);
  for (int step = 0; step < 400; ++step) {
    const std::optional<Child> child = breeder->breed(bot, mate, random);
    if (!child) continue;
    Diagnostics warnings;
    dna::load_genome({"", child->text}, warnings);
    operations.insert(child->operation);
    EXPECT_THAT(child->text, HasSubstr("' A start of our own.\ndef pace "));
    EXPECT_LE(BotText(child->text).largest_donor_share(), 0.5);
    if (!child->donor.empty()) {
      EXPECT_THAT(child->text, HasSubstr("' Grafted from " + child->donor + ", gene "));
    }
    (random.chance(0.2) ? bot : mate) = child->text;
  }
  EXPECT_EQ(operations, (std::set<std::string>{"cross", "delete", "graft", "polish", "replace"}));
}

TEST(BotBreeder, PolishesAmountsAndTheirDefinitionsButNoAddresses) {
  const std::string bot =
      "def pace 200\ndef cell 60\nstart .pace .up store 300 .cell store *.cell 70 store stop";
  const auto breeder = make_breeder({});
  std::set<std::string> changed;
  Random random(1);
  for (int step = 0; step < 50; ++step) {
    if (const auto child = breeder->breed(bot, "", random)) {
      EXPECT_NE(child->text, bot);
      changed.insert(child->detail.substr(0, 3));
    }
  }
  EXPECT_EQ(changed, (std::set<std::string>{"200", "300"}));
}

TEST(BotBreeder, AKnockOutTakesAGraftsDefinitionsWithIt) {
  const std::string host = "' Mine\n\nstart 1 .up store 2 .dn store stop\n";
  const std::string child = grafted(host, "def pace 30\nstart .pace .up store stop", {0});
  const auto breeder = make_breeder({});
  EXPECT_EQ(breeder->parts(child), 2);
  EXPECT_EQ(breeder->without(child, std::array{1}), host);
  EXPECT_EQ(breeder->without(child, std::array{0}), std::nullopt);
}

}  // namespace
}  // namespace palestra::darwinbots
