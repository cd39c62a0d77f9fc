#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "core/round/signature.hpp"
#include "core/weighted_rules/support.hpp"
#include "core/worlds/parchis/picture.hpp"
#include "core/worlds/parchis/world_type.hpp"
#include "support/restoring.hpp"

namespace palestra::parchis {
namespace {

using namespace rules_support;
using testing::HasSubstr;

SpeciesEntry player(const std::string& name, const std::string& preamble = "") {
  return example("parchis", name, preamble);
}

RoundSpec full_table() {
  return {.species = {player("classic"), player("killer"), player("runner"), player("cautious")}};
}

// Every option of a whole game, with `cells` at the end of its row.
std::vector<ProbeRow> options_in(const RoundSpec& spec, const Texts& cells) {
  RoundSetup setup = set_up(world_type(), spec);
  setup.probed = true;
  Referee referee(world_type(), setup);
  std::vector<ProbeRow> rows;
  while (!referee.finished()) {
    referee.step();
    for (const ProbeRow& row : referee.world().probe(cells)) rows.push_back(row);
  }
  return rows;
}

TEST(ParchisSnapshot, ARestoredGamePlaysOnAsIfUndisturbed) {
  Random random(1);
  for (int trial = 0; trial < 80; ++trial) {
    SCOPED_TRACE(trial);
    RoundSpec spec = full_table();
    spec.species.resize(1 + trial % 4);
    spec.world.set("six_counts_seven", random.coin());
    spec.seed = trial;
    RoundSetup setup = set_up(world_type(), spec);
    setup.plain = random.coin();
    setup.probed = trial % 7 == 0;
    restoring::expect_to_play_on(world_type(), setup, 400, random);
  }
}

TEST(ParchisSnapshot, DamageDoesNoHarm) {
  restoring::expect_damage_to_do_no_harm(world_type(), set_up(world_type(), full_table()), 90);
}

TEST(Parchis, HasThePinnedSignature) {
  EXPECT_EQ(engine_signature(world_type()).number, 0x1A5E333F654E62C9);
  EXPECT_EQ(engine_signature(world_type(), true).number, engine_signature(world_type()).number);
}

TEST(Parchis, IsWonByTheFirstToBringFourPiecesHome) {
  RoundSetup setup = set_up(world_type(), full_table());
  for (setup.seed = 0; setup.seed < 20; ++setup.seed) {
    const RoundResult result = play_round(world_type(), setup);
    ASSERT_EQ(result.ending, Ending::kGoal);
    EXPECT_EQ(result.agent_cycles, result.cycles);
    for (const Sample& sample : result.trace) {
      EXPECT_EQ(sample.energy == 4 * 72,
                sample.cycle == result.cycles && sample.species == result.winner);
      EXPECT_TRUE(sample.energy < 4 * 72 || sample.population == 4);
    }
  }
}

TEST(Parchis, APlayerWithNoPieceInPlayIsStillInUntilEliminated) {
  const RoundSetup setup = set_up(world_type(), full_table());
  const auto world = world_type().create(setup);
  EXPECT_EQ(world->population(1), 0);
  EXPECT_TRUE(world->still_in(1));
  for (int turn = 0; turn < 200 && world->population(1) == 0; ++turn) world->begin_cycle();
  ASSERT_GT(world->population(1), 0);
  world->eliminate(1);
  for (int turn = 0; turn < 100; ++turn) world->begin_cycle();
  EXPECT_FALSE(world->still_in(1));
  EXPECT_EQ(world->energy(1), 0);
}

TEST(Parchis, TheDieIsFairAndGoesRoundTheTable) {
  RoundSpec spec = full_table();
  spec.species = {renamed(player("runner"), "0"), renamed(player("runner"), "1"),
                  renamed(player("runner"), "2")};
  RoundSetup setup = set_up(world_type(), spec);
  std::array<int, 6> faces{};
  for (setup.seed = 0; setup.seed < 60; ++setup.seed) {
    const auto world = world_type().create(setup);
    for (int turn = 0, last = -1; turn < 50; ++turn) {
      world->begin_cycle();
      const std::string caption = world->scene().caption;  // "1 rolled 6, 2"
      ASSERT_TRUE(last < 0 || caption[0] - '0' == (last + 1) % 3) << caption;
      last = caption[0] - '0';
      ++faces.at(caption[9] - '1');
    }
  }
  for (const int count : faces) EXPECT_NEAR(count, 500, 80);
}

TEST(Parchis, TheScoreboardCountsAsCapturesTheRivalsSentBackInAPlayersTurn) {
  constexpr int kInYard = 1, kCaptures = 3;
  const RoundSetup setup = set_up(world_type(), full_table());
  const auto world = world_type().create(setup);
  std::vector<std::int64_t> captures(kSeats);
  while (world->winner() == kNobody) {
    const std::vector<std::int64_t> before = world->scene().scoreboard[kInYard].values;
    world->begin_cycle();
    const Scene scene = world->scene();
    int mover = 0;
    while (!scene.caption.starts_with(setup.species[mover].name)) ++mover;
    for (int rival = 0; rival < kSeats; ++rival) {
      if (rival == mover) continue;
      const std::int64_t sent_back = scene.scoreboard[kInYard].values[rival] - before[rival];
      captures[mover] += sent_back;
      const std::string told = "captured a piece of " + setup.species[rival].name;
      ASSERT_EQ(scene.caption.find(told) != told.npos, sent_back > 0) << scene.caption;
    }
    ASSERT_EQ(scene.scoreboard[kCaptures].values, captures);
  }
  EXPECT_GT(std::ranges::max(captures), 0);
}

TEST(Parchis, TwoPlayersSitFaceToFace) {
  std::set<ProbeField> starts;
  for (const ProbeRow& row : options_in({.species = {player("classic"), player("runner")}}, {})) {
    if (row[3] == ProbeField("yard")) starts.insert(row[4]);
  }
  EXPECT_EQ(starts, (std::set<ProbeField>{"5", "39"}));
}

TEST(Parchis, ChanceSaysWhoBegins) {
  RoundSetup setup = set_up(world_type(), {.species = {player("classic"), player("runner")}});
  Tally tally;
  for (setup.seed = 0; setup.seed < 400; ++setup.seed) {
    const auto world = world_type().create(setup);
    world->begin_cycle();
    ++(world->scene().caption.starts_with("classic") ? tally.first : tally.second);
  }
  EXPECT_TRUE(tally.even()) << tally.first;
}

TEST(Parchis, ASixCountsSevenOnlyWhereTheJobSaysSo) {
  for (const bool seven : {false, true}) {
    RoundSpec spec = full_table();
    spec.world.set("six_counts_seven", seven);
    const auto moves_seven = [](const ProbeRow& row) { return row.back() == ProbeField(7.0); };
    EXPECT_EQ(std::ranges::any_of(options_in(spec, {"steps"}), moves_seven), seven);
  }
}

TEST(Parchis, APlayerWhoseMovesAreAllForbiddenPlaysAsIfNoneWere) {
  const auto game = [](const char* rules) {
    const RoundSpec duel{.species = {player("classic"), {"other", {"other.toml", rules}}}};
    return play_round(world_type(), set_up(world_type(), duel));
  };
  EXPECT_EQ(game("base = 'progress'\nrule = [{forbid = true}]"), game("base = 'progress'"));
}

TEST(Parchis, ACopyWinsHalfTheRoundsFromEitherSeat) {
  const Tally tally = play_rounds(
      world_type(), {.species = {player("classic"), renamed(player("classic"), "copy")}}, 1000);
  EXPECT_EQ(tally.decided(), 1000);
  EXPECT_TRUE(tally.even()) << tally.first;
}

TEST(Parchis, EachExampleBeatsItselfAtFullNoiseByTheMarginRule) {
  for (const char* name : {"classic", "killer", "runner", "cautious"}) {
    const RoundSpec duel{.species = {player(name), player(name, "noise = 1\n")}};
    EXPECT_TRUE(play_rounds(world_type(), duel, 100).first_wins()) << name;
  }
}

TEST(Parchis, ProbingShowsAGameFromYardToGoalAndChangesNothing) {
  RoundSetup setup = set_up(world_type(), full_table());
  const RoundResult unprobed = play_round(world_type(), setup);
  setup.probed = true;
  const Texts columns = world_type().probe_columns({"progress"});
  Referee referee(world_type(), setup);
  std::vector<ProbeRow> rows;
  while (!referee.finished()) {
    referee.step();
    for (const ProbeRow& row : referee.world().probe({"progress"})) rows.push_back(row);
  }
  EXPECT_EQ(referee.result(), unprobed);
  ASSERT_EQ(rows.at(0).size(), columns.size());
  EXPECT_EQ(rows[0][1], ProbeField(std::int64_t{5}));
  EXPECT_EQ(rows[0][3], ProbeField("yard"));
  EXPECT_EQ(rows.back()[4], ProbeField("goal"));
}

TEST(Parchis, ObjectsToWhatIsNoPlayer) {
  const auto objection = [](SpeciesEntry extra, const Settings& settings) {
    extra.settings = settings;
    return refusal([&] { set_up(world_type(), {.species = {player("classic"), extra}}); });
  };
  EXPECT_THAT(objection(player("killer"), {{"plant", true}}),
              HasSubstr("every species is a player"));
  EXPECT_THAT(objection(player("killer"), {{"competes", false}}), HasSubstr("species.competes"));
  EXPECT_THAT(objection(player("classic"), {}), HasSubstr("one strategy"));
  RoundSpec five = full_table();
  five.species.push_back(renamed(player("killer"), "fifth"));
  EXPECT_THAT(refusal([&] { set_up(world_type(), five); }), HasSubstr("1 to 4 players"));
}

TEST(Parchis, AnEmptyFileIsNoPlayer) {
  const auto loading = [](const char* text) {
    Diagnostics warnings;
    return refusal([&] { world_type().load({"p.toml", text}, warnings); });
  };
  EXPECT_THAT(loading(""), HasSubstr("p.toml:1: error: the strategy is empty"));
  EXPECT_THAT(loading("# to do\n"), HasSubstr("the strategy is empty"));
  EXPECT_EQ(loading("noise = 1"), "");
}

TEST(Parchis, RecognisesRuleFilesThatNameNoKind) {
  EXPECT_TRUE(world_type().recognises(player("classic").source));
  EXPECT_FALSE(world_type().recognises(example("grid", "wary").source));
}

TEST(ParchisPicture, IsACrossWithAnUnbrokenTrackAndThePiecesOnTheirSquares) {
  const Scene scene = draw({{{{1, 1, 72, 0}, {}, {30}}}}, {0, Scene::kNeutral, 1, Scene::kNeutral});
  const auto gap = [](const Scene::Area& a, const Scene::Area& b) {
    return std::max(
        {a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height});
  };
  ASSERT_EQ(scene.areas.size(), 68 + 4 * (1 + 7 + 1));
  for (int i = 0; i < std::ssize(scene.areas); ++i) {
    if (i < 68) {
      EXPECT_LT(gap(scene.areas[i], scene.areas[(i + 1) % 68]), 0.1) << i + 1;
    }
    for (int j = 0; j < i; ++j) EXPECT_GT(gap(scene.areas[i], scene.areas[j]), 0) << i << " " << j;
  }
  const auto stands_on = [&](int disc, int square) {
    return gap({scene.discs[disc].x, scene.discs[disc].y, 0, 0}, scene.areas[square - 1]) < 0;
  };
  ASSERT_EQ(scene.discs.size(), 8);
  EXPECT_TRUE(stands_on(0, 5) && stands_on(1, 5) && stands_on(4, 68));
  EXPECT_NE(scene.discs[0].x, scene.discs[1].x);
}

}  // namespace
}  // namespace palestra::parchis
