// The tuned routines against their plain twins.
#include "core/round/signature.hpp"
#include "core/worlds/darwinbots/dna/bot_files.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/senses/senses.hpp"
#include "support/vector_targets.hpp"

namespace palestra::darwinbots {
namespace {

constexpr std::uint64_t kSignature = 0xa18a3b67d9c53ae1, kShapesDigest = 0x703129e021d27dc6;

RoundResult play(const RoundSpec& spec, bool plain, bool probed) {
  RoundSetup setup = set_up(world_type(), spec);
  setup.plain = plain, setup.probed = probed;
  return play_round(world_type(), setup);
}

void expect_all_paths_agree(const RoundSpec& spec) {
  const RoundResult plain = play(spec, true, false);
  EXPECT_TRUE(play(spec, false, false) == plain);
  EXPECT_TRUE(play(spec, false, true) == plain);
}

void expect_pinned(const EngineSignature& signature) {
  EXPECT_EQ(signature.number, kSignature);
  EXPECT_EQ(signature.digests.at("shapes"), kShapesDigest);
}

TEST(Signature, IsPinnedOnThePlainPathAndEveryVectorTarget) {
  expect_pinned(engine_signature(world_type(), true));
  on_every_target([] { expect_pinned(engine_signature(world_type())); });
}

TEST(Twins, AgreeOnTheSampleRoundsUnderOtherSeeds) {
  for (const SampleRound& sample : world_type().signature_rounds()) {
    RoundSpec spec = sample.spec;
    for (spec.seed = 2; spec.seed < 6; ++spec.seed) expect_all_paths_agree(spec);
  }
}

// Large enough for bots to be fetched ahead, and with tiny ones that a meal makes much larger.
TEST(Twins, AgreeInACrowdedWorld) {
  const std::string dna =
      "start 30 .up store 50 rnd .aimdx store *.eye5 0 > -2 .shoot store 2000 .shootval store "
      "clearbool *.robage 2 = 1 .repro store clearbool *.body 20 < 95 .fdbody store";
  expect_all_paths_agree(
      {"sb", {}, {{"cycles", 8.0}}, {species("a", dna, {{"count", 1250.0}, {"energy", 30000.0}})}});
}

// The spy adds up what it reads from bots that use none of their own senses.
TEST(Twins, AgreeWhenABotReadsSensesThatWereSkipped) {
  const std::string drifter =
      "start 9 .up store 20 rnd .aimdx store *.robage 7 mod .focuseye store *.robage 60 mod "
      ".eye5width store";
  for (const int address : {kEye1, kEye5, kEyef, kRefnrg, kRefvelscalar, kMemval}) {
    for (int start = 20; start < 26; ++start) {
      const std::string spy =
          "start 15 .up store 9 .aimdx store *.memval 50 addstore *.tmemval 51 addstore 1 .tie "
          "store "
          "*.robage " +
          std::to_string(start) + " > " + std::to_string(address) +
          (start % 2 == 0 ? " .memloc store" : " .tmemloc store");
      const SpeciesEntry drifters = species("drifter", drifter, {{"count", 12.0}}),
                         starving = species("starving", drifter, {{"energy", 30.0}});
      SCOPED_TRACE(spy);
      expect_all_paths_agree({"modern",
                              {{"field_width", 2500.0},
                               {"field_height", 2500.0},
                               {"default_plant", false},
                               {"corpses", start > 22}},
                              {{"cycles", 60.0}},
                              {drifters, species("spy", spy, {{"count", 10.0}}), starving,
                               species("later", drifter, {{"count", 12.0}})},
                              {},
                              static_cast<std::uint64_t>(start)});
    }
  }
}

// Each seeker steers by one cell of what it sees, and reads no other.
TEST(Twins, AgreeWhenABotReadsASingleReferenceCell) {
  for (int address = 1; address <= dna::kCells; ++address) {
    if (!is_reference_cell(address)) continue;
    const std::string seeker =
        "start 20 .up store 7 .dx store *" + std::to_string(address) + " 9 add .aimdx store";
    SCOPED_TRACE(seeker);
    expect_all_paths_agree({"modern",
                            {{"field_width", 2500.0}, {"field_height", 2500.0}},
                            {{"cycles", 15.0}},
                            {species("seeker", seeker, {{"count", 12.0}})}});
  }
}

// Every setting is at one end of its range or at its default, and nothing may become infinite.
TEST(Twins, AgreeUnderExtremeSettings) {
  Random random(1);
  for (int trial = 0; trial < 36; ++trial) {
    RoundSpec spec = world_type().signature_rounds()[0].spec;
    spec.world.set("repop_amount", 1.0);
    spec.contest = {{"cycles", 20.0}, {"disqualification_level", 1.0 * (trial % 3)}};
    for (const Setting& row : world_type().info().world_settings) {
      if (random.below(3) != 0 || row.name == "repop_amount" || row.name.starts_with("mutation_m"))
        continue;
      const bool is_text =
          row.choices.empty() && std::holds_alternative<std::string>(row.default_value);
      if (is_text || row.name == "shapes" || row.name == "maze") continue;
      const bool high = random.coin();
      if (std::holds_alternative<bool>(row.default_value)) {
        spec.world.set(row.name, high);
      } else {
        spec.world.set(row.name, row.choices.empty() ? Value(high ? row.high : row.low)
                                                     : Value(row.choices[high ? 2 : 1]));
      }
    }
    SCOPED_TRACE(trial);
    expect_all_paths_agree(spec);
    for (const Sample& sample : play(spec, false, false).trace)
      ASSERT_TRUE(std::isfinite(sample.energy));
  }
}

TEST(Twins, AgreeInEveryMaze) {
  int trial = 0;
  for (const std::string& maze :
       find_setting(world_type().info().world_settings, "maze")->choices) {
    SCOPED_TRACE(maze);
    for (const double more : {0, 70}) {
      RoundSpec spec = world_type().signature_rounds()[0].spec;
      spec.contest = {{"cycles", 60.0}};
      spec.seed = ++trial;
      spec.world.set("maze", maze);
      spec.world.set("random_shapes", more);
      spec.world.set("random_shape_size", 0.05);
      spec.world.set("shape_drift_rate", 200.0);
      spec.world.set("shape_drift_horizontal", trial % 4 == 0);
      spec.world.set("shapes_visible", trial % 3 != 0);
      spec.world.set("shapes_absorb_shots", trial % 5 == 0);
      expect_all_paths_agree(spec);
    }
  }
}

TEST(Twins, AgreeOnRealBots) {
  std::vector<SpeciesEntry> bots;
  for (Source bot : bots_in(kRealBots)) {
    std::erase(bot.text, '\r');
    bots.push_back(species(bot.file, bot.text));
  }
  if (bots.empty()) GTEST_SKIP() << "the real bots are not here";
  for (std::size_t i = 0; i < bots.size(); i += 2) {
    const SpeciesEntry &first = bots[i], &second = bots[(i + 17) % bots.size()];
    SCOPED_TRACE(first.name + " v " + second.name);
    expect_all_paths_agree({"f1",
                            {},
                            {{"round_cycle_cap", 400.0}, {"species_population_cap", 50.0}},
                            {first, second}});
  }
}

}  // namespace
}  // namespace palestra::darwinbots
