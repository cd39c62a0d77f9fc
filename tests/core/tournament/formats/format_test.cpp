#include "core/tournament/formats/format.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/base/random.hpp"
#include "core/tournament/playing.hpp"
#include "core/tournament/standings/head_to_head.hpp"

namespace palestra {
namespace {

// A whole tournament among random strengths, with undecided matches in it.
struct Tourney {
  Tourney(int entrants, const Settings& tournament) : count(entrants), met(entrants) {
    Random random(entrants);
    std::vector<double> strengths(entrants);
    for (double& strength : strengths) strength = 1 + 9 * random.uniform();
    results = Played().play_in_turn(scripted::plan(
        strengths, tournament, {{"rule", "fixed"}, {"min_rounds", 2}}, {{"void_chance", 0.1}}));
    for (const MatchResult& match : results.matches) {
      const std::vector<int>& sides = match.pairing.species;
      EXPECT_EQ(std::count(met[sides[0]].begin(), met[sides[0]].end(), sides[1]),
                match.pairing.meeting);
      met[sides[0]].push_back(sides[1]);
      met[sides[1]].push_back(sides[0]);
    }
    EXPECT_TRUE(results.complete);
    std::set<int> listed;
    for (const Standing& line : results.standings) {
      listed.insert(line.species);
      EXPECT_LE(line.place, std::ssize(listed));
      EXPECT_EQ(line.matches_won + line.matches_drawn + line.matches_lost,
                std::ssize(met[line.species]));
    }
    EXPECT_EQ(std::ssize(listed), entrants);
  }

  bool has_rematch() const {
    return std::any_of(results.matches.begin(), results.matches.end(),
                       [](const MatchResult& match) { return match.pairing.meeting > 0; });
  }

  int count;
  Results results;
  std::vector<std::vector<int>> met;
};

class Formats : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Entrants, Formats, testing::Values(2, 15, 28));

// Each test covers 13 sizes from its parameter on: 2 to 40 between them.
template <class Check>
void for_each_size(int first, const Settings& tournament, Check check) {
  for (int entrants = first; entrants < first + 13; ++entrants) {
    SCOPED_TRACE(entrants);
    check(Tourney(entrants, tournament));
  }
}

TEST_P(Formats, RoundRobinMeetsEveryoneOnceAndRanksByPoints) {
  for_each_size(GetParam(), {{"format", "round-robin"}}, [](const Tourney& sample) {
    EXPECT_FALSE(sample.has_rematch());
    for (const auto& rivals : sample.met) EXPECT_EQ(std::ssize(rivals), sample.count - 1);
    const auto points = [](const Standing& line) {
      return 2 * line.matches_won + line.matches_drawn;
    };
    EXPECT_TRUE(std::ranges::is_sorted(sample.results.standings, std::greater(), points));
  });
}

TEST_P(Formats, GauntletMeetsOnlyTheChallenger) {
  for_each_size(GetParam(), {{"format", "gauntlet"}, {"challengers", "s01"}},
                [](const Tourney& sample) {
                  EXPECT_EQ(std::ssize(sample.results.matches), sample.count - 1);
                  EXPECT_EQ(std::ssize(sample.met[1]), sample.count - 1);
                  EXPECT_FALSE(sample.has_rematch());
                });
}

TEST_P(Formats, SwissHasNoRematchAndAtMostOneByeEach) {
  for (const int asked : {0, 7, 14, 20, 100}) {
    for_each_size(GetParam(), {{"format", "swiss"}, {"stages", asked}}, [&](const Tourney& sample) {
      const int usual = static_cast<int>(std::ceil(std::log2(sample.count))) + 1;
      const int stages = std::min(asked > 0 ? asked : usual, sample.count - 1 + sample.count % 2);
      EXPECT_FALSE(sample.has_rematch());
      EXPECT_EQ(std::ssize(sample.results.matches), stages * (sample.count / 2));
      for (const auto& rivals : sample.met)
        EXPECT_GE(std::ssize(rivals), stages - sample.count % 2);
      std::set<std::pair<int, int>> busy;
      for (const MatchResult& match : sample.results.matches) {
        for (const int side : match.pairing.species)
          EXPECT_TRUE(busy.emplace(match.stage, side).second);
      }
    });
  }
}

TEST_P(Formats, LadderChallengersStopAtTheirFirstWin) {
  for_each_size(GetParam(), {{"format", "ladder"}}, [](const Tourney& sample) {
    std::vector<int> rungs = {0};
    auto match = sample.results.matches.begin();
    for (int challenger = 1; challenger < sample.count; ++challenger) {
      auto rung = rungs.begin();
      for (; rung != rungs.end(); ++rung) {
        ASSERT_EQ(match->pairing.species, (std::vector<int>{*rung, challenger}));
        if ((match++)->winner() == challenger) break;
      }
      rungs.insert(rung, challenger);
    }
    EXPECT_EQ(match, sample.results.matches.end());
    for (const Standing& line : sample.results.standings)
      EXPECT_EQ(rungs[line.place - 1], line.species);
  });
}

TEST_P(Formats, CupLosersNeverPlayAgain) {
  for (const bool groups : {false, true}) {
    for_each_size(GetParam(), {{"format", "cup"}, {"groups", groups}}, [&](const Tourney& sample) {
      std::set<int> out;
      int knock_outs = 0;
      for (const MatchResult& match : sample.results.matches) {
        if (groups && match.stage == 0) continue;
        ++knock_outs;
        for (const int side : match.pairing.species) EXPECT_FALSE(out.contains(side));
        if (match.winner() != kNobody) out.insert(match.pairing.species[1 - match.score.winner]);
      }
      EXPECT_EQ(knock_outs + 1, groups ? 2 * ((sample.count + 3) / 4) : sample.count);
      EXPECT_FALSE(out.contains(sample.results.standings[0].species));
      EXPECT_EQ(sample.results.standings[1].place, 2);
    });
  }
}

TEST_P(Formats, HillKeepsItsKingUntilItLoses) {
  for_each_size(GetParam(), {{"format", "hill"}}, [](const Tourney& sample) {
    int king = 0, challenger = 1;
    for (const MatchResult& match : sample.results.matches) {
      EXPECT_EQ(match.pairing.species, (std::vector<int>{king, challenger++}));
      if (match.winner() != kNobody) king = match.winner();
    }
    EXPECT_EQ(challenger, sample.count);
    EXPECT_EQ(sample.results.standings[0].species, king);
  });
}

std::unique_ptr<Format> make(int entrants, const Settings& tournament) {
  const Plan plan = scripted::plan(std::vector<double>(entrants, 1), tournament);
  return plan.format_type().make({plan, plan.job().tournament, 0, plan.contestants()});
}

// Plays a format in which the stronger entrant always wins 5-0, and equals draw.
std::vector<Pairing> play_by_strength(Format& format, const std::vector<int>& strengths) {
  std::vector<Pairing> all;
  for (auto stage = format.stage(); !stage.empty(); stage = format.stage()) {
    std::vector<Score> scores;
    for (const Pairing& duel : stage) {
      const int lead = strengths[duel.species[0]] - strengths[duel.species[1]];
      scores.push_back({{lead > 0 ? 5 : 0, lead < 0 ? 5 : 0},
                        5,
                        5,
                        Verdict::kMargin,
                        lead > 0   ? 0
                        : lead < 0 ? 1
                                   : kNobody});
      all.push_back(duel);
    }
    format.advance(stage, scores);
  }
  return all;
}

TEST(Ladder, ANewcomerThatLosesToTheFirstAndBeatsTheSecondIsSecond) {
  const auto ladder = make(4, {{"format", "ladder"}, {"order", Texts{"s00", "s01", "s02"}}});
  EXPECT_EQ(play_by_strength(*ladder, {9, 1, 8, 5}), (std::vector<Pairing>{{{0, 3}}, {{1, 3}}}));
  EXPECT_EQ(ladder->merits(), (std::vector<Merit>{{4}, {2}, {1}, {3}}));
}

TEST(Cup, BestSeedsHaveTheByesAndGoThroughWhenLevel) {
  const auto cup = make(5, {{"format", "cup"}});
  EXPECT_EQ(play_by_strength(*cup, {1, 1, 1, 1, 1}),
            (std::vector<Pairing>{{{3, 4}}, {{0, 3}}, {{1, 2}}, {{0, 1}}}));
}

TEST(Swiss, PairsLikeWithLikeAndBreaksTiesByBuchholz) {
  const auto swiss = make(8, {{"format", "swiss"}, {"stages", 2}});
  EXPECT_EQ(play_by_strength(*swiss, {8, 7, 6, 5, 4, 3, 2, 1}),
            (std::vector<Pairing>{
                {{0, 4}}, {{1, 5}}, {{2, 6}}, {{3, 7}}, {{0, 2}}, {{1, 3}}, {{4, 6}}, {{5, 7}}}));
  // Entrant 2 met 6 (0 points) and 0 (2); entrant 0 met 4 (1) and 2 (1).
  EXPECT_EQ(swiss->merits()[2], (Merit{1, 2, 0}));
  EXPECT_EQ(swiss->merits()[0], (Merit{2, 2, 10}));
}

TEST(Swiss, FindsTheStrongestOfAThousand) {
  std::vector<int> strengths(1000);
  std::iota(strengths.begin(), strengths.end(), 0);
  Random(1).shuffle(strengths);
  const auto swiss = make(1000, {{"format", "swiss"}});
  EXPECT_EQ(play_by_strength(*swiss, strengths).size(), 5500U);
  const std::vector<Merit> merits = swiss->merits();
  EXPECT_EQ(strengths[std::max_element(merits.begin(), merits.end()) - merits.begin()], 999);
}

TEST(HeadToHead, NamesEachRockPaperScissorsTripleOnce) {
  std::vector<MatchResult> matches;
  for (const auto& [winner, loser] : {std::pair(2, 1), {1, 0}, {0, 2}, {3, 0}, {3, 1}, {3, 2}}) {
    matches.push_back({0, 0, 0, {{winner, loser}}, {{5, 1}, 6, 6, Verdict::kFixed, 0}});
  }
  std::vector<HeadToHead::Triple> triples;
  EXPECT_EQ(HeadToHead(matches).find_triples(10, triples), 1);
  EXPECT_EQ(triples, (std::vector<HeadToHead::Triple>{{0, 2, 1}}));
}

}  // namespace
}  // namespace palestra
