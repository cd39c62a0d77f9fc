#include <gtest/gtest.h>

#include <set>

#include "core/tournament/formats/evolve/evolution.hpp"
#include "core/tournament/playing.hpp"
#include "support/breeding_world.hpp"

namespace palestra {
namespace {

using scripted::BreedingWorld;

const std::string& best_text(const Results& results) {
  return results.evolution->candidates[results.evolution->best()].entrant->text;
}

Texts candidate_texts(const Results& results) {
  Texts texts;
  for (const Candidate& one : results.evolution->candidates) texts.push_back(one.entrant->text);
  return texts;
}

TEST(Evolve, BreedsAStrongerSpeciesPrunesItAndProvesIt) {
  const BreedingWorld world(0.7, 0.3);
  const Results results =
      Played().play_in_turn(world.plan({1, 8, 9, 10, 11}, {{"rounds", 4000}}, 1, 1));
  const Evolution& evolution = *results.evolution;
  EXPECT_TRUE(results.complete);
  EXPECT_GT(BreedingWorld::strength_of(best_text(results)), 20);
  EXPECT_TRUE(proof_total(evolution.proof, false)->better());
  EXPECT_TRUE(proof_total(evolution.proof, true)->better());
  for (const Candidate& child : evolution.bred()) EXPECT_NE(child.operation, "break");

  ASSERT_EQ(results.standings.size(), 6U);
  EXPECT_EQ(results.standings.front().species,
            evolution.candidates[evolution.best()].entrant->species);
  EXPECT_EQ(results.standings.back().species, 0);
  EXPECT_EQ(results.standings.back().rounds_won + results.standings.back().rounds_lost, 4 * 20);

  // Only a species' last line earns anything.
  const Candidate& best = evolution.candidates[evolution.best()];
  EXPECT_EQ(best.operation, "prune");
  EXPECT_LT(best.parts, evolution.candidates[best.parent].parts);
}

TEST(Evolve, KeepsToItsBudgetAndProvesOnNewSeedsAndRivals) {
  const BreedingWorld world(0.7);
  for (const int budget : {204, 300, 500, 1111, 3000}) {
    const Plan plan =
        world.plan({1, 2, 3, 4, 5}, {{"rounds", budget}, {"proof_rounds", 7}}, budget, 1);
    const Results results = Played().play_in_turn(plan);
    std::set<std::uint64_t> search_seeds, proof_seeds;
    std::int64_t searched = 0, proved = 0;
    for (const MatchResult& match : results.matches) {
      const bool proof = match.stage == results.matches.back().stage;
      (proof ? proof_seeds : search_seeds).insert(Match(plan, 0, 0, match.pairing).ticket(1).seed);
      (proof ? proved : searched) += match.score.rounds;
      EXPECT_TRUE(proof || match.pairing.species[1] != 4);
    }
    EXPECT_EQ(searched, results.evolution->spent());
    EXPECT_LE(searched, budget);
    EXPECT_GT(searched, budget / 2);
    EXPECT_EQ(proved, 4 * 7 * (results.evolution->best() == 0 ? 1 : 2));
    EXPECT_EQ(std::ssize(proof_seeds), proved);
    for (const std::uint64_t seed : proof_seeds) EXPECT_FALSE(search_seeds.contains(seed));
  }
}

TEST(Evolve, TheOrderInWhichRoundsFinishLeavesNoMark) {
  const BreedingWorld world(0.7);
  const Plan plan = world.plan({1, 5, 6}, {{"rounds", 2000}, {"children", 100}});
  Played played;
  Scheduler scheduler(plan, played.lookup(), 50);
  Random random(1);
  for (std::vector<RoundTicket> running; !scheduler.done(); running.pop_back()) {
    while (const auto next = running.size() < 50 ? scheduler.next(0) : std::nullopt) {
      running.push_back(next->ticket);
    }
    std::swap(running.back(), running[random.below(running.size())]);
    played.play(plan, scheduler, running.back());
  }
  EXPECT_EQ(candidate_texts(tally(plan, played.lookup())),
            candidate_texts(Played().play_in_turn(plan)));
}

TEST(Evolve, ALargerBudgetPlaysTheSameGenerationsFirst) {
  const BreedingWorld world(0.7);
  Played played;
  const Results first = played.play_in_turn(world.plan({1, 5, 6}, {{"rounds", 1000}}));
  const Results known = tally(world.plan({1, 5, 6}, {{"rounds", 2000}}), played.lookup());
  EXPECT_GE(known.evolution->generations.size() + 1, first.evolution->generations.size());
  EXPECT_GT(known.evolution->spent(), 700);
}

// Every child is a new species of all but the same strength, and the search crowns lucky ones.
TEST(Evolve, ClaimsAGainFromNeutralOperatorsNoMoreOftenThanItsErrorRate) {
  constexpr int kSearches = 300;
  const BreedingWorld world(1e-9);
  int crowned = 0, claimed = 0;
  for (int seed = 1; seed <= kSearches; ++seed) {
    const Settings settings = {{"rounds", 150}, {"children", 4}};
    const Results results = Played().play_in_turn(world.plan({1, 0.5, 2}, settings, seed));
    crowned += results.evolution->best() != 0;
    claimed += proof_total(results.evolution->proof, false)->better();
  }
  EXPECT_GT(crowned, kSearches / 4);
  EXPECT_LE(claimed, kProofErrorRate * kSearches);
}

TEST(Evolve, GradesARoundByItsWinAndItsShareOfTheEnergy) {
  const BreedingWorld world(1);
  Job job = world.plan({1, 1}, {{"rounds", 500}}).job();
  job.contest.set("round_cycle_cap", 1000);
  const Plan plan(world, job, scripted::plan({1, 1}).species());
  const auto entrant = std::make_shared<Entrant>(Entrant{2, 0, "child", "strength 2", 7});
  for (const int meeting : {0, 1, 2, 3}) {
    const Match fresh(plan, 0, 0, {{2, 1}, meeting, entrant});
    const int own = fresh.ticket(1).contestants[0] == 2 ? 0 : 1;
    // The child's share falls from 0.8 to 0 in a straight line, and it loses in cycle 500.
    RoundResult result{.winner = 1 - own, .ending = Ending::kDisqualification, .cycles = 500};
    result.trace = {{0, 0, 1, 20}, {0, 1, 1, 20}, {500, 0, 1, 30}, {500, 1, 1, 30}};
    result.trace[own].energy = 80;
    result.trace[2 + own].energy = 0;
    Match lost = fresh, won = fresh;
    lost.record(outcome_of(result));
    EXPECT_NEAR(lost.score().grade, (0 + 0.5 * 0.4 + 0.5 * 0) / 2, 1e-3);
    EXPECT_TRUE(lost.score().fouled);
    result.winner = own;
    won.record(outcome_of(result));
    EXPECT_NEAR(won.score().grade, (1 + 0.5 * 0.4 + 0.5 * 1) / 2, 1e-3);
    EXPECT_FALSE(won.score().fouled);
  }
}

}  // namespace
}  // namespace palestra
