#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/darwinbots/dna/text/loader.hpp"
#include "core/worlds/darwinbots/lab.hpp"

namespace palestra::darwinbots {
namespace {

dna::Tokens code_of(const std::string& file) {
  Diagnostics ignored;
  const dna::Genome genome = dna::load_genome({"", file}, ignored);
  return {genome.code().begin(), genome.code().end()};
}

TEST(Lineage, LeadsFromTheFoundersToTheDnaOfTheLivingAndSurvivesASnapshot) {
  std::size_t mutants = 0;
  for (SampleRound sample : world_type().signature_rounds()) {
    SCOPED_TRACE(sample.name);
    const std::uint64_t digest = play_round(world_type(), set_up(world_type(), sample.spec)).digest;
    sample.spec.contest.set("lineage", true);
    sample.spec.contest.set("statistics", true);
    const RoundSetup setup = set_up(world_type(), sample.spec);
    Referee referee(world_type(), setup);
    std::string snapshot;
    for (; !referee.finished(); referee.step()) {
      Encoder encoder(snapshot);
      if (referee.cycle() == 7) referee.save(encoder);
    }
    EXPECT_EQ(referee.result().digest, digest);

    std::map<std::int64_t, std::string> files = {{kNobody, ""}};
    std::vector<dna::Tokens> traced;
    for (const Ancestor& one : referee.result().lineage) {
      const std::string& parent = files.at(one.parent);
      files[one.id] =
          parent.substr(0, one.kept_start) + one.text + parent.substr(parent.size() - one.kept_end);
      if (one.living > 0) traced.push_back(code_of(files[one.id]));
      EXPECT_GT(one.descendants, 0);
      mutants += one.parent != kNobody ? 1 : 0;
    }
    for (const Survivor& survivor : referee.world().survivors()) {
      EXPECT_THAT(traced, testing::Contains(code_of(survivor.text)));
    }

    Decoder decoder(snapshot);
    Referee restored(world_type(), setup, decoder);
    while (!restored.finished()) restored.step();
    EXPECT_TRUE(restored.result() == referee.result());
  }
  EXPECT_GT(mutants, 20);
}

}  // namespace
}  // namespace palestra::darwinbots
