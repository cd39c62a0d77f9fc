#include "core/tournament/scheduling/scheduler.hpp"

#include <gtest/gtest.h>

#include <set>

#include "core/base/random.hpp"
#include "core/tournament/playing.hpp"

namespace palestra {
namespace {

// Rounds come back in random order, and now and then the master is killed and starts again.
Results play_in_disorder(const Plan& plan, Random& random) {
  Played played;
  for (;;) {
    const int players = random.between(1, 40);
    Scheduler scheduler(plan, played.lookup(), players);
    std::vector<RoundTicket> running;
    for (double now = 0; !scheduler.done() && !random.chance(0.01); now += 0.01) {
      while (std::ssize(running) < players) {
        const auto next = scheduler.next(now);
        if (!next) break;
        EXPECT_FALSE(played.rounds.contains(next->ticket.key));
        running.push_back(next->ticket);
      }
      // A cancelled round may finish all the same.
      for (const std::uint64_t key : scheduler.take_cancelled()) {
        if (random.coin()) std::erase_if(running, [&](const auto& t) { return t.key == key; });
      }
      if (running.empty()) continue;
      std::swap(running[random.below(running.size())], running.back());
      played.play(plan, scheduler, running.back());
      running.pop_back();
    }
    if (scheduler.done()) return tally(plan, played.lookup());
  }
}

std::vector<RoundTicket> take_all(Scheduler& scheduler, bool may_guess, std::size_t most = 1000) {
  std::vector<RoundTicket> tickets;
  while (tickets.size() < most) {
    const auto next = scheduler.next(0, may_guess);
    if (!next) break;
    tickets.push_back(next->ticket);
  }
  return tickets;
}

void report_win(Played& played, Scheduler& scheduler, const RoundTicket& ticket, int species) {
  const auto position = static_cast<std::int16_t>(ticket.contestants[0] == species ? 0 : 1);
  played.rounds[ticket.key] = {0, 10, position, Ending::kExtinction};
  scheduler.finish(ticket.key, played.rounds[ticket.key], 1);
}

class Disorder : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Formats, Disorder,
                         testing::Values("contest", "round-robin", "gauntlet", "swiss", "ladder",
                                         "cup", "hill", "survival"));

TEST_P(Disorder, ShuffledArrivalKillsAndResumesChangeNothing) {
  const Settings rules[] = {{{"max_rounds", 9}},
                            {{"win_cap", 2}},
                            {{"rule", "fixed"}, {"min_rounds", 2}},
                            {{"rule", "sprt"}, {"sprt_margin", 0.3}, {"max_rounds", 8}}};
  Random random(7);
  const std::string format = GetParam();
  for (int entrants = 2; entrants <= 40; ++entrants) {
    SCOPED_TRACE(entrants);
    std::vector<double> strengths(entrants);
    for (double& strength : strengths) strength = 0.1 + random.uniform();
    Settings contest = rules[format == "contest" ? entrants % 3 : entrants % 4];
    if (format == "survival") contest.set("cycles", 8);
    const Plan plan = scripted::plan(
        strengths,
        {{"format", format},
         {"challengers", "s00"},
         {"groups", entrants % 2 == 0},
         {"replicates", entrants < 9 ? 3 : 1}},
        contest,
        {{"void_chance", format == "survival" ? 0.9 : 0.1}, {"carries", entrants % 5 == 0}},
        entrants);
    const Results expected = Played().play_in_turn(plan);
    const Results results = play_in_disorder(plan, random);
    ASSERT_TRUE(results.complete);
    EXPECT_EQ(results.matches, expected.matches);
  }
}

TEST(Scheduler, AtFourToOneThreeMoreRoundsAreCertain) {
  const Plan plan = scripted::plan({1, 1});
  Played played;
  Scheduler scheduler(plan, played.lookup(), 8);
  const std::vector<RoundTicket> first = take_all(scheduler, false);
  ASSERT_EQ(first.size(), 5U);
  for (int round = 0; round < 5; ++round) report_win(played, scheduler, first[round], round == 2);
  EXPECT_EQ(take_all(scheduler, false).size(), 3U);
}

TEST(Scheduler, PlaysAheadAndCancelsWhatAVerdictMakesUseless) {
  const Plan plan = scripted::plan({1, 1});
  Played played;
  Scheduler scheduler(plan, played.lookup(), 200);
  const std::vector<RoundTicket> tickets = take_all(scheduler, true);
  ASSERT_EQ(tickets.size(), 105U);
  // Later rounds that come back first, all for the other side, must not count.
  for (int round = 5; round < 20; ++round) report_win(played, scheduler, tickets[round], 1);
  EXPECT_FALSE(scheduler.done());
  for (int round = 5; round-- > 0;) report_win(played, scheduler, tickets[round], 0);
  EXPECT_TRUE(scheduler.done());
  EXPECT_EQ(scheduler.take_cancelled().size(), 85U);
  EXPECT_EQ(tally(plan, played.lookup()).matches[0].score,
            (Score{{5, 0}, 5, 5, Verdict::kMargin, 0}));
}

std::set<int> pair_of(const RoundTicket& ticket) {
  return {ticket.contestants.begin(), ticket.contestants.end()};
}

// In a league of 66 matches one first round took 1 s and the others next to nothing. Returns
// how many rounds of its match are started before any of another.
int rounds_given_to_a_slow_match(int players) {
  const Plan plan = scripted::plan(std::vector<double>(12, 1), {{"format", "round-robin"}});
  Played played;
  Scheduler scheduler(plan, played.lookup(), players);
  const std::vector<RoundTicket> first = take_all(scheduler, true, 66);
  for (std::size_t index = 1; index < 66; ++index) played.play(plan, scheduler, first[index]);
  report_win(played, scheduler, first[0], first[0].contestants[0]);
  int count = 0;
  while (pair_of(scheduler.next(1).value().ticket) == pair_of(first[0])) ++count;
  return count;
}

TEST(Scheduler, ASlowMatchGoesFirstAndOnlyManyPlayersRiskItsExtraRounds) {
  EXPECT_EQ(rounds_given_to_a_slow_match(16), 4);
  EXPECT_GE(rounds_given_to_a_slow_match(1000), 4 + 3);
}

TEST(Scheduler, EveryMatchIsTriedBeforeAnyPlaysASecondRound) {
  const Plan plan = scripted::plan(std::vector<double>(12, 1), {{"format", "round-robin"}});
  const Played played;
  Scheduler scheduler(plan, played.lookup(), 100);
  std::set<std::set<int>> pairs;
  for (const RoundTicket& ticket : take_all(scheduler, true, 66)) pairs.insert(pair_of(ticket));
  EXPECT_EQ(pairs.size(), 66U);
}

TEST(Forecast, EqualRivalsMaySurpriseMoreThanAWalkover) {
  Forecast forecast(4);
  const int strong[] = {0, 1}, uneven[] = {0, 3};
  for (int round = 0; round < 20; ++round) {
    const int sides[] = {round % 2, 2 + round % 2};
    forecast.start(sides, 0);
    forecast.finish(sides, 0, 1);
    forecast.note_win(sides, 0);
  }
  EXPECT_GT(forecast.surprise(strong, {}, 1), 2 * forecast.surprise(uneven, {}, 1));
}

TEST(OpenMatch, ACloseScorePromisesMoreRoundsThanIsCertainAndASweepDoesNot) {
  const Plan plan = scripted::plan({1, 1});
  const auto rounds_in_doubt = [&](const std::vector<int>& winners) {
    OpenMatch match(Match(plan, 0, 0, {{0, 1}}));
    for (const int winner : winners) {
      const RoundTicket ticket = match.next_round().value();
      const auto position = static_cast<std::int16_t>(ticket.contestants[0] == winner ? 0 : 1);
      match.start(ticket.key, Outcome{0, 10, position, Ending::kExtinction});
    }
    EXPECT_EQ(match.chance_needed(), 1);
    return match.likely_rounds() - static_cast<double>(match.certain_rounds());
  };
  EXPECT_EQ(rounds_in_doubt({0, 0, 0, 0}), 0);
  EXPECT_GT(rounds_in_doubt({0, 1, 0, 1}), 20);
}

TEST(Scheduler, IdleRanksPlayTheLikelyNextMatchesOfSequentialFormats) {
  for (const char* format : {"ladder", "hill"}) {
    const Plan plan = scripted::plan(std::vector<double>(30, 1), {{"format", format}});
    const Played played;
    Scheduler scheduler(plan, played.lookup(), 64);
    std::set<std::set<int>> pairs;
    for (const RoundTicket& ticket : take_all(scheduler, true, 64)) pairs.insert(pair_of(ticket));
    EXPECT_TRUE(pairs.contains({0, 1}) && pairs.contains({0, 2}) && pairs.contains({0, 5}))
        << format;
  }
}

TEST(Scheduler, AChainHasOneRoundUnderWayWhileOtherMatchesRunBesideIt) {
  const Plan plan = scripted::plan({1, 1, 1}, {{"format", "round-robin"}}, {}, {{"carries", true}});
  Played played;
  Scheduler scheduler(plan, played.lookup(), 64);
  const std::vector<RoundTicket> first = take_all(scheduler, true);
  ASSERT_EQ(first.size(), 3U);
  played.play(plan, scheduler, first[0]);
  const std::vector<RoundTicket> second = take_all(scheduler, true);
  ASSERT_EQ(second.size(), 1U);
  EXPECT_EQ(second[0].carry.value, played.rounds[first[0].key].carry);
}

TEST(Scheduler, VariantsThatShareARoundPlayItOnce) {
  const Plan plan =
      scripted::plan({1, 1}, {}, {{"rule", "fixed"}}, {}, 1,
                     {{"contest.min_rounds", "contest", "", "min_rounds", {4, 9, 6}}});
  Played played;
  Scheduler scheduler(plan, played.lookup(), 64);
  const std::vector<RoundTicket> tickets = take_all(scheduler, true);
  EXPECT_EQ(tickets.size(), 9U);
  for (const RoundTicket& ticket : tickets) played.play(plan, scheduler, ticket);
  EXPECT_TRUE(scheduler.done());
}

TEST(Match, SeedingRotatesAndOwesNothingToOrderOrOtherEntrants) {
  const Plan three = scripted::plan({1, 2, 3}), five = scripted::plan({1, 2, 3, 4, 5});
  const Match match(three, 0, 0, {{0, 1, 2}}), reordered(five, 0, 0, {{2, 0, 1}});
  std::set<int> first_seeded;
  std::set<std::uint64_t> seeds;
  for (int number = 1; number <= 3; ++number) {
    EXPECT_EQ(match.ticket(number).key, reordered.ticket(number).key);
    first_seeded.insert(match.ticket(number).contestants[0]);
    seeds.insert({match.ticket(number).seed, Match(three, 0, 1, {{0, 1, 2}}).ticket(number).seed,
                  Match(three, 0, 0, {{0, 1, 2}, 1}).ticket(number).seed});
  }
  EXPECT_EQ(first_seeded.size(), 3U);
  EXPECT_EQ(seeds.size(), 9U);
}

}  // namespace
}  // namespace palestra
