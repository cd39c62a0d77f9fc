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

  ScratchFolder folder;
  const std::string path = folder / "j";
  const JobRecord job{{42}, false, "seed = 1"};
  std::optional<Journal> journal = Journal::create(path, job);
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
  const std::string whole = folder.read("j");
  for (std::size_t at = start; at < whole.size(); ++at) {
    std::vector<std::string> damaged = {whole.substr(0, at), whole, whole,
                                        whole.substr(0, at) + std::string(4096, '\0')};
    damaged[1][at] ^= 1;
    damaged[2][at] ^= static_cast<char>(0xFF);
    for (const std::string& bytes : damaged) {
      folder.write("j", bytes);
      ASSERT_EQ(rounds_in_file(), std::vector{round_with_key(1)}) << at;
      EXPECT_EQ(journal->torn_bytes(), std::ssize(bytes) - static_cast<std::int64_t>(start));
      journal->take_over(job);
      journal->append(round_with_key(2));
      journal->flush();
      ASSERT_EQ(folder.read("j"), whole) << at;
    }
  }
}

TEST_F(JournalTest, TheLastJobCounts) {
  rounds_in_file();
  journal->take_over({{42}, false, "seed = 1 and more"});
  rounds_in_file();
  EXPECT_EQ(journal->job().job, "seed = 1 and more");
}

TEST_F(JournalTest, RefusesOtherFilesAndNewerFormats) {
  for (const char* bytes : {"", "my notes", "palestra journal 1\n", "palestra journal 2\n"}) {
    folder.write("j", bytes);
    EXPECT_THROW(rounds_in_file(), InputError) << bytes;
  }
}

TEST(Records, APayloadThatClaimsMoreThanItHoldsIsRefused) {
  const std::string start = "J" + std::string(9, '\0');
  EXPECT_TRUE(parse_payload(start + "\x02x"));
  for (const std::string& rest :
       {std::string("\x04x"), std::string("\x01"), std::string(12, '\xFF')}) {
    EXPECT_FALSE(parse_payload(start + rest));
  }
}

}  // namespace
}  // namespace palestra
