#include <gtest/gtest.h>

#include "core/base/random.hpp"
#include "store/runs.hpp"
#include "support/scratch_folder.hpp"

namespace palestra {
namespace {

constexpr std::size_t kBlock = 4096;

class DamageTest : public testing::Test {
 protected:
  struct Stored {
    PlayedRound round;
    std::size_t start, end;
  };

  // Returns the journal's bytes, and notes where its rounds lie.
  std::string write_journal(Framing framing) {
    StoreRun(output, true).add(0, 120);
    std::string plain = "palestra journal 1\n";
    append_frame(plain, encode_record(JobRecord{{42}, false, "seed = 1"}), Framing::kPlain);
    Journal::read(output + ".journal", [&](const PlayedRound& round, std::int64_t offset) {
      const std::size_t start = framing == Framing::kPlain ? plain.size() : offset;
      std::string frame;
      append_frame(frame, encode_record(round), framing);
      plain += frame;
      stored.push_back({round, start, start + frame.size()});
    });
    return framing == Framing::kPlain ? plain : folder.read("out.h5.journal");
  }

  void expect_only_the_damaged_rounds_lost(const std::string& sound, const std::string& damaged) {
    std::vector<PlayedRound> expected, found;
    for (const auto& [round, start, end] : stored) {
      if (sound.compare(start, end - start, damaged, start, end - start) == 0) {
        expected.push_back(round);
      }
    }
    const auto journal =
        Journal::read(folder.write("copy", damaged),
                      [&](const PlayedRound& round, auto) { found.push_back(round); });
    ASSERT_TRUE(found == expected);
    EXPECT_EQ(journal.value().job().signature.number, 42);
    EXPECT_GT(journal.value().losses().damaged_bytes, 0);
  }

  std::string with_a_bit_flipped(std::string bytes, std::size_t from, std::size_t to) {
    const int bit = random.between(8 * static_cast<int>(from), 8 * static_cast<int>(to) - 1);
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
    return bytes;
  }

  static std::string with_zeros(std::string bytes, std::size_t start, std::size_t count) {
    std::fill_n(&bytes[start], std::min(count, bytes.size() - start), '\0');
    return bytes;
  }

  void expect_refused(const std::string& results) {
    EXPECT_THROW(ResultsFile(folder.write("copy", results)), InputError);
  }

  ScratchFolder folder;
  const std::string output = folder / "out.h5";
  std::vector<Stored> stored;
  Random random{1};
};

TEST_F(DamageTest, AThousandFlippedBitsInAJournalCostOnlyTheRoundsThatTheyHit) {
  const std::string sound = write_journal(Framing::kChecked);
  for (int trial = 0; trial < 1000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    expect_only_the_damaged_rounds_lost(sound, with_a_bit_flipped(sound, 0, sound.size()));
  }
}

TEST_F(DamageTest, AJournalSurvivesEveryFlipInItsFirstLineThatDoesNotSpellALaterVersion) {
  const std::string sound = write_journal(Framing::kChecked);
  for (int bit = 0; bit < 19 * 8; ++bit) {
    std::string damaged = sound;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    if (damaged[17] == '3' || damaged[17] == '6') {
      EXPECT_THROW(expect_only_the_damaged_rounds_lost(sound, damaged), NewerJournal);
    } else {
      expect_only_the_damaged_rounds_lost(sound, damaged);
    }
  }
}

TEST_F(DamageTest, AZeroedBlockInAJournalCostsOnlyTheRoundsInIt) {
  const std::string sound = write_journal(Framing::kChecked);
  ASSERT_GT(sound.size(), 3 * kBlock);
  for (const std::size_t size : {kBlock / 8, kBlock, 2 * kBlock}) {
    for (std::size_t start = 0; start < sound.size(); start += kBlock / 8) {
      SCOPED_TRACE(start);
      if (start % size == 0 || size == kBlock) {
        expect_only_the_damaged_rounds_lost(sound, with_zeros(sound, start, size));
      }
    }
  }
}

TEST_F(DamageTest, AJournalOfVersion1GoesOnPastDamageToItsRounds) {
  const std::string sound = write_journal(Framing::kPlain);
  for (int trial = 0; trial < 200 && !HasFailure(); ++trial) {
    expect_only_the_damaged_rounds_lost(
        sound, with_a_bit_flipped(sound, stored.front().start, stored.back().start));
  }
  expect_only_the_damaged_rounds_lost(sound, with_a_bit_flipped(sound, 0, 17));
  expect_only_the_damaged_rounds_lost(sound, with_zeros(sound, kBlock, kBlock));
}

TEST_F(DamageTest, AResultsFileIsRefusedAfterAThousandFlippedBitsAZeroedBlockOrACut) {
  {
    StoreRun run(output, true);
    run.add(0, 20);
    run.publish();
  }
  const std::string sound = folder.read("out.h5");
  EXPECT_NO_THROW(ResultsFile{output});
  for (int trial = 0; trial < 1000; ++trial)
    expect_refused(with_a_bit_flipped(sound, 0, sound.size()));
  for (std::size_t count = 1; count <= 48; ++count) {
    expect_refused(with_a_bit_flipped(sound, count - 1, count));
    expect_refused(with_a_bit_flipped(sound, sound.size() - count, sound.size() - count + 1));
    // Cutting off exactly the 16-byte seal leaves a sound, unsealed file.
    if (count != 16) expect_refused(sound.substr(0, sound.size() - count));
  }
  for (std::size_t start = 0; start < sound.size(); start += kBlock) {
    if (const std::string damaged = with_zeros(sound, start, kBlock); damaged != sound) {
      expect_refused(damaged);
    }
  }
}

TEST_F(DamageTest, AStopIsHeardWhileFilesAreReadOrCopiedAndLeavesThemAsTheyWere) {
  StoreRun(output, true).publish();
  StoreRun(output, true).add(0, 3);
  const std::string journal = folder.read("out.h5.journal");
  bool stopping = false;
  const auto check_stop = [&] {
    if (stopping) throw std::domain_error("stop");
  };
  RoundLibrary library(check_stop);
  library.read_journal(output);
  stopping = true;
  EXPECT_THROW(library.begin_writing(output, Lease(output, {}), {}), std::domain_error);
  EXPECT_THROW(library.read_journal(output), std::domain_error);
  EXPECT_THROW(library.add_journal(output), std::domain_error);
  EXPECT_THROW(ResultsFile(output, check_stop), std::domain_error);
  EXPECT_TRUE(folder.read("out.h5.journal") == journal);
}

}  // namespace
}  // namespace palestra
