#include "store/journal.hpp"

#include <gtest/gtest.h>

#include "core/base/error.hpp"
#include "support/scratch_folder.hpp"

namespace palestra {
namespace {

PlayedRound round_with_key(std::uint64_t key, int samples = 2) {
  PlayedRound round{
      key, {1, Ending::kDisqualification, 5010, 1LL << 40, ~key, 0.75, "ñ"}, 0.5, 1023};
  round.result.fouls = {{0, 7, "making a virus"}};
  for (int i = 0; i < samples; ++i)
    round.result.trace.push_back({10 * i, i % 3, 300 + i, -0.1 * i});
  return round;
}

class JournalTest : public testing::Test {
 protected:
  std::vector<PlayedRound> rounds_in_file() {
    std::vector<PlayedRound> rounds;
    journal = Journal::read(path, [&](const PlayedRound& round, auto) { rounds.push_back(round); });
    return rounds;
  }

  void go_on(const JobRecord& next_job) {
    journal = Journal::create(output, lease, next_job, &*journal, [](auto&, auto) {});
  }

  ScratchFolder folder;
  const std::string output = folder / "out", path = Journal::path_for(output);
  const Lease lease{output, {}};
  const JobRecord job{{42, {{"duel", 7}, {"rules_version", 1}}}, false, "seed = 1"};
  std::optional<Journal> journal = Journal::create(output, lease, job);
};

TEST_F(JournalTest, GivesBackWhatWasAppendedAcrossItsReadBlocks) {
  std::vector<PlayedRound> rounds;
  for (const int samples : {0, 70000, 3, 200000, 1})
    rounds.push_back(round_with_key(samples, samples));
  for (const PlayedRound& round : rounds) {
    const std::int64_t offset = journal->append(round);
    journal->flush();
    EXPECT_TRUE(journal->fetch(offset) == round);
  }
  EXPECT_TRUE(rounds_in_file() == rounds);
  EXPECT_EQ(journal->job(), job);
}

TEST_F(JournalTest, DropsATailThatIsCutOrCorruptAtAnyByteAndGoesOn) {
  journal->append(round_with_key(1));
  const auto start = static_cast<std::size_t>(journal->append(round_with_key(2)));
  journal->flush();
  const std::string whole = folder.read("out.journal");
  for (std::size_t at = start; at < whole.size(); ++at) {
    std::vector<std::string> damaged = {whole.substr(0, at), whole, whole,
                                        whole.substr(0, at) + std::string(4096, '\0')};
    damaged[1][at] ^= 1;
    damaged[2][at] ^= static_cast<char>(0xFF);
    for (const std::string& bytes : damaged) {
      folder.write("out.journal", bytes);
      ASSERT_EQ(rounds_in_file(), std::vector{round_with_key(1)}) << at;
      const bool cut = bytes.size() < whole.size();
      EXPECT_EQ(journal->losses().torn, cut && at > start);
      EXPECT_EQ(journal->losses().damaged_bytes, cut ? 0 : bytes.size() - start);
      go_on(job);
      journal->append(round_with_key(2));
      journal->flush();
      ASSERT_EQ(folder.read("out.journal"), whole) << at;
    }
  }
}

TEST_F(JournalTest, TheLastJobCounts) {
  rounds_in_file();
  go_on({{42}, false, "seed = 1 and more"});
  rounds_in_file();
  EXPECT_EQ(journal->job().job, "seed = 1 and more");
}

TEST_F(JournalTest, RefusesOtherFilesAndNewerFormats) {
  const std::string records = folder.read("out.journal").substr(19);
  for (const char* bytes : {"", "my notes", "palestra journal 1\n", "palestra journal 2\n"}) {
    folder.write("out.journal", bytes);
    EXPECT_THROW(rounds_in_file(), InputError) << bytes;
  }
  for (const char* line : {"palestra journal 3\n", "palestra journal 12\n"}) {
    folder.write("out.journal", line + records);
    EXPECT_THROW(rounds_in_file(), NewerJournal) << line;
  }
}

TEST_F(JournalTest, PassesOverUnknownSectionsAndKindsAndKeepsThem) {
  std::string longer = encode_record(round_with_key(1)), bytes = folder.read("out.journal");
  Encoder{longer}(std::string("weather"), std::string("rain"));
  for (const std::string& record :
       {longer, std::string("Xnew"), encode_record(round_with_key(2))}) {
    append_frame(bytes, record, Framing::kChecked);
  }
  folder.write("out.journal", bytes);
  EXPECT_EQ(rounds_in_file(), (std::vector{round_with_key(1), round_with_key(2)}));
  EXPECT_FALSE(journal->losses().torn);
  EXPECT_EQ(journal->losses().damaged_bytes, 0);
  go_on(job);
  EXPECT_EQ(folder.read("out.journal"), bytes);
}

struct Before {
  static void named_fields(auto& self, auto&& visit) { visit("wins", self.wins); }
  static constexpr int kRequiredFields = 1;
  int wins = 0;
};

struct After : Before {
  static void named_fields(auto& self, auto&& visit) {
    Before::named_fields(self, visit);
    visit("lead", self.lead);
    visit("births", self.births);
  }
  int lead = -1;
  std::vector<int> births;
};

TEST(Records, AFieldThatIsAddedToTheListIsReadInBothDirections) {
  std::string before, after;
  encode_fields(before, Before{3});
  encode_fields(after, After{{3}, 2, {5, 6}});
  EXPECT_EQ(after,
            "\x06\x08lead\x02\x04\x0C"
            "births\x06\x04\x0A\x0C");
  EXPECT_EQ(decode_fields<Before>(after).wins, 3);
  EXPECT_EQ(decode_fields<After>(after).births, (std::vector{5, 6}));
  EXPECT_EQ(decode_fields<After>(before).lead, -1);
}

TEST(Records, OneThatClaimsMoreThanItHoldsIsRefused) {
  const std::string start = "J" + std::string(9, '\0');
  EXPECT_TRUE(decode_job(start + "\x02x"));
  for (const std::string& rest :
       {std::string("\x04x"), std::string("\x01"), std::string(12, '\xFF')}) {
    EXPECT_FALSE(decode_job(start + rest));
  }
}

}  // namespace
}  // namespace palestra
