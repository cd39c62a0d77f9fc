// Figures from the manual of darwinbots2-wasm, an independent port of DarwinBots 2.48, that do not
// depend on chance. Each is met to the digits published.

#include "core/worlds/darwinbots/state/bot.hpp"
#include "experiment.hpp"

namespace palestra::darwinbots {
namespace {

using testing::ElementsAre;

TEST(PublishedExperiment, AnIdleBotPaysF1Upkeep) {
  EXPECT_NEAR(Experiment().under("f1").with_bot(kIdle).run(100)(100, "energy"), 2998.01, 0.005);
}

TEST(PublishedExperiment, UpkeepGoesByBodyAndByDnaLength) {
  EXPECT_NEAR(Experiment({{"cost.body_upkeep", 0.001}}).with_bot(kIdle).run(5).change(5, "energy"),
              -1, 0.001);
  EXPECT_EQ(Experiment({{"cost.dna_upkeep", 1}}).with_bot(kIdle).run(5).change(5, "energy"), -3);
}

TEST(PublishedExperiment, AnAgeCostFromFiveFirstShowsAtAgeSeven) {
  const Experiment aged =
      Experiment({{"cost.age", 2}, {"age_cost_start", 5}}).with_bot(kIdle).run(7, {".robage"});
  EXPECT_THAT(aged.series({6, 7}, ".robage"), ElementsAre(6, 7));
  EXPECT_THAT(aged.series({6, 7}, "energy"), ElementsAre(3000, 2998));
}

TEST(PublishedExperiment, ABotCanStoreItselfToDeath) {
  const Experiment saver =
      Experiment().with(gene("", "100 .strbody store"), {{"count", 1}, {"energy", 250}}).run(3);
  EXPECT_EQ(saver(2, "energy"), 50);
  EXPECT_EQ(saver.death(), 3);
  EXPECT_GT(saver(3, "body"), 1000);  // a corpse
}

TEST(PublishedExperiment, ShellMakesWasteWhichAShotThrowsOut) {
  const Experiment builder =
      Experiment({{"cost.shell", 1}})
          .with_bot(gene("*.shell 500 <", "50 .mkshell store") +
                    gene("*.waste 100 >", "*.waste .shootval store -4 .shoot store"))
          .run(50, {".shell", ".waste", ".pwaste"});
  EXPECT_EQ(builder.change(2, "energy"), -55);
  EXPECT_EQ(builder(50, ".shell"), 500);
  EXPECT_EQ(builder(50, ".waste"), 0);
  EXPECT_EQ(builder(50, ".pwaste"), 5);
}

TEST(PublishedExperiment, DragSlowsABotByItsViscosity) {
  const auto speeds = [](double viscosity) {
    return Experiment({{"field_width", 20000},
                       {"field_height", 20000},
                       {"density", 1e-7},
                       {"viscosity", viscosity}})
        .with_bot(gene("*.robage 3 <", "40 .up store"))
        .run(40, {".velscalar"})
        .series({1, 3, 4, 10, 20, 40}, ".velscalar");
  };
  EXPECT_THAT(speeds(0.00005), ElementsAre(20, 40, 31, 9, 2, 0));
  EXPECT_THAT(speeds(0.0005), ElementsAre(20, 20, 0, 0, 0, 0));
}

TEST(PublishedExperiment, StaticFrictionHoldsAWeakThrustThatIsStillCharged) {
  const auto pushed = [](const std::string& thrust) {
    return Experiment({{"z_gravity", 2},
                       {"static_friction", 0.6},
                       {"kinetic_friction", 0.4},
                       {"cost.move", 1}})
        .with_bot(gene("", thrust + " .up store"))
        .run(20);
  };
  EXPECT_EQ(pushed("1")(20, "x"), 2000);
  EXPECT_EQ(pushed("1")(20, "energy"), 2980);
  EXPECT_GT(pushed("2")(20, "x"), 2000);
}

TEST(PublishedExperiment, ChloroplastsAreTooHeavyToPush) {
  const Experiment heavy =
      Experiment({{"cost.move", 1}})
          .with_bot(at_age(0, "500 .mkchlr store") + gene("*.robage 4 >", "40 .up store"))
          .run(90, {".mass", ".velscalar"});
  EXPECT_NEAR(heavy(10, ".mass"), 490, 5);
  // Before it thrusts, the change is what the sun gives.
  EXPECT_NEAR(heavy.change(10, "energy") - heavy.change(5, "energy"), -40, 0.05);
  EXPECT_EQ(heavy(80, ".velscalar"), 4);
  EXPECT_EQ(heavy.death(), 82);
}

TEST(PublishedExperiment, AFallenBotRestsOnTheFloorWithItsSpeed) {
  const Experiment fall =
      Experiment({{"y_gravity", 1}}).with_bot(kIdle).run(300, {".velscalar", ".edge"});
  EXPECT_THAT(fall.series({1, 2, 3, 300}, ".velscalar"), ElementsAre(1, 2, 3, 20));
  EXPECT_EQ(fall(300, ".edge"), 1);
}

TEST(PublishedExperiment, TurningCostsByTheNumbersWrittenAndNotByTheAngle) {
  const auto cost = [](const std::string& turn) {
    return -Experiment({{"cost.turn", 1}})
                .with_bot(at_age(0, "0 .setaim store") + at_age(2, turn), {2000, 1500, 1})
                .run(3)
                .change(3, "energy");
  };
  EXPECT_NEAR(cost("-56 .setaim store"), 0.28, 0.005);
  EXPECT_NEAR(cost("1200 .setaim store"), 6.56, 0.005);
  EXPECT_NEAR(cost("314 .aimsx store"), 1.57, 0.005);
}

TEST(PublishedExperiment, AnEyeReadsTheInverseSquareOfTheGap) {
  for (const auto& [gap, reading] :
       {std::pair{1430.0, 1}, {710, 4}, {278, 25}, {134, 100}, {-1, 32000}}) {
    // The viewer creeps forward when it is to touch, as a collision parts bots before they look.
    const std::string viewer = gap < 0 ? gene("", "5 .up store") : kIdle;
    EXPECT_EQ(face_to_face(viewer, kIdle, gap).run(1, {".eye5"})(1, ".eye5"), reading);
  }
}

TEST(PublishedExperiment, RadiusGrowsWithBody) {
  for (const auto& [body, radius] :
       {std::pair{100, 46}, {1000, 114}, {5000, 210}, {10000, 271}, {32000, 415}}) {
    EXPECT_NEAR(radius_of(body, 0), radius, 0.5);
  }
}

TEST(PublishedExperiment, AnEnergyShotFeedsTheShooter) {
  const Experiment bite = face_to_face(at_age(1, "-1 .shoot store"), kIdle, 10).run(10);
  EXPECT_NEAR(bite(10, "energy", 2), 3000 - 198, 0.5);
  EXPECT_NEAR(bite(10, "body", 2), 1000 - 2.2, 0.05);
  EXPECT_NEAR(bite(10, "energy"), 3000 + 209, 0.5);
  EXPECT_NEAR(bite(10, "body"), 1000 + 0.88, 0.005);
}

TEST(PublishedExperiment, ABodyShotFeedsTheShooterUnlessShellStopsIt) {
  const std::string shooter = at_age(1, "-6 .shoot store");
  const Experiment bite = face_to_face(shooter, kIdle, 10).run(10);
  EXPECT_NEAR(bite(10, "energy", 2), 3000 - 102, 0.5);
  EXPECT_NEAR(bite(10, "body", 2), 1000 - 40.8, 0.05);
  EXPECT_NEAR(bite(10, "energy"), 3000 + 484.5, 0.05);

  const Experiment stopped =
      face_to_face(shooter, at_age(0, "100 .mkshell store"), 10).run(10, {".shell"});
  EXPECT_EQ(stopped(10, ".shell", 2), 74);
  EXPECT_EQ(stopped(10, "energy", 2), stopped(1, "energy", 2));
  EXPECT_EQ(stopped(10, "body", 2), 1000);
}

TEST(PublishedExperiment, AChildThatTiesToItsParentMakesAMultibotAtAge21) {
  const Experiment pair = Experiment()
                              .with_bot(gene("*.robage 5 = *.numties 0 =", "50 .repro store") +
                                        at_age(1, "7 .tie store"))
                              .run(30, {".robage", ".tiepres", ".multi"});
  constexpr int kBirth = 6;
  EXPECT_EQ(pair(kBirth + 21, ".robage", 2), 21);
  EXPECT_EQ(pair(kBirth + 21, ".tiepres", 2), 7);
  EXPECT_EQ(pair(kBirth + 21, ".tiepres", 1), 1);
  for (const int bot : {1, 2}) {
    EXPECT_EQ(pair(kBirth + 20, ".multi", bot), 0);
    EXPECT_EQ(pair(kBirth + 21, ".multi", bot), 1);
  }
}

TEST(PublishedExperiment, ALonePlantGainsByItsChloroplasts) {
  for (const auto& [chloroplasts, gain] :
       {std::pair{4000, 0.9}, {8000, 1.7}, {16000, 3.4}, {32000, 6.4}}) {
    const Experiment plant = Experiment({{"field_width", 32000},
                                         {"field_height", 32000},
                                         {"sun_energy", 10},
                                         {"start_chloroplasts", chloroplasts}})
                                 .with(kIdle, {{"plant", true}, {"count", 1}})
                                 .run(5);
    EXPECT_NEAR(plant.change(5, "energy"), gain, 0.05);
  }
}

TEST(PublishedExperiment, TheFirstDayIsACycleShort) {
  const Experiment days =
      Experiment({{"day_night", true}, {"day_length", 3}}).with_bot(kIdle).run(12, {".daytime"});
  EXPECT_THAT(days.series({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, ".daytime"),
              ElementsAre(1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0));
}

}  // namespace
}  // namespace palestra::darwinbots
