#include "core/round/presets.hpp"
#include "core/worlds/darwinbots/biology/heredity.hpp"
#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/limits.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"

namespace palestra::darwinbots {
namespace {

RoundSpec idle_duel(const char* preset) {
  return {preset, {}, {}, {species("a", ""), species("b", "")}};
}

std::string refusal(const RoundSpec& spec) {
  try {
    set_up(world_type(), spec);
  } catch (const InputError& error) {
    return error.faults().at(0).where.file;
  }
  return "";
}

TEST(Seeding, FoundersLandOnWholeNumbersAllOverTheirArea) {
  struct Row {
    const char* preset;
    Numbers area;
    Reals bounds;
  };
  for (const Row& row : {Row{"f1", {0, 0, 1, 1}, {0, 9177, 0, 6868}},
                         {"", {0.5, 0, 1, 0.25}, {7970, 15940, 0, 2985}}}) {
    Lab lab(RoundSpec{row.preset,
                      {{"default_plant", false}},
                      {},
                      {species("a", "", {{"count", 50000.0}, {"area", row.area}})}});
    Vec low = {1e9, 1e9}, high;
    for (const Bot* bot : lab.state.bots.roster()) {
      const auto [x, y] = bot->position;
      ASSERT_TRUE(x == std::floor(x) && y == std::floor(y) &&
                  bot->cells[kSetaim] == 2 * std::lround(100 * bot->aim));
      low = {std::min(low.x, x), std::min(low.y, y)},
      high = {std::max(high.x, x), std::max(high.y, y)};
    }
    EXPECT_ABOUT({low.x, high.x, low.y, high.y}, row.bounds);
  }
}

TEST(Seeding, ASpeciesMayHaveSeveralEntries) {
  Lab lab(RoundSpec{"",
                    {},
                    {},
                    {species("a", "1", {{"at", Points{{10, 20, 1.57}}}}),
                     species("a", "1 2", {{"count", 2.0}, {"energy", 50.0}})}});
  EXPECT_EQ(lab.world.population(0), 3);
  EXPECT_EQ(lab.world.energy(0), 33100);
  EXPECT_EQ(lab.bot(0).position, (Vec{10, 20}));
  EXPECT_THAT(cells_of(lab.bot(0), {kSetaim, kAim, kDnalen}), ElementsAre(314, 0, 2));
  const std::vector<Survivor> survivors = lab.world.survivors();
  ASSERT_EQ(survivors.size(), 2U);
  EXPECT_EQ(survivors[0].count, 2);
  EXPECT_EQ(lab.genome(survivors[0].text), lab.bot(1).dna);
}

TEST(Presets, BringTheirPlants) {
  // Plants, their length and genes, and the repopulation counter after a cycle.
  for (const auto& [preset, expected] : {std::pair{"f1", Ints{5, 13, 1, 1}},
                                         {"sb", {5, 13, 1, 1}},
                                         {"modern", {15, 22, 2, 0}},
                                         {"aggressive", {15, 22, 2, 0}}}) {
    Lab lab(idle_duel(preset));
    lab.run();
    const Bot& first = lab.bot(0);
    EXPECT_EQ((Ints{lab.count() - 10, first.dna_length, first.gene_count,
                    lab.state.repopulation_counter}),
              expected);
    EXPECT_EQ(lab.state.chloroplast_units, expected[0]);
    EXPECT_TRUE(first.traits.plant);
    EXPECT_EQ(first.cells[kMyeye], 0);
  }
  EXPECT_EQ(Lab(idle_duel("")).count(), 10);
}

TEST(Presets, DifferFromF1AsTheLeaguesDo) {
  const Preset f1 = resolve_preset(world_type().info(), "f1");
  const auto differences = [&](const char* name) {
    const Preset preset = resolve_preset(world_type().info(), name);
    std::string text;
    for (const auto table : {&Preset::world, &Preset::contest, &Preset::species}) {
      for (const auto& [key, value] : (preset.*table).all()) {
        if (value != (f1.*table).value(key)) text += key + "=" + toml_text(value) + " ";
      }
    }
    return text;
  };
  EXPECT_EQ(differences("f2"), "sun_energy=30 disqualification_level=1 ");
  EXPECT_EQ(differences("f3"), "sun_energy=30 disqualification_level=2 ");
  EXPECT_EQ(differences("mb"), "sun_energy=30 ");
  EXPECT_EQ(differences("sb"), "field_height=12000 field_width=16000 ");
  EXPECT_EQ(differences("modern"),
            "mutations_enabled=false duel_cycle_cap=0 duel_population_cap=0 round_cycle_cap=5000 "
            "species_population_cap=500 win_cap=3 ");
  EXPECT_EQ(differences("aggressive"),
            "cost.age=1 mutations_enabled=false duel_cycle_cap=0 duel_population_cap=0 "
            "round_cap_decider=\"energy\" "
            "round_cycle_cap=5000 species_population_cap=100 win_cap=3 ");
}

TEST(Presets, AnIdleBotsUpkeepIsTinyButForAggressive) {
  for (const auto& [preset, upkeep] : {std::pair{"f1", 0.02}, {"aggressive", 1.01}}) {
    Lab lab(idle_duel(preset));
    Bot& bot = lab.bot(lab.count() - 1);
    bot.age = 5;
    pay_upkeep(lab.state, bot);
    EXPECT_ABOUT({3000 - bot.energy}, {upkeep});
  }
}

TEST(Settings, EveryStockFieldSizeAndASmallOnePlay) {
  for (const Vec size :
       {Vec{1000, 1000}, {16000, 12000}, {96000, 72000}, {192000, 144000}, {2496000, 1872000}}) {
    RoundSpec spec = idle_duel("f1");
    spec.world = {{"field_width", double{size.x}}, {"field_height", double{size.y}}};
    Lab lab(spec);
    lab.run(50);
    EXPECT_EQ(lab.world.population(1), 5);
    EXPECT_EQ(lab.world.scene().width, size.x);
  }
}

TEST(Settings, ThoseThatMakeNoSenseAreRefusedByName) {
  const auto with = [](Settings settings) {
    return refusal({"f1", {}, {}, {species("a", "", std::move(settings))}});
  };
  EXPECT_EQ(with({{"area", Numbers{0, 0, 1}}}), "species.area");
  EXPECT_EQ(with({{"area", Numbers{0.6, 0, 0.5, 1}}}), "species.area");
  EXPECT_EQ(with({{"at", Points{{1}}}}), "species.at");
  EXPECT_EQ(with({{"at", Points{{9238, 1}}}}), "species.at");
  EXPECT_EQ(with({{"at", Points{{9237, 0, -7}}}}), "");
  EXPECT_EQ(with({{"plant", true}, {"no_chloroplasts", true}}), "species.no_chloroplasts");
  EXPECT_EQ(with({{"count", 1.0 * kMostBots}}), "species.count");
  EXPECT_EQ(with({{"count", kMostBots - 5.0}}), "");
  EXPECT_EQ(refusal({"", {}, {}, {species("a", ""), species("a", "", {{"plant", true}})}}),
            "species.plant");
}

TEST(Settings, AChangeTakesEffectFromItsCycleByTheCarriedClock) {
  RoundSpec spec = {
      "", {}, {{"cycles", 10.0}}, {species("a", "start 1 50 store", {{"count", 1.0}})}};
  spec.changes = {{104, {{"cost.store", 1.0}}}, {109, {{"cost_multiplier", 10.0}}}};
  RoundSetup setup = set_up(world_type(), spec);
  setup.carry = {2.0, 100};
  const RoundResult result = play_round(world_type(), setup);
  EXPECT_EQ(result.trace.back().energy, 13000 - 5 * 2 - 2 * 10);
  EXPECT_EQ(result.carry, 10);
}

TEST(Settings, SwitchingNightsOffEndsTheNight) {
  Lab lab(Settings{{"day_night", true}});
  lab.run();
  EXPECT_EQ(lab.world.scene().caption, "night");
  Settings changed = lab.setup.world;
  changed.set("day_night", false);
  lab.world.change(changed);
  lab.run();
  EXPECT_TRUE(lab.state.sun.day);
}

TEST(Settings, OnlySomeChainRoundsOrReadTheClock) {
  const auto answers = [](const Settings& world) {
    const RoundSetup setup = set_up(world_type(), {"f1", world});
    return Ints{world_type().carries(setup.world), world_type().reads_clock(setup.world)};
  };
  EXPECT_THAT(answers({}), ElementsAre(0, 0));
  EXPECT_THAT(answers({{"dynamic_costs", true}}), ElementsAre(1, 1));
  EXPECT_THAT(answers({{"tide_period", 9.0}}), ElementsAre(0, 1));
  EXPECT_THAT(answers({{"mutation_oscillation", std::string("sine")}}), ElementsAre(0, 1));
}

TEST(DarwinBotsWorld, CullsTheWeakestAndAmongEqualsTheEarlier) {
  Lab lab;
  for (const float energy : {500.0F, 100.0F, 500.0F, 900.0F}) lab.put().energy = energy;
  lab.put({1000, 1000}, Lab::kThem).energy = 1;
  lab.world.cull(Lab::kUs, 2);
  EXPECT_THAT((Ints{lab.count(), lab.bot(0).slot, lab.bot(1).slot}), ElementsAre(3, 2, 3));
}

TEST(DarwinBotsWorld, ProbesCellsByNameOrNumber) {
  const Texts cells = {".NRG", "50"};
  EXPECT_THAT(world_type().probe_columns(cells),
              ElementsAre("bot", "species", "x", "y", "energy", "body", ".NRG", "50"));
  for (const char* bad : {".nrgg", "0", "1001", "5x", "", "99999999999"})
    EXPECT_THROW(world_type().probe_columns({bad}), InputError) << bad;
  Lab lab;
  store(lab.put({10, 20}), {{kNrg, 8}, {50, 9}});
  using Whole = std::int64_t;
  EXPECT_TRUE(lab.world.probe(cells) ==
              (std::vector<ProbeRow>{
                  {lab.bot(0).serial, "us", 10.0, 20.0, 3000.0, 1000.0, Whole{8}, Whole{9}}}));
}

TEST(DarwinBotsWorld, DrawsBotsTiesShotsAndTheSun) {
  Lab lab;
  Bot &bot = lab.put(), &other = lab.put({1300, 1000}, Lab::kThem);
  bot.face(1);
  lab.tie(bot, other);
  emit(lab.state, other, kWasteShot, 1);
  lab.state.sun = {0.1F, 0.5F};
  const Scene scene = lab.world.scene();
  EXPECT_ABOUT({scene.discs.at(0).heading, scene.discs.at(1).x, scene.lines.at(0).x2,
                1.0 * scene.dots.at(0).species},
               {1, 1300, 1300, Lab::kThem});
  EXPECT_ABOUT(
      {scene.areas.at(0).x, scene.areas.at(0).width, scene.areas.at(1).x, scene.areas.at(1).width},
      {0, 2511, 8573, 664});
}

TEST(DarwinBotsWorld, IsOverrunByTooManyShotsOrTooMuchDna) {
  Lab shooting;
  Bot& bot = shooting.put();
  shooting.state.shots.resize(kMostShots - 1);
  emit(shooting.state, bot, kWasteShot, 1);
  EXPECT_FALSE(shooting.world.overrun());
  emit(shooting.state, bot, kWasteShot, 1);
  EXPECT_TRUE(shooting.world.overrun());

  Lab mutating;
  mutating.state.fresh_dna = kMostDna - 2;
  adopt(mutating.state, dna::Genome());
  EXPECT_FALSE(mutating.world.overrun());
  adopt(mutating.state, dna::Genome());
  EXPECT_TRUE(mutating.world.overrun());
}

TEST(DarwinBotsWorld, CountsTheDnaInShotsButEachGenomeOnce) {
  Lab lab;
  Bot& bot = lab.put();
  const auto overrun_after = [&](int shots, bool distinct) {
    dna::Tokens tokens(32000);
    tokens[2] = tokens.back() = {dna::Op::kEnd};
    for (int shot = 0; shot < shots; ++shot) {
      tokens[1] = dna::Token::number(distinct ? shot : -1);
      emit(lab.state, bot, kSpermShot, 0).dna = distinct || shot == 0
                                                    ? lab.state.runner.adopt(dna::Genome(tokens))
                                                    : lab.state.shots[0].dna;
    }
    lab.state.fresh_dna = kMostDna / 2;
    limit_dna(lab.state);
    return lab.world.overrun();
  };
  EXPECT_FALSE(overrun_after(2000, false));
  EXPECT_TRUE(overrun_after(1000, true));
}

TEST(DarwinBotsWorld, ARunawayPopulationVoidsTheRound) {
  const Settings flood = {{"field_width", 3e6},
                          {"field_height", 3e6},
                          {"min_plant_units", 1e9},
                          {"repop_cooldown", 1.0},
                          {"repop_amount", 1.0 * kMostBots}};
  RoundSpec spec = idle_duel("f1");
  spec.world = flood;
  const RoundResult result = play_round(world_type(), set_up(world_type(), spec));
  EXPECT_EQ(result.ending, Ending::kVoid);
  EXPECT_EQ(result.trace.at(3).population, kMostBots - 10);
}

}  // namespace
}  // namespace palestra::darwinbots
