// Figures from the manual of darwinbots2-wasm that depend on placement or chance.

#include <cmath>

#include "experiment.hpp"

namespace palestra::darwinbots {
namespace {

std::string hunter_with(const std::string& shot) {
  return gene("*.eye5 0 =", "35 .aimdx store") +
         gene("*.eye5 0 >", "*.refxpos *.refypos angle .setaim store 10 .up store") +
         gene("*.eye5 50 >", shot + " .shoot store");
}

// The hunter is bot 1. The published runs say nothing of where the two start.
Experiment hunt(const std::string& shot, const std::string& prey) {
  return Experiment({{"field_width", 1500}, {"field_height", 1000}})
      .with_bot(hunter_with(shot), {400, 500, 0})
      .with_bot(prey, {1000, 500, 0})
      .run(200, {".poisoned"});
}

Experiment plants(const std::string& dna, int count, int chloroplasts, double price = 0) {
  return Experiment({{"sun_energy", 10},
                     {"start_chloroplasts", chloroplasts},
                     {"cost.chloroplast", price}})
      .with(dna, {{"plant", true}, {"count", count}})
      .run(300, {".chlr", ".light"});
}

TEST(PublishedRoughly, AHunterDrainsAnIdleBot) {
  const Experiment run = hunt("-1", kIdle);
  EXPECT_THAT(run.death(2), testing::AllOf(testing::Gt(0), testing::Lt(40)));
  EXPECT_NEAR(run(200, "energy"), 6158, 8);
}

TEST(PublishedRoughly, AHunterEatsAnIdleBotsBody) {
  const Experiment run = hunt("-6", kIdle);
  EXPECT_THAT(run.death(2), testing::AllOf(testing::Gt(0), testing::Lt(60)));
  EXPECT_NEAR(run(200, "energy"), 14871, 10);
}

TEST(PublishedRoughly, PoisonStopsAHuntersBites) {
  const Experiment run = hunt("-1", at_age(0, "7 .ploc store") + gene("*.poison 1000 < *.nrg 500 >",
                                                                      "100 .strpoison store"));
  int bites = 0;
  for (int cycle = 2; cycle <= 200; ++cycle) {
    const double rise = run.change(cycle, ".poisoned");
    if (rise <= 0) continue;
    EXPECT_NEAR(std::remainder(rise, 146), 0, 3);
    bites += static_cast<int>(std::lround(rise / 146));
  }
  EXPECT_NEAR(bites, 3, 1);
  EXPECT_EQ(run(200, "energy"), 3000);
  EXPECT_NEAR(run(200, "energy", 2), 1600, 75);
}

TEST(PublishedRoughly, ShellStopsAHuntersBodyShots) {
  const Experiment run = hunt("-6", gene("*.shell 1000 < *.nrg 500 >", "100 .mkshell store"));
  EXPECT_EQ(run(200, "energy"), 3000);
  EXPECT_EQ(run(200, "body", 2), 1000);
  EXPECT_NEAR(run(200, "energy", 2), 2440, 50);
}

TEST(PublishedRoughly, VenomMakesItsVictimGiveEnergyAwayUnlessShellStopsIt) {
  const auto sting = [](const std::string& victim) {
    const std::string stinger = at_age(0, "7 .vloc store -2 .venval store 100 .strvenom store") +
                                at_age(2, "30 .shootval store -3 .shoot store");
    return face_to_face(stinger, victim, 10).run(60, {".paralyzed", ".shell"});
  };
  const Experiment bare = sting(kIdle);
  EXPECT_NEAR(bare(4, ".paralyzed", 2), 30, 1);
  EXPECT_NEAR(bare(60, "energy", 2), 3000 - 781, 0.5);
  const Experiment shelled = sting(at_age(0, "100 .mkshell store"));
  EXPECT_EQ(shelled(4, ".paralyzed", 2), 0);
  EXPECT_EQ(shelled(60, ".shell", 2), 62);
}

TEST(PublishedRoughly, CrowdedPlantsShadeEachOther) {
  for (const auto& [chloroplasts, gain] :
       {std::pair{4000, 0.6}, {8000, 0.9}, {16000, 0.5}, {32000, -0.7}}) {
    const Experiment crowd = plants(kIdle, 30, chloroplasts);
    EXPECT_NEAR(crowd.change(5, "energy"), gain, 0.05);
    EXPECT_EQ(crowd(5, ".light") == 0, chloroplasts == 32000);
  }
}

TEST(PublishedRoughly, PlantsBuyChloroplastsUntilLightOrEnergyRunsShort) {
  const std::string buyer = gene("*.light *.chlr >", "160 .mkchlr store");
  EXPECT_NEAR(plants(buyer, 30, 0)(300, ".chlr"), 15400, 160);
  EXPECT_NEAR(plants(buyer, 1, 0, 0.2)(300, "energy"), 110, 25);
}

}  // namespace
}  // namespace palestra::darwinbots
