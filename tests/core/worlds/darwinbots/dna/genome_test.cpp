#include "core/worlds/darwinbots/dna/support.hpp"

namespace palestra::darwinbots::dna {
namespace {

const char* const kFiveGenes =
    "1 cond 2 start 3 else 4 stop 5 start 6 cond 7 cond 8 else 9 stop stop end start 10";

std::string infected(const std::string& dna, int after) {
  const Genome virus = load("start 99");
  const std::optional<Genome> result = load(dna).with_gene(virus.gene(1), after);
  return result ? text_of(*result) : "too long";
}

TEST(DnaGenome, AGeneRunsToItsStopOrToTheNextGene) {
  const Genome genome = load(kFiveGenes);
  EXPECT_EQ(genome.length(), 20);
  Texts genes;
  for (int number = 0; number <= 6; ++number) genes.push_back(text_of(genome.gene(number)));
  EXPECT_THAT(genes, testing::ElementsAre("", "cond 2 start 3", "else 4 stop", "start 6", "cond 7",
                                          "cond 8 else 9 stop", ""));
}

TEST(DnaGenome, DeletingAGeneClosesTheGapAndDropsWhatFollowsEnd) {
  const Genome genome = load(kFiveGenes).without_gene(2);
  EXPECT_EQ(text_of(genome), "1 cond 2 start 3 5 start 6 cond 7 cond 8 else 9 stop stop end");
  EXPECT_EQ(genome.length(), 17);
  EXPECT_EQ(genome.gene_count(), 4);
  EXPECT_EQ(text_of(genome.gene(1)), "cond 2 start 3 5");
  EXPECT_EQ(text_of(load("start 1 stop").without_gene(1)), "end");
}

TEST(DnaGenome, AVirusGoesInFrontOrStraightAfterAGene) {
  EXPECT_EQ(infected("1 start 2 stop 3 end 4", 0), "start 99 1 start 2 stop 3 end");
  EXPECT_EQ(infected("1 start 2 stop 3 end 4", 1), "1 start 2 stop start 99 3 end");
}

TEST(DnaGenome, AVirusCannotTakeDnaPastItsLimit) {
  EXPECT_NE(infected(repeated("1 ", 31997), 0), "too long");
  EXPECT_EQ(infected(repeated("1 ", 31998), 0), "too long");
}

TEST(DnaGenome, BlankingTheHiddenSlotChangesNothingElse) {
  EXPECT_EQ(stored("7 start end 1 end").with_blank_slot(), stored("0 start end 1 end"));
}

TEST(DnaGenome, TheSignatureCountsLiteralStoresEyeReadsAndTies) {
  EXPECT_EQ(load("cond *.eye5 0 > *.eyef 330 < *.eye5 *.eye1 != start 10 .up store .up inc "
                 "-1 .shoot store 7 1 add store 5 .setaim store 1 .tie store 9 .strvenom store "
                 "stop end")
                .signature(),
            (Signature{2, 0, 0, 0, 0, 0, 1, 3, 2, 0, 1}));
  EXPECT_EQ(load("2 dec 3 store 4 store 5 store 6 negstore 826 inc -7 store 1007 store *7 store "
                 "*.tie .eye5 * end 1 store")
                .signature(),
            (Signature{0, 1, 1, 1, 1, 1, 0, 0, 0, 1, 0}));
}

}  // namespace
}  // namespace palestra::darwinbots::dna
