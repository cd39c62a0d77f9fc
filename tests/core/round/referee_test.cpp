#include "core/round/referee.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "core/round/contest_settings.hpp"

namespace palestra {
namespace {

// A world whose counts the test sets by hand, at the end of any cycle.
struct Puppet final : World {
  using Script = std::function<void(Puppet&)>;

  void begin_cycle() override { ++cycle; }
  void finish_cycle() override { script(*this); }
  std::int64_t population(int species) const override { return counts[species]; }
  double energy(int species) const override { return energies[species] * counts[species]; }
  int winner() const override { return goal; }
  bool overrun() const override { return too_many; }
  std::vector<Foul> fouls() const override { return fouled; }
  void eliminate(int species) override { counts[species] = 0; }
  void cull(int species, std::int64_t count) override { counts[species] -= count; }
  void change(const Settings& settings) override { energies[0] = settings.real("energy"); }
  void set_foul_level(int level) override { fouled.push_back({level, cycle, "level set"}); }
  std::int64_t agent_cycles() const override { return cycle; }
  void hash_state(Hash& /*hash*/) const override {}
  void save(Encoder& /*snapshot*/) const override {}
  void open_books(Books& /*books*/) override {}
  Scene scene() const override { return {}; }
  std::vector<ProbeRow> probe(const Texts& /*cells*/) const override { return {}; }

  std::vector<std::int64_t> counts;
  std::vector<double> energies = {1, 1, 1};
  Script script = [](Puppet&) {};
  std::int64_t cycle = 0;
  int goal = kNobody;
  bool too_many = false;
  std::vector<Foul> fouled;
};

struct PuppetShow final : WorldType {
  const WorldInfo& info() const override { return nothing; }
  std::shared_ptr<const ParsedSpecies> load(const Source&, Diagnostics&) const override {
    return {};
  }
  std::unique_ptr<World> create(const RoundSetup&) const override {
    return std::make_unique<Puppet>(puppet);
  }
  std::unique_ptr<World> restore(const RoundSetup&, const Settings&, Decoder&) const override {
    throw BadBytes();
  }
  Texts probe_columns(const Texts&) const override { return {}; }
  std::vector<SampleRound> signature_rounds() const override { return {}; }
  std::vector<RoundSpec> bench_rounds() const override { return {}; }

  WorldInfo nothing;
  Puppet puppet;
};

RoundResult play_puppet(
    const std::vector<std::int64_t>& counts, const Settings& changes,
    const Puppet::Script& script = [](Puppet&) {}, const std::vector<Change>& schedule = {}) {
  PuppetShow show;
  show.puppet.counts = counts;
  show.puppet.script = script;
  Settings contest = Settings::defaults(contest_table());
  contest.apply(contest_table(), changes);
  RoundSetup setup;
  setup.rules = round_rules(contest, static_cast<int>(counts.size()));
  setup.species.resize(counts.size());
  setup.changes = schedule;
  return play_round(show, setup);
}

Puppet::Script dies_in(std::vector<std::int64_t> cycles) {
  return [cycles = std::move(cycles)](Puppet& world) {
    for (std::size_t species = 0; species < cycles.size(); ++species) {
      if (world.cycle == cycles[species]) world.counts[species] = 0;
    }
  };
}

auto gist(const RoundResult& result) {
  return std::tuple(result.winner, result.ending, result.cycles);
}

TEST(Referee, NoticesExtinctionOnlyAtACensus) {
  EXPECT_EQ(gist(play_puppet({5, 5}, {}, dies_in({0, 120}))),
            std::tuple(0, Ending::kExtinction, 130));
  EXPECT_EQ(gist(play_puppet({5, 5}, {}, dies_in({129, 120}))),
            std::tuple(kNobody, Ending::kVoid, 130));
  EXPECT_EQ(gist(play_puppet({5, 5, 5}, {}, dies_in({3, 0, 45}))),
            std::tuple(1, Ending::kExtinction, 50));
}

TEST(Referee, DuelPopulationCapCullsInProportion) {
  const std::pair<DuelCounts, DuelCounts> cases[] = {
      {{700, 700}, {700, 700}},  {{720, 720}, {699, 699}}, {{800, 200}, {699, 174}},
      {{1000, 900}, {699, 629}}, {{710, 355}, {699, 349}}, {{100, 800}, {87, 699}},
      {{701, 1}, {699, 0}}};
  for (const auto& [before, after] : cases) {
    const DuelCounts losses = duel_losses(before, 700);
    EXPECT_EQ((DuelCounts{before[0] - losses[0], before[1] - losses[1]}), after);
  }
  EXPECT_EQ(gist(play_puppet({701, 1}, {{"duel_population_cap", 700}})),
            std::tuple(0, Ending::kCap, 20));
}

TEST(Referee, DuelLimitStretchesWhileTheTrailerGains) {
  const std::tuple<DuelCounts, DuelCounts, std::int64_t> cases[] = {{{95, 20}, {100, 40}, 15600},
                                                                    {{100, 65}, {90, 60}, 15333},
                                                                    {{65, 100}, {60, 90}, 15333},
                                                                    {{100, 2}, {100, 10}, 15000},
                                                                    {{80, 20}, {100, 40}, 15000}};
  for (const auto& [baseline, now, limit] : cases) {
    DuelClock clock(15000);
    clock.observe(10, baseline);
    clock.observe(990, {1, 1});
    clock.observe(1000, now);
    EXPECT_EQ(clock.limit(), limit);
    clock.observe(2000, now);
    EXPECT_EQ(clock.limit(), limit);
  }
}

TEST(Referee, DuelCycleCapRemovesTheSmallerSideOfTwo) {
  const Settings rules = {{"duel_cycle_cap", 15000}, {"round_cycle_limit", 16000}};
  EXPECT_EQ(gist(play_puppet({50, 49}, rules)), std::tuple(0, Ending::kCap, 15020));
  EXPECT_EQ(gist(play_puppet({50, 50}, rules)), std::tuple(kNobody, Ending::kVoid, 16000));
  EXPECT_EQ(gist(play_puppet({50, 49, 48}, rules)), std::tuple(kNobody, Ending::kVoid, 16000));
}

TEST(Referee, SpeciesCapCullsOnlyThoseAboveIt) {
  const RoundResult result =
      play_puppet({620, 300}, {{"species_population_cap", 500}, {"round_cycle_limit", 1}});
  EXPECT_EQ(result.trace[2].population, 500);
  EXPECT_EQ(result.trace[3].population, 300);
}

TEST(Referee, RoundCapGoesByItsDecider) {
  const auto rich_few = [](Puppet& world) { world.energies = {10200, 30000}; };
  Settings rules = {{"round_cycle_cap", 5000}};
  EXPECT_EQ(gist(play_puppet({3, 2}, rules, rich_few)), std::tuple(0, Ending::kCap, 5010));
  EXPECT_EQ(gist(play_puppet({2, 2}, rules, rich_few)), std::tuple(1, Ending::kCap, 5010));
  EXPECT_EQ(gist(play_puppet({2, 2, 1}, rules)), std::tuple(kNobody, Ending::kVoid, 5001));
  rules.set("round_cap_decider", "energy");
  EXPECT_EQ(gist(play_puppet({3, 2}, rules, rich_few)), std::tuple(1, Ending::kCap, 5010));
  rules.set("round_cap_decider", "growth");
  EXPECT_EQ(play_puppet({100, 5}, rules,
                        [](Puppet& world) {
                          world.counts = {world.counts[0] ? 101 : 0, 9};
                        })
                .winner,
            1);
}

TEST(Referee, NamesAWinForWhatBefellTheLastRival) {
  const auto foul = [](Puppet& world) {
    if (world.cycle == 3) world.fouled = {{0, 3, "making a virus"}};
    dies_in({3, 0, 25})(world);
  };
  EXPECT_EQ(play_puppet({5, 5, 5}, {}, foul).ending, Ending::kExtinction);
  const RoundResult result = play_puppet({5, 5, 0}, {}, foul);
  EXPECT_EQ(gist(result), std::tuple(1, Ending::kDisqualification, 10));
  EXPECT_EQ(result.fouls, (std::vector<Foul>{{0, 3, "making a virus"}}));
}

TEST(Referee, RivalsResignOnceALeadInHeadsAndEnergyHasHeldAtEveryCensus) {
  const Settings rules = {{"resign_ratio", 3}, {"resign_cycles", 50}, {"round_cycle_limit", 500}};
  // The censuses of cycles 10 to 60 span 50 cycles.
  EXPECT_EQ(gist(play_puppet({4, 12}, rules)), std::tuple(1, Ending::kResignation, 60));
  EXPECT_EQ(play_puppet({4, 11}, rules).ending, Ending::kVoid);
  EXPECT_EQ(play_puppet({4, 12}, rules, [](Puppet& w) { w.energies[0] = 1.1; }).ending,
            Ending::kVoid);
  // A rally that the census of cycle 40 sees starts the count again at 50.
  const auto rally = [](Puppet& w) { w.counts[0] = w.cycle == 39 ? 5 : 4; };
  EXPECT_EQ(gist(play_puppet({4, 12}, rules, rally)), std::tuple(1, Ending::kResignation, 100));
  // Every rival must be far behind, or gone.
  EXPECT_EQ(gist(play_puppet({12, 1, 5}, rules, dies_in({0, 0, 95}))),
            std::tuple(0, Ending::kResignation, 150));
}

TEST(Referee, AGoalOrAnOverrunEndsTheRoundAtOnce) {
  EXPECT_EQ(gist(play_puppet({1, 1}, {}, [](Puppet& w) { w.goal = w.cycle == 7 ? 1 : kNobody; })),
            std::tuple(1, Ending::kGoal, 7));
  EXPECT_EQ(gist(play_puppet({1, 1}, {}, [](Puppet& w) { w.too_many = w.cycle == 7; })),
            std::tuple(kNobody, Ending::kVoid, 7));
}

TEST(Referee, AStudyRunsItsCyclesWhoeverIsLeft) {
  EXPECT_EQ(gist(play_puppet({5}, {})), std::tuple(kNobody, Ending::kCompleted, 5000));
  const RoundResult result = play_puppet({5, 5}, {{"cycles", 25}}, dies_in({2, 2}));
  std::vector<int> cycles;
  for (const Sample& sample : result.trace) {
    if (sample.species == 0) cycles.push_back(sample.cycle);
  }
  EXPECT_EQ(cycles, (std::vector<int>{0, 10, 20, 25}));
}

TEST(Referee, AnAttemptEndsTheCycleAfterTheLastAnimalGoes) {
  const Settings rules = {{"restart_on_extinction", true}};
  EXPECT_EQ(gist(play_puppet({5}, rules, dies_in({400}))),
            std::tuple(kNobody, Ending::kExtinction, 401));
  EXPECT_EQ(play_puppet({5}, rules).ending, Ending::kCompleted);
}

RoundResult play_changed(const Settings& rules,
                         const std::vector<std::pair<int, Settings>>& changes) {
  std::vector<Change> schedule;
  for (const auto& [cycle, values] : changes) {
    schedule.push_back({cycle});
    schedule.back().contest.apply(contest_table(), values);
  }
  return play_puppet(
      {50, 40}, rules, [](Puppet&) {}, schedule);
}

TEST(Referee, ACycleCapIsSwitchedOnOrOffRaisedOrLoweredInMidRound) {
  // The round cap acts after cycle cap + 1, the duel cap at the census after the cap.
  for (const auto& [key, delay] : {std::pair("round_cycle_cap", 10), {"duel_cycle_cap", 20}}) {
    const auto cycles = [key = key](int cap, int from, int changed) {
      return play_changed({{key, cap}, {"round_cycle_limit", 900}}, {{from, {{key, changed}}}})
          .cycles;
    };
    EXPECT_EQ(cycles(0, 50, 200), 200 + delay);
    EXPECT_EQ(cycles(100, 50, 0), 900);
    EXPECT_EQ(cycles(100, 50, 300), 300 + delay);
    EXPECT_EQ(cycles(500, 50, 100), 100 + delay);
    EXPECT_EQ(cycles(500, 301, 100), 300 + delay);
    EXPECT_EQ(cycles(100, 200, 500), 100 + delay);
  }
}

TEST(Referee, ACapThatIsSwitchedOnGoesByTheJobsDecider) {
  const auto rich_second = [](Puppet& world) { world.energies[1] = 9; };
  const Change change{5, {}, {{"round_cycle_cap", std::int64_t{20}}}};
  EXPECT_EQ(play_puppet({50, 40}, {{"round_cap_decider", "energy"}}, rich_second, {change}).winner,
            1);
}

TEST(Referee, ANewDuelLimitForgetsTheOldOnesStretch) {
  const auto trailer_gains = [](Puppet& world) { world.counts[1] += world.cycle == 500 ? 5 : 0; };
  const auto cycles = [&](std::int64_t changed) {
    const Change change{1001, {}, {{"duel_cycle_cap", changed}}};
    return play_puppet({50, 20}, {{"duel_cycle_cap", 1200}}, trailer_gains, {change}).cycles;
  };
  EXPECT_EQ(cycles(1200), 1200 + 500 + 20);
  EXPECT_EQ(cycles(1300), 1300 + 20);
}

TEST(Referee, APopulationCapCullsFromItsChangeOn) {
  const Settings rules = {{"round_cycle_limit", 30}, {"trace_every", 10}};
  for (const auto& [key, left] :
       {std::pair("species_population_cap", 45), {"duel_population_cap", 44}}) {
    const RoundResult result = play_changed(rules, {{11, {{key, 45}}}});
    EXPECT_EQ(result.trace[2].population, 50);
    EXPECT_EQ(result.trace[4].population, left);
  }
}

TEST(Referee, TellsTheWorldOfEachNewFoulLevelBeforeItsCycle) {
  const char* key = "disqualification_level";
  const RoundResult result = play_changed({{"round_cycle_limit", 30}},
                                          {{1, {{key, 2}}}, {5, {{key, 2}}}, {9, {{key, 0}}}});
  EXPECT_EQ(result.fouls, (std::vector<Foul>{{2, 0, "level set"}, {0, 8, "level set"}}));
}

TEST(Referee, AChangeHoldsFromTheStartOfItsCycle) {
  const RoundResult result = play_puppet({1}, {{"cycles", 3}, {"trace_every", 1}}, [](Puppet&) {},
                                         {{2, {{"energy", 7.0}}}});
  EXPECT_EQ(result.trace[1].energy, 1);
  EXPECT_EQ(result.trace[2].energy, 7);
}

}  // namespace
}  // namespace palestra
