#include "core/worlds/darwinbots/dna/mutation/mutation.hpp"

#include <cmath>

#include "core/worlds/darwinbots/dna/support.hpp"
#include "core/worlds/darwinbots/dna/text/writer.hpp"

namespace palestra::darwinbots::dna {
namespace {

using enum Mutator;

Settings with_defaults(const SettingTable& table, const Settings& given) {
  Settings settings = Settings::defaults(table);
  settings.apply(table, given);
  return settings;
}

// A founder, under the default settings but for those given.
struct Lineage {
  explicit Lineage(int length, const Settings& world = {}, const Settings& species = {})
      : genome(load(repeated("5 ", length - 1))),
        rules(with_defaults(mutation_settings(), world)),
        rates(with_defaults(mutation_rate_settings(), species), rules, length) {}

  Lineage& only(Mutator mutator, float rate) {
    for (auto& row : rates.rows) row.rate = 0;
    rates[mutator].rate = rate;
    return *this;
  }

  Mutations birth(bool mutates, bool mrepro) {
    return mutate_at_birth(genome, rates, mutates, mrepro, rules, random);
  }
  Mutations live(std::int64_t age) { return mutate_in_life(genome, rates, age, rules, random); }

  double share_of_clean_births(bool mutates, bool mrepro) {
    constexpr int kBirths = 10'000;
    int clean = 0;
    for (int n = 0; n < kBirths; ++n) clean += birth(mutates, mrepro).count == 0;
    return static_cast<double>(clean) / kBirths;
  }

  int cycles_with_mutation(int cycles, std::int64_t age) {
    int count = 0;
    for (int n = 0; n < cycles; ++n) count += live(age).count > 0;
    return count;
  }

  Genome genome;
  MutationRules rules;
  MutationRates rates;
  Random random{1};
};

TEST(DnaMutation, NeedsTheSpeciesFlagOrMreproAndAlwaysTheGlobalSwitch) {
  EXPECT_EQ(Lineage(201).share_of_clean_births(false, false), 1);
  EXPECT_EQ(Lineage(201, {{"mutations_enabled", false}}).share_of_clean_births(true, true), 1);
}

TEST(DnaMutation, FiveOperatorsEachFireOnceIn5000Tokens) {
  EXPECT_NEAR(Lineage(201).share_of_clean_births(true, false), 0.819, 0.015);
}

TEST(DnaMutation, MreproIsTenTimesAsStrongAndLeavesTheTableAlone) {
  Lineage lineage(201);
  const MutationRates before = lineage.rates;
  EXPECT_NEAR(lineage.share_of_clean_births(false, true), 0.135, 0.015);
  EXPECT_EQ(lineage.rates, before);
}

TEST(DnaMutation, MreproTakesARateOfZeroAsAThousand) {
  EXPECT_NEAR(Lineage(201).only(kPoint, 0).share_of_clean_births(false, true), std::exp(-1), 0.02);
}

TEST(DnaMutation, TheExtraOperatorsRunOnlyWhenAskedFor) {
  for (const Mutator mutator : {kSysvarCopyError, kTranslocation, kAmplification}) {
    EXPECT_EQ(Lineage(1001).only(mutator, 100).birth(true, false).count, 0);
    EXPECT_GT(
        Lineage(1001, {{"extra_mutations", true}}).only(mutator, 100).birth(true, false).count, 0);
  }
  EXPECT_EQ(Lineage(201).only(kSysvarPoint, 1).cycles_with_mutation(100, 1), 0);
  // 200 tokens x 3 / (1.33 x 1000 x 10) a cycle.
  EXPECT_NEAR(Lineage(201, {{"extra_mutations", true}})
                  .only(kSysvarPoint, 10)
                  .cycles_with_mutation(20000, 1),
              882, 100);
}

TEST(DnaMutation, PointMutationHitsOnceIn25000CyclesButNeverAtAgeZero) {
  // One hit in 44 draws a length below 1, and changes nothing.
  EXPECT_NEAR(Lineage(201).only(kPoint, 5000).cycles_with_mutation(5'000'000, 1), 195, 45);
  EXPECT_NEAR(Lineage(201).only(kPoint, 5).cycles_with_mutation(50'000, 1), 1917, 140);
  EXPECT_EQ(Lineage(201).only(kPoint, 1).cycles_with_mutation(1000, 0), 0);
}

TEST(DnaMutation, ARateIsRaisedToItsFloorAndStaysThere) {
  Lineage inserting(20000, {{"mutation_multiplier", 32.0}});
  inserting.only(kInsertion, 1000).birth(true, false);
  EXPECT_NEAR(inserting.rates[kInsertion].rate, 4266.67, 0.01);
  Lineage deleting(30000, {{"mutation_multiplier", 16.0}});
  deleting.only(kMinorDeletion, 5000).birth(true, false);
  EXPECT_EQ(deleting.rates[kMinorDeletion].rate, 6400);
}

TEST(DnaMutation, InsertionFollowsEachOriginalToken) {
  Lineage lineage(4);
  const Genome child = lineage.only(kInsertion, 1).birth(true, false).genome.value_or(Genome());
  EXPECT_THAT(text_of(child), testing::MatchesRegex("(5 [^ ]+ ){3}end"));
}

TEST(DnaMutation, ARateChangeCountsButLeavesTheDna) {
  Lineage lineage(10);
  lineage.only(kRateChange, 0.01F);
  const Mutations result = lineage.live(0);
  EXPECT_EQ(result.count, 1);
  EXPECT_FALSE(result.genome);
  EXPECT_GT(lineage.rates[kRateChange].rate, 0.01F);
  EXPECT_EQ(lineage.rates[kPoint].rate, 0);
}

TEST(DnaMutation, TheMultiplierOscillates) {
  const std::tuple<const char*, int, double> examples[] = {
      {"sine", 0, 1},      {"sine", 250, 8.317},       {"sine", 500, 20},    {"sine", 2500, 0.05},
      {"square", 999, 16}, {"square", 1000, 1.0 / 16}, {"square", 4000, 16}, {"off", 500, 1}};
  for (const auto& [shape, cycle, multiplier] : examples) {
    Lineage lineage(1, {{"mutation_oscillation", std::string(shape)},
                        {"mutation_high_cycles", 1000},
                        {"mutation_low_cycles", 3000}});
    lineage.rules.begin_cycle(cycle);
    EXPECT_NEAR(lineage.rules.multiplier, multiplier, 0.001) << shape << " " << cycle;
  }
}

TEST(DnaMutation, FoundersTakeTheirSpeciesRatesScaledByLengthIfAsked) {
  const Settings species = {{"mutation_rates.reversal.rate", 2500},
                            {"mutation_rates.reversal.mean", 9}};
  EXPECT_EQ(Lineage(10, {}, species).rates[kReversal], (MutationRates::Row{2500, 9, 1}));
  const Lineage scaled(10, {{"rates_scale_with_length", true}}, species);
  EXPECT_EQ(scaled.rates[kPoint].rate, 10710);
  EXPECT_EQ(scaled.rates[kReversal].rate, 5355);
}

TEST(DnaMutation, BirthRatesDriftAtBirthAndPointRatesInLife) {
  Lineage lineage(10, {{"rate_drift", true}});
  const MutationRates before = lineage.rates;
  EXPECT_EQ(lineage.birth(false, false).count, 0);
  EXPECT_THAT(lineage.rates[kInsertion].rate,
              testing::AllOf(testing::Ne(5000), testing::Ge(500), testing::Le(50000)));
  lineage.live(2999);
  EXPECT_EQ(lineage.rates[kPoint], before[kPoint]);
  lineage.live(3000);
  EXPECT_NE(lineage.rates[kPoint], before[kPoint]);
}

TEST(DnaMutation, UnderDriftMreproDoesNotOverrideTheFlag) {
  EXPECT_EQ(Lineage(201, {{"rate_drift", true}}).share_of_clean_births(false, true), 1);
}

TEST(DnaMutation, TheHeaviestMutationLeavesDnaThatCanBeWrittenAndLoaded) {
  for (const int length : {1, 2, 5, 300, 31990}) {
    Lineage lineage(length, {{"extra_mutations", true},
                             {"rate_drift", length % 2 == 1},
                             {"drift_rate_exponent", 0.001},
                             {"mutation_multiplier", 1e6}});
    for (int generation = 0; generation < 6; ++generation) {
      lineage.genome = lineage.birth(true, generation % 2 == 0).genome.value_or(lineage.genome);
      lineage.genome = lineage.live(3000).genome.value_or(lineage.genome);
      ASSERT_EQ(lineage.genome.stored().size(), lineage.genome.length() + 1);
    }
    EXPECT_EQ(load(bot_file(lineage.genome)), lineage.genome);
  }
}

}  // namespace
}  // namespace palestra::darwinbots::dna
