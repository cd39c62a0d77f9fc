#include <algorithm>

#include "core/worlds/darwinbots/dna/text/loader.hpp"
#include "import/population.hpp"
#include "samples.hpp"

namespace palestra::darwinbots::files {
namespace {

const std::string kRecordMark = "\xFE\xFE\xFE";

// How many bytes a bot's record of 2.48.32 has after the place where an older one ends.
constexpr int kAfter2_47 = 15, kAfter2_46_00 = kAfter2_47 + 84, kAfter2_45_03 = kAfter2_46_00 + 4,
              kAfter2_45_02 = kAfter2_45_03 + 149;
// Before those come 6028 bytes of ancestors and the like, and the sperm.
constexpr int kAncestry = 6028;
// The same for the end of a .sim.
constexpr int kSimAfter2_48_24 = 4, kSimAfter2_47 = kSimAfter2_48_24 + 23,
              kSimAfter2_46 = kSimAfter2_47 + 58;

// Of a record whose 50 names of definitions are empty.
constexpr int kDnaOffset = 2660;

std::string words16(const std::vector<int>& numbers) {
  std::string bytes;
  for (const int number : numbers)
    bytes += {static_cast<char>(number), static_cast<char>(number >> 8)};
  return bytes;
}

class BinaryFile : public testing::Test {
 protected:
  // The sample's first record, a plant of 13 tokens and no sperm, without its mark.
  std::string record() const {
    return made.substr(2, newest.bots[1].offset - 2 - kRecordMark.size());
  }
  std::string record_less(int bytes) const { return record().substr(0, record().size() - bytes); }
  std::string after_bots() const {
    const std::size_t last = newest.bots.back().offset;
    std::istringstream stream(made.substr(last));
    BinaryItems in(stream, "x");
    read_bot(in);
    return made.substr(last + in.offset());
  }

  static BotRecord bot_of(const std::string& record) {
    const Binary read = read_binary(words16({1}) + record + kRecordMark, true);
    EXPECT_EQ(read.bytes_left, 0);
    return read.bots.at(0);
  }
  BotRecord bot_with(const std::vector<int>& tokens) const {
    return bot_of(record().replace(
        kDnaOffset, 2 + 4 * 13, words16({static_cast<int>(tokens.size() / 2)}) + words16(tokens)));
  }

  // A world of one bot and the sample's settings, each without its last bytes, and then stale ones.
  Binary older_sim(int bot_less, int sim_less, const std::string& stale) const {
    const std::string rest = after_bots();
    return read_binary(words16({1}) + record_less(bot_less) + kRecordMark +
                       rest.substr(0, rest.size() - sim_less) + stale);
  }

  const std::string made = file_text(kSamples + "made-2.48.32.sim");
  const std::string real = file_text(kSamples + "real-2.44.1a.sim");
  const Binary newest = read_binary(made);
};

TEST_F(BinaryFile, TokensAreAKindAndAValueAndTheLastIsAlwaysEnd) {
  const BotRecord bot = bot_with({1, 505, 0, -1, 7, 2, 10, 1});
  EXPECT_EQ(code_of(design_text({}, bot)), "*505 -1 inc");
  EXPECT_EQ(dna::Genome(bot.dna).length(), 4);
  EXPECT_EQ(bot_with({1, 505, 0, -1, 7, 2, 2, 1}).dna, bot.dna);
  EXPECT_EQ(dna::Genome(bot_with({}).dna).length(), 1);
}

TEST_F(BinaryFile, EachKindsCommandsAreNumberedFromOne) {
  const BotRecord bot = bot_with({2, 1, 2, 14, 3, 1, 3, 14, 4, 1, 4, 9, 5, 1,      5,  10,
                                  6, 1, 6, 11, 7, 1, 7, 14, 9, 1, 9, 4, 0, -32768, 10, 1});
  const std::string text = design_text({}, bot);
  EXPECT_EQ(code_of(text),
            "add over angle debugbool ~ >> < <= and overbool store negstore cond stop -32768");
  Diagnostics warnings;
  EXPECT_EQ(dna::load_genome({"", text}, warnings).stored(), bot.dna);
}

TEST_F(BinaryFile, ATokenThatMeansNothingKeepsItsPlaceAsDebugint) {
  const BotRecord bot = bot_with({2, 15, 8, 1, 9, 0, 10, 2, 11, 1, -1, 1, 10, 1});
  EXPECT_EQ(bot.unknown_tokens, 6);
  EXPECT_EQ(std::ranges::count(bot.dna, dna::Token{dna::Op::kDebugInt}), 6);
}

TEST_F(BinaryFile, TheSamplesAreReadToTheirLastByteWithPairsOfTheirOwnLength) {
  const Binary old = read_binary(real);
  EXPECT_EQ(old.sim.pair_bytes, 12);
  EXPECT_EQ(old.bytes_left, 0);
  EXPECT_EQ(old.bots[0].era, Era::k2_45_02);
  EXPECT_TRUE(old.sim.world.before_chloroplasts);
  EXPECT_EQ(newest.sim.pair_bytes, 8);
  EXPECT_EQ(newest.bytes_left, 0);
  EXPECT_FALSE(newest.sim.world.before_chloroplasts);
  EXPECT_GT(read_binary(file_text(kSamples + "real-2.44.1a-stale.sim")).bytes_left, 6000);
}

TEST_F(BinaryFile, TheMutantsHaveTheirLengthsAndGenes) {
  for (const auto& [index, length] : {std::pair(18, 111), std::pair(19, 104)}) {
    const dna::Genome genome(newest.bots[index].dna);
    EXPECT_EQ(genome.length(), length);
    EXPECT_EQ(genome.gene_count(), 8);
  }
}

TEST_F(BinaryFile, AnOrganismsBotsHaveTheirInheritedMemory) {
  for (const char* file : {"real-2.44.1a.dbo", "made-2.48.32.dbo"}) {
    const Binary read = read_binary(file_text(kSamples + file), true);
    EXPECT_EQ(read.bytes_left, 0);
    for (const BotRecord& bot : read.bots) EXPECT_EQ(bot.inherited.at(0), 7);
  }
}

TEST_F(BinaryFile, ARecordMayEndWhereAnyVersionEndedIt) {
  const std::pair<int, Era> ends[] = {{0, Era::kLatest},
                                      {8, Era::kLatest},
                                      {12, Era::k2_48_24},
                                      {kAfter2_47, Era::k2_48_24},
                                      {kAfter2_47 + 2, Era::k2_48_24},
                                      {kAfter2_47 + 4, Era::k2_48_24},
                                      {kAfter2_47 + 54, Era::k2_48_24},
                                      {kAfter2_46_00, Era::k2_46_00},
                                      {kAfter2_45_03, Era::k2_45_03},
                                      {kAfter2_45_03 + 4, Era::k2_45_03},
                                      {kAfter2_45_02, Era::k2_45_02},
                                      {kAfter2_45_02 + 4, Era::k2_45_02},
                                      {kAfter2_45_02 + kAncestry, Era::k2_45_02},
                                      {kAfter2_45_02 + kAncestry + 2, Era::k2_43},
                                      {kAfter2_45_02 + kAncestry + 6, Era::k2_43},
                                      {kAfter2_45_02 + kAncestry + 22, Era::k2_43}};
  for (const auto& [less, era] : ends) {
    const BotRecord bot = bot_of(record_less(less));
    EXPECT_EQ(bot.era, era) << less;
    EXPECT_EQ(bot.file, "Plant.txt");
  }
}

TEST_F(BinaryFile, ARecordEndsWithAWholeRunOfMarksAndNotWithinItsData) {
  EXPECT_EQ(bot_of(record() + "genes\xFE\xFE and more\xFE").dna, newest.bots[0].dna);
  EXPECT_EQ(bot_with({0, -258, 0, -258, 10, 1}).dna.size(), 4);
  EXPECT_EQ(bot_of(record().replace(6, 4, kRecordMark + "\xFE")).dna, newest.bots[0].dna);
}

TEST_F(BinaryFile, ABotsOwnFlagsAndExtraRatesAreInItsLastBytes) {
  const auto settings_with = [&](const std::string& last) {
    return bot_of(record_less(kAfter2_47 + 4) + last).settings;
  };
  const Settings on = settings_with(words16({-1, -1}) + std::string("\xD2\x00\x03", 3));
  const Settings off = settings_with(words16({0, 0}) + std::string("\x00\x01\x02", 3));
  for (const char* key : {"no_chloroplasts", "must_be_multibot", "die_on_foul"}) {
    EXPECT_TRUE(on.flag(key) && !off.flag(key)) << key;
  }
  EXPECT_EQ(on.real("mutation_rates.amplification.rate"), 540);
  EXPECT_EQ(off.real("mutation_rates.amplification.rate"), 0);
}

TEST_F(BinaryFile, CorpsesAndEmptySlotsAreNotLiving) {
  const std::size_t name = record().find("Plant.txt") - 2;
  EXPECT_FALSE(bot_of(record().replace(name - 4, 2, words16({0}))).living);
  EXPECT_FALSE(bot_of(record().replace(name - 24, 2, words16({-1}))).living);
}

TEST_F(BinaryFile, AVersionsEndIsKnownFromItsBotsSoStaleBytesAreNotRead) {
  const std::string stale(300, '\x7F');
  const Binary of_2_46 = older_sim(kAfter2_46_00, kSimAfter2_46, stale);
  EXPECT_TRUE(of_2_46.sim.world.settings.flag("waste_shots_persist"));
  EXPECT_FALSE(of_2_46.sim.world.settings.has("moving_sun"));
  const Binary of_2_45_03 = older_sim(kAfter2_45_03, kSimAfter2_46 + 2 + 16, stale);
  EXPECT_TRUE(of_2_45_03.sim.world.settings.flag("disable_asexual"));
  EXPECT_FALSE(of_2_45_03.sim.world.settings.has("waste_shots_persist"));
  EXPECT_FALSE(older_sim(kAfter2_45_02, 0, "").sim.world.settings.has("disable_asexual"));
  EXPECT_FALSE(
      older_sim(kAfter2_45_02 + kAncestry + 2, 0, "").sim.world.settings.has("mutations_enabled"));
  EXPECT_THAT(older_sim(0, 0, stale).warnings, IsEmpty());
  EXPECT_THAT(older_sim(12, kSimAfter2_48_24, stale).warnings.at(0).message, HasSubstr("stale"));
}

TEST_F(BinaryFile, ReadsEachLaterVersionWithoutAWarningAndDoubtsAnyOtherEnd) {
  for (const int less : {kSimAfter2_48_24, kSimAfter2_47, kSimAfter2_46}) {
    const Binary read = older_sim(kAfter2_47, less, "");
    EXPECT_THAT(read.warnings, IsEmpty()) << less;
    EXPECT_EQ(read.sim.world.settings.has("tide_period"), less == kSimAfter2_48_24);
    EXPECT_EQ(read.sim.world.settings.has("moving_sun"), less != kSimAfter2_46);
  }
  EXPECT_THAT(older_sim(0, kSimAfter2_48_24 + 2, "").warnings.at(0).message,
              HasSubstr("cut short"));
}

TEST_F(BinaryFile, AWorldWithNoBotsGivesItsSettings) {
  EXPECT_EQ(read_binary(words16({0}) + after_bots()).sim.world.settings, newest.sim.world.settings);
}

TEST_F(BinaryFile, ACutFileIsRefusedAtAByteOrGetsAWarning) {
  const std::string world = words16({1}) + record() + kRecordMark + after_bots();
  int refused = 0, cuts = 0;
  for (std::size_t size = 0; size + 400 < world.size(); size += 37, ++cuts) {
    const std::string message =
        refusal([&] { EXPECT_EQ(read_binary(world.substr(0, size)).warnings.size(), 1) << size; });
    refused += message.starts_with("x: error: at byte ");
  }
  EXPECT_GT(refused, cuts - 5);
}

TEST_F(BinaryFile, ACountIsCheckedAgainstTheBytesThatAreLeft) {
  EXPECT_THAT(refusal([&] { read_binary(words16({32767}) + made.substr(2)); }),
              HasSubstr("at byte 0, 32767 bots"));
  for (const int tokens : {-1, 32767}) {
    EXPECT_THAT(refusal([&] { bot_of(record().replace(kDnaOffset, 2, words16({tokens}))); }),
                HasSubstr("at byte 2662, " + std::to_string(tokens) + " tokens"));
  }
}

TEST_F(BinaryFile, ADamagedShotIsNamedWhateverTheLengthOfAPair) {
  for (std::string bytes : {made, real}) {
    const std::size_t mark = bytes.rfind(kRecordMark);
    bytes[mark + 2] = 0;
    EXPECT_THAT(refusal([&] { read_binary(bytes); }),
                HasSubstr("at byte " + std::to_string(mark) + ", the end of a shot"));
  }
}

TEST(ShareOut, FollowsTheCountsAndAddsUp) {
  const Design many{.count = 6}, some{.count = 3}, one{.count = 1};
  EXPECT_THAT(share_out(20, {&many, &some, &one}), ElementsAre(12, 6, 2));
  EXPECT_THAT(share_out(3, {&many, &some, &one}), ElementsAre(2, 1, 0));
  EXPECT_THAT(share_out(2, {&one, &one, &one}), ElementsAre(1, 1, 0));
}

}  // namespace
}  // namespace palestra::darwinbots::files
