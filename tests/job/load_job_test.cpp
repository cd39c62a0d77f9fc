#include "job/load_job.hpp"

#include <gmock/gmock.h>

#include "core/tournament/match.hpp"
#include "core/worlds/registry.hpp"
#include "job/job_text.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace palestra {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Ne;

constexpr const char* kTwoBots = "[[species]]\nfile = 'bots'\n";

class JobTest : public testing::Test {
 protected:
  JobTest() {
    folder.write("bots/A.txt", "cond start 1 .up store stop");
    folder.write("bots/B.TXT", "cond start 2 .up store stop");
    folder.write("bots/earlier.h5", "40000");
    folder.write("bots/._A.txt", std::string(9, '\0'));
  }

  LoadedJob load(const std::string& text, const Texts& overrides = {}, bool skip_bad = false) {
    return load_job(worlds, {folder.write("job.toml", text), {}, overrides, skip_bad});
  }

  std::string complaint(const std::string& text, const Texts& overrides = {}) {
    return refusal([&] { load(text, overrides); });
  }

  static Texts names(const Plan& plan) {
    Texts all;
    for (const Species& species : plan.species()) all.push_back(species.name);
    return all;
  }

  ScratchFolder folder;
  Worlds worlds = built_in_worlds();
};

TEST_F(JobTest, EachFaultHasItsLineItsCauseAndARemedy) {
  const std::tuple<std::string, int, const char*> cases[] = {
      {"[world]\nsun_enrgy = 1\n", 2, "did you mean 'world.sun_energy'?"},
      {"[world]\nmin_rounds = 1\n", 2, "belongs under [contest]"},
      {"[world]\nseed = 1\n", 2, "put seed first"},
      {"[world]\npreset = 'f9'\n", 2, "one of f1"},
      {"[world]\ntype = 'lief'\n", 2, "did you mean 'life'?"},
      {"[world]\n\nfield_width = -1\n", 3, "out of range"},
      {"[world]\ncost.age = nan\n", 2, "out of range"},
      {"[world]\ncost.age = '0,5'\n", 2, "decimal point"},
      {"[contest]\nmin_rounds = 2.5\n", 2, "a whole number from 1"},
      {"[contest]\nmin_rounds = 9\nmax_rounds = 8\n", 3, "below min_rounds"},
      {"[contest]\ncycles = 2e9\ntrace_every = 1\n", 3, "raise contest.trace_every"},
      {"[tournament]\nformat = 'round robin'\n", 2, "did you mean 'round-robin'?"},
      {"[tournament]\norder = ['A', 'A']\n", 2, "listed twice"},
      {"[tournament]\norder = ['C']\n", 2, "no contestant is named 'C'"},
      {"[tournament]\nformat = 'gauntlet'\n", 2, "needs challengers"},
      {"[sweep]\n'world.sun_energy' = 3\n", 2, "no list of values"},
      {"[sweep]\nworld.sun_energy = [1,\n-5]\n", 3, "out of range"},
      {"[sweep]\nseed = [1, 2]\n", 2, "tournament.replicates"},
      {"[sweep]\n'species.C.count' = [1]\n", 2, "no species is named 'C'"},
      {"[[change]]\nsun_energy = 1\n", 1, "no cycle"},
      {"[[change]]\ncycle = 5\ndefault_plant = false\n", 3, "cannot change in mid-round"},
      {"[[change]]\nround = 0\n", 2, "out of range"},
      {"[[change]]\nround = 2\ncontest.min_rounds = 9\n", 3, "run again with the new value"},
      {"[[change]]\ncycle = 2\nMaxrounds = 9\n", 3, "win_cap belongs to the match"},
      {"[[change]]\ncycle = 2\ncontest.trace_every = 9\n", 3, "set it under [contest]"},
      {"[[change]]\ncycle = 2\nround_cycle_cap = 9\n", 3, "write contest.round_cycle_cap"},
      {"[[change]]\ncycle = 2\ncontest.MaxPop = 9\n", 3, "write contest.duel_population_cap"},
      {"[[change]]\ncycle = 2\ncontest.duel_cycle_cpa = 9\n", 3, "'contest.duel_cycle_cap'?"},
      {"[[change]]\ncycle = 2\nsun_enrgy = 9\n", 3, "did you mean 'sun_energy'?"},
      {"[[change]]\ncycle = 2\ntournament.replicates = 9\n", 3, "cannot change while"},
      {"[contest]\nMaxrounds = 9\n", 2, "contest.win_cap"},
      {"[contest]\nMaxCycles = 9\n", 2, "contest.duel_cycle_cap"},
      {"[world]\nMaxPop = 9\n", 2, "contest.duel_population_cap"},
      {"Disqualify = 1\n", 1, "contest.disqualification_level"},
      {"[contest]\nRestart = true\n", 2, "contest.restart_on_extinction"},
      {"[contest]\nMinRounds = 9\n", 2, "contest.min_rounds"},
      {"[contest]\noptMinRounds = 9\n", 2, "contest.min_rounds"},
      {"[[species]]\nfile = 'bots/a.text'\n", 2, "did you mean 'A.txt'?"},
      {"[[species]]\nfile = 'bots\\A.txt'\n", 2, "backslashes"},
      {"[[species]]\nfile = \"bots\\tiger.txt\"\n", 2, "backslashes"},
      {"[[species]]\nfile = 'bots/A.txt'\ncuont = 2\n", 3, "did you mean 'species.count'?"},
      {"[[species]]\nname = 'X'\nsource = '''\nstart\n40000'''\n", 5, "40000"},
      {"[[species]]\nsource = 'start'\n", 1, "no name"},
      {"[[species]]\nfile = 'bots/A.txt'\nat = [[9, 9, 0]]\ncount = 2\n", 3, "count differs"},
      {"[sweep]\nspecies.count = [1]\n[[species]]\nfile = 'bots/A.txt'\nat = [[9, 9, 0]]\n", 2,
       "fixes the count"},
      {"[[species]]\nname = 'A'\nsource = 'start'\nplant = true\n", 5, "differ in their part"},
  };
  for (const auto& [text, line, cause] : cases) {
    EXPECT_THAT(
        complaint(text + kTwoBots),
        AllOf(HasSubstr("job.toml:" + std::to_string(line) + ": error: "), HasSubstr(cause)))
        << text;
  }
}

TEST_F(JobTest, AWorldsObjectionToAChangeHasTheChangesLine) {
  folder.write("a.toml", "kind = 'blable'\n");
  for (const std::string key : {"kinds.blabel.pace", "world.kinds.blabel.pace"}) {
    EXPECT_THAT(complaint("[[species]]\nfile = 'a.toml'\n[[change]]\ncycle = 5\n" + key + " = 0"),
                AllOf(HasSubstr("job.toml:5: error: "), HasSubstr("did you mean 'blable'?")));
  }
}

TEST_F(JobTest, AdviceTakesTheContestantsIntoAccount) {
  const auto advice = [&](const std::string& text) {
    Texts messages;
    for (const Diagnostic& warning : load(text).warnings) messages.push_back(warning.message);
    return messages;
  };
  folder.write("a.cells", "OOO\n");
  folder.write("b.cells", "OO\nOO\n");
  const auto overlap = HasSubstr("shares live cells");
  EXPECT_THAT(advice("[[species]]\nfile = '*.cells'\nat = [[4, 4]]\n"),
              ElementsAre(overlap, overlap));

  for (const char* name : {"iters/a.toml", "iters/b.toml"}) folder.write(name, "kind = 'iter'\n");
  for (const char* name : {"prey/c.toml", "prey/d.toml"}) folder.write(name, "kind = 'blable'\n");
  const auto starves = HasSubstr("will starve");
  EXPECT_THAT(advice("[[species]]\nfile = 'iters'\n"), ElementsAre(starves, starves));
  EXPECT_THAT(advice("[[species]]\nfile = 'iters'\ncompetes = false\n[[species]]\nfile = 'prey'"),
              IsEmpty());
}

TEST_F(JobTest, ASettingOfAnotherWorldIsSaidToMakeNoSense) {
  folder.write("a.cells", "OOO\n");
  folder.write("b.cells", "OO\nOO\n");
  for (const char* key : {"contest.disqualification_level=1", "world.sun_energy=1"}) {
    EXPECT_THAT(complaint("[[species]]\nfile = '*.cells'", {key}),
                HasSubstr("makes no sense in the life"));
  }
}

TEST_F(JobTest, AFaultInASettingFromASpeciesFileIsPlacedThere) {
  folder.write("a.toml", "# the kind\n\nkind = 'blabel'\n");
  EXPECT_THAT(complaint("[[species]]\nfile = 'a.toml'"),
              HasSubstr("a.toml:3: error: unknown kind"));
}

TEST_F(JobTest, AllBadFilesAreReportedAtOnceOrSkipped) {
  folder.write("bots/C.txt", "start\n99999");
  folder.write("bots/D.txt", std::string("\1\0\0\2x", 5));
  EXPECT_THAT(complaint(kTwoBots),
              AllOf(HasSubstr("C.txt:2: "), HasSubstr("D.txt:1: error: this is binary")));
  const LoadedJob loaded = load(kTwoBots, {"tournament.order=['C', 'B']"}, true);
  EXPECT_THAT(names(loaded.plan), ElementsAre("A", "B"));
  EXPECT_EQ(loaded.skipped.size(), 2U);
}

TEST_F(JobTest, FoldersAndGlobsTakeOddPathsAndLeaveOutWhatIsExcludedOrListed) {
  folder.write("liga [año 1]/Ñu (v2) [F1].txt", "start");
  folder.write("liga [año 1]/Alga 1.txt", "start");
  const Plan plan = load("[[species]]\nfile = 'liga [año 1]/*.TXT'\nexclude = ['Alga*']\n" +
                         std::string(kTwoBots) + "[[species]]\nfile = 'bots/A.txt'\nplant = true\n")
                        .plan;
  EXPECT_THAT(names(plan), ElementsAre("Ñu (v2) [F1]", "B", "A"));
  EXPECT_EQ(plan.contestants().size(), 2U);
}

TEST_F(JobTest, OneNameIsOneSpeciesOnlyWhenMeant) {
  folder.write("more/A.txt", "start");
  const std::string more = kTwoBots + std::string("[[species]]\nfile = 'more/A.txt'\n");
  EXPECT_THAT(complaint(more), HasSubstr("would share a name"));
  EXPECT_EQ(load(more + "name = 'A'").plan.species()[0].founders.size(), 2U);
}

TEST_F(JobTest, APresetBringsItsPlantUnlessTheJobSaysOtherwise) {
  EXPECT_THAT(names(load(kTwoBots, {"world.preset=Modern"}).plan),
              ElementsAre("A", "B", "Alga_Minimalis"));
  EXPECT_EQ(load(kTwoBots).plan.species().size(), 2U);
  EXPECT_EQ(load(kTwoBots, {"world.preset=f1", "world.default_plant=false"}).plan.species().size(),
            2U);
  EXPECT_EQ(load(kTwoBots, {"world.preset=f1", "species.A.plant=true"}).plan.species().size(), 2U);
}

TEST_F(JobTest, ARuleThatTheJobGivesBeatsThePresetsWinCap) {
  const Plan plan =
      load(kTwoBots, {"world.preset=modern", "sweep.contest.rule=['margin', 'sprt', 'fixed']"})
          .plan;
  for (const Plan& one : {plan, plan_from_text(worlds, job_text(plan), "")}) {
    for (const int variant : {0, 1, 2}) EXPECT_EQ(one.variant(variant).rule.win_cap, 0);
  }
  const auto cap_with = [&](const char* setting) {
    return load(kTwoBots, {"world.preset=modern", setting}).plan.variant(0).rule.win_cap;
  };
  EXPECT_EQ(cap_with("contest.min_rounds=3"), 3);
  EXPECT_EQ(cap_with("contest.min_rounds=4"), 0);
}

TEST_F(JobTest, SwitchedOffRulesAreGivenNotice) {
  folder.write("bots/C.txt", "start");
  EXPECT_THAT(load(kTwoBots, {"world.preset=f1"}).notices.at(0).message,
              HasSubstr("duel_cycle_cap"));
  const LoadedJob lone = load("[species]\nfile = 'bots/A.txt'");
  EXPECT_THAT(lone.notices.at(0).message, HasSubstr("no contest"));
  EXPECT_EQ(lone.plan.variant(0).rule.max_rounds, 1);
}

TEST_F(JobTest, TheResolvedJobLoadsToTheSameRounds) {
  const Plan plan =
      load(
          "seed = -7\n[World]\npreset = 'F1'\ncost.age = 1e-7\n[sweep]\nworld.sun_energy = [30, "
          "40]\n"
          "'species.B.count' = [1, 2]\n[[change]]\ncycle = 9\ncost.shot = 3\n[[species]]\n"
          "name = 'a \"b\" \\ c'\nsource = \"start\\t1 '\\u0001\"\nat = [[100, 200.5, 1.57]]\n" +
          std::string(kTwoBots))
          .plan;
  const Plan again = plan_from_text(worlds, job_text(plan), "");
  EXPECT_EQ(job_text(again), job_text(plan));
  EXPECT_EQ(job_text(load(job_text(plan), {"sweep.world.sun_energy=[30, 40]"}).plan),
            job_text(plan));
  std::set<std::uint64_t> keys;
  for (int variant = 0; variant < 4; ++variant) {
    const std::uint64_t key = Match(plan, variant, 0, {{0, 2}}).ticket(1).key;
    EXPECT_EQ(Match(again, variant, 0, {{0, 2}}).ticket(1).key, key);
    keys.insert(key);
  }
  EXPECT_EQ(keys.size(), 4U);
}

TEST_F(JobTest, AChangeIsInTheKeysOfItsRoundsAndOfNoEarlierOnes) {
  // The keys of the first four rounds, each of which leaves something to carry.
  const auto keys = [&](const std::string& text) {
    const Plan plan = plan_from_text(worlds, job_text(load(text + kTwoBots).plan), "");
    Match match(plan, 0, 0, {{0, 1}});
    std::vector<std::uint64_t> all;
    for (int number = 1; number <= 4; ++number) {
      all.push_back(match.ticket(number).key);
      match.record({.carry = 2, .cycles = 7});
    }
    return all;
  };
  for (const std::string job :
       {"", "tournament.format = 'survival'\n", "[[change]]\ncycle = 9\ncost.age = 1\n"}) {
    const std::vector<std::uint64_t> plain = keys(job);
    std::set<std::uint64_t> last_keys = {plain[3]};
    const Texts changes = {"contest.round_cycle_cap = 50", "contest.round_cycle_cap = 60",
                           "contest.duel_cycle_cap = 50", "cycle = 5\ncontest.duel_cycle_cap = 50",
                           "dynamic_costs = true"};
    for (const std::string& change : changes) {
      const std::vector<std::uint64_t> later =
          keys(job + "[[change]]\nround = 3\n" + change + "\n");
      EXPECT_THAT(later, ElementsAre(plain[0], plain[1], Ne(plain[2]), Ne(plain[3])))
          << job << change;
      EXPECT_NE(keys(job + "[[change]]\nround = 1\n" + change + "\n")[0], plain[0]);
      last_keys.insert(later[3]);
    }
    EXPECT_EQ(last_keys.size(), changes.size() + 1);
  }
  for (const std::string when : {"cycle = 2\n", "round = 2\n"}) {
    const std::string change = "[[change]]\n" + when + "contest.round_cycle_cap = 50\n";
    EXPECT_NE(keys(change)[3], keys("contest.round_cap_decider = 'energy'\n" + change)[3]);
  }
}

TEST_F(JobTest, AChangeThatCanHaveNoEffectIsGivenNotice) {
  const auto notices = [&](const std::string& text) {
    Texts all;
    for (const Diagnostic& notice : load(text + kTwoBots).notices) all.push_back(notice.message);
    return all;
  };
  const std::string capped = "contest.round_cycle_cap = 100\n[[change]]\n";
  EXPECT_THAT(notices(capped + "round = 106\ncost.age = 1\n"), ElementsAre(HasSubstr("round 106")));
  EXPECT_THAT(notices(capped + "cycle = 200\ncontest.round_cycle_cap = 0\n"),
              ElementsAre(HasSubstr("cycle 200")));
  EXPECT_THAT(
      notices(capped +
              "cycle = 99\ncontest.round_cycle_cap = 0\n[[change]]\ncycle = 200\ncost.age = 1\n"),
      IsEmpty());
  EXPECT_THAT(notices(capped + "cycle = 2\n"), ElementsAre(HasSubstr("sets nothing")));
  const std::string change = "[[change]]\ncycle = 2\ncontest.duel_cycle_cap = 5\n";
  EXPECT_THAT(notices("contest.cycles = 9\n" + change),
              ElementsAre(HasSubstr("outside a contest")));
  folder.write("bots/C.txt", "start");
  EXPECT_THAT(notices(change), ElementsAre(HasSubstr("above two contestants")));
}

TEST_F(JobTest, AChangeOfTheFoulLevelIsCheckedLikeTheJobsOwn) {
  const std::string change = "[[change]]\nround = 2\ncontest.disqualification_level = 2\n";
  folder.write("bots/A.txt", "cond start 1 .tie store stop");
  EXPECT_THAT(load(change + kTwoBots).warnings.at(0).message, HasSubstr("foul"));
  folder.write("a.cells", "OOO\n");
  EXPECT_THAT(complaint(change + "[[species]]\nfile = 'a.cells'"),
              AllOf(HasSubstr("job.toml:3: "), HasSubstr("makes no sense in the life")));
}

TEST_F(JobTest, AStudyGoesOnForMoreCyclesWithTheSameHistory) {
  const Plan study = load(kTwoBots, {"contest.cycles=50"}).plan;
  const Plan longer = load(kTwoBots, {"contest.cycles=60"}).plan;
  EXPECT_THAT(job_differences(study, longer), IsEmpty());
  EXPECT_THAT(job_differences(longer, study), ElementsAre(HasSubstr("lowered to 50")));
  EXPECT_THAT(job_differences(load(kTwoBots).plan, study),
              ElementsAre(HasSubstr("contest.cycles")));
  const Match match(study, 0, 0, {{0, 1}}), again(longer, 0, 0, {{0, 1}});
  EXPECT_EQ(match.ticket(1).history, again.ticket(1).history);
  EXPECT_NE(match.ticket(1).key, again.ticket(1).key);
  EXPECT_NE(match.ticket(1).history, match.ticket(2).history);
}

TEST_F(JobTest, AJobGoesOnOnlyWithMoreRoundsOrReplicatesOrAnotherWinCap) {
  const Plan earlier = load(kTwoBots, {"tournament.replicates=2"}).plan;
  const auto differences = [&](const std::string& change) {
    return job_differences(earlier, load(kTwoBots, {"tournament.replicates=2", change}).plan);
  };
  for (const char* change : {"contest.min_rounds=9", "contest.max_rounds=200", "contest.win_cap=2",
                             "tournament.replicates=3"}) {
    EXPECT_THAT(differences(change), IsEmpty());
  }
  EXPECT_THAT(differences("seed=2"), ElementsAre("seed was 1 and is 2"));
  EXPECT_THAT(differences("world.sun_energy=7"), ElementsAre("world.sun_energy was 100 and is 7"));
  EXPECT_THAT(differences("contest.min_rounds=4"), ElementsAre(HasSubstr("lowered to 4")));
  EXPECT_THAT(differences("tournament.replicates=1"), ElementsAre(HasSubstr("lowered to 1")));
  folder.write("bots/A.txt", "' only a comment is new\ncond start 1 .up store stop");
  EXPECT_THAT(differences("seed=1"), IsEmpty());
  folder.write("bots/A.txt", "cond start 3 .up store stop");
  EXPECT_THAT(differences("seed=1"), ElementsAre(HasSubstr("'A' or its settings have changed")));
}

}  // namespace
}  // namespace palestra
