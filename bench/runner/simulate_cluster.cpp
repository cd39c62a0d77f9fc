// Drives the real scheduler on simulated ranks, with rounds drawn from a real round robin:
//   simulate_cluster LEAGUE.h5
// Each simulated entrant is a copy of a real one, and each of its rounds takes the winner and the
// CPU time of a stored round of that pairing. A bred candidate is a copy of any real entrant.
#include <algorithm>
#include <cstdio>
#include <map>
#include <numeric>
#include <set>

#include "core/tournament/scheduling/scheduler.hpp"
#include "store/results_file.hpp"
#include "support/breeding_world.hpp"

namespace palestra {
namespace {

constexpr double kMessageSeconds = 0.002;  // from a round's end to the start of the rank's next
constexpr int kLeagueEntrants = 101;       // 5,050 matches
constexpr int kSeeds = 5;
constexpr int kSearchRoundsAChild = 64;

struct Measured {
  int winner;  // 0 or 1 of the pairing, or kNobody
  double seconds;
};

struct Measurements {
  explicit Measurements(const std::string& path) {
    ResultsFile file(path);
    const Summary summary = file.summary();
    std::map<int, int> numbers;
    std::int64_t row = 0;
    for (const MatchResult& match : summary.results.matches) {
      const auto number = [&](int side) {
        return numbers.emplace(match.pairing.species.at(side), numbers.size()).first->second;
      };
      const int a = number(0), b = number(1);
      // Only the order in which the sides won is lost.
      std::vector<std::int64_t> wins = match.score.wins;
      for (std::int64_t round = 0; round < match.score.rounds; ++round) {
        const PlayedRound played = file.fetch(row++);
        const int side = played.result.winner == kNobody ? kNobody : wins[0]-- > 0 ? 0 : 1;
        rounds[{a, b}].push_back({side, played.seconds});
        rounds[{b, a}].push_back({side == kNobody ? kNobody : 1 - side, played.seconds});
        all_seconds.push_back(played.seconds);
      }
    }
    species = static_cast<int>(numbers.size());
    std::sort(all_seconds.begin(), all_seconds.end());
  }

  // Two copies of one species toss a coin, and borrow the length of a round against the next.
  Measured draw(int a, int b, std::uint64_t lot) const {
    const bool copies = a % species == b % species;
    const std::vector<Measured>& pairing = rounds.at({a % species, (b + copies) % species});
    Measured round = pairing[lot % pairing.size()];
    if (copies) round.winner = static_cast<int>(mix(lot) & 1);
    return round;
  }

  int species = 0;
  std::map<std::pair<int, int>, std::vector<Measured>> rounds;
  std::vector<double> all_seconds;
};

struct Timing {
  double work = 0;     // of the rounds that counted
  double allowed = 0;  // the longest of them, or an even share of the work if that is more
  double elapsed = 0;

  void operator+=(const Timing& other) {
    work += other.work;
    allowed += other.allowed;
    elapsed += other.elapsed;
  }
};

// `real` gives the real species of each entrant.
Timing simulate(const Plan& plan, const std::vector<int>& real, const Measurements& measured,
                int ranks) {
  std::map<std::uint64_t, Measured> started;
  std::map<std::uint64_t, Outcome> finished;
  std::map<std::uint64_t, double> ends;
  std::set<std::pair<double, std::uint64_t>> running;
  const RoundLookup known = [&](std::uint64_t key) -> std::optional<Outcome> {
    const auto found = finished.find(key);
    return found == finished.end() ? std::nullopt : std::optional(found->second);
  };
  Scheduler scheduler(plan, known, ranks);
  Timing timing;
  while (!scheduler.done()) {
    for (const std::uint64_t key : scheduler.take_cancelled()) running.erase({ends[key], key});
    while (std::ssize(running) < ranks) {
      const auto next = scheduler.next(timing.elapsed);
      if (!next) break;
      const std::uint64_t key = next->ticket.key;
      const std::vector<int>& sides = next->ticket.contestants;
      const auto copy_of = [&](int side) { return side < std::ssize(real) ? real[side] : side; };
      started[key] = measured.draw(copy_of(sides[0]), copy_of(sides[1]), next->ticket.seed);
      ends[key] = timing.elapsed + kMessageSeconds + started[key].seconds;
      running.emplace(ends[key], key);
    }
    const auto [end, key] = running.extract(running.begin()).value();
    timing.elapsed = end;
    finished[key] = {0, 1, static_cast<std::int16_t>(started[key].winner), Ending::kExtinction};
    scheduler.finish(key, finished[key], started[key].seconds);
  }
  tally(plan, [&](std::uint64_t key) {
    timing.work += started[key].seconds;
    timing.allowed = std::max(timing.allowed, started[key].seconds);
    return known(key);
  });
  timing.allowed = std::max(timing.allowed, timing.work / ranks);
  return timing;
}

void print_row(const char* job, int ranks, const Timing& timing, int runs) {
  std::printf("| %s | %d | %.2f | %.1f%% | %.1f%% | %.0f%% |\n", job, ranks, timing.elapsed / runs,
              100 * timing.work / ranks / timing.elapsed,
              100 * timing.work / ranks / timing.allowed, 100 * timing.allowed / timing.elapsed);
}

void simulate_leagues(const Measurements& measured, const char* name, const Settings& contest) {
  std::vector<int> real(kLeagueEntrants);
  for (int entrant = 0; entrant < kLeagueEntrants; ++entrant) real[entrant] = entrant;
  for (const int ranks : {64, 256, 1024}) {
    Timing total;
    for (int seed = 1; seed <= kSeeds; ++seed) {
      total += simulate(scripted::plan(std::vector<double>(kLeagueEntrants, 1),
                                       {{"format", "round-robin"}}, contest, {}, seed),
                        real, measured, ranks);
    }
    print_row(name, ranks, total, kSeeds);
  }
}

void simulate_contests(const Measurements& measured) {
  for (const int ranks : {64, 256, 1024}) {
    Timing total;
    int seed = 0;
    for (const auto& [pairing, rounds] : measured.rounds) {
      total += simulate(scripted::plan({1, 1}, {}, {}, {}, ++seed), {pairing.first, pairing.second},
                        measured, ranks);
    }
    print_row("one contest, margin rule", ranks, total, seed);
  }
}

// The first is the default for 500 entrants.
void simulate_ratings(const Measurements& measured) {
  std::vector<int> real(500);
  std::iota(real.begin(), real.end(), 0);
  for (const auto& [rounds, batch] :
       {std::pair(3586, 62), {3586, 512}, {20000, 1024}, {50000, 2048}}) {
    Timing total;
    const Settings settings = {{"format", "rating"}, {"rounds", rounds}, {"batch", batch}};
    for (int seed = 1; seed <= kSeeds; ++seed) {
      total += simulate(scripted::plan(std::vector<double>(real.size(), 1), settings, {}, {}, seed),
                        real, measured, 256);
    }
    const std::string name =
        "rating, " + std::to_string(rounds) + " rounds in batches of " + std::to_string(batch);
    print_row(name.c_str(), 256, total, kSeeds);
  }
}

// About ten generations against a field of six, then the pruning and the proof.
void simulate_searches(const Measurements& measured) {
  const scripted::BreedingWorld world(0.1);
  const std::vector<int> real = {0, 1, 2, 3, 4, 5, 6};
  for (const int children : {32, 256, 1024, 4096, 8192}) {
    Timing total;
    const Settings settings = {{"children", children}, {"rounds", kSearchRoundsAChild * children}};
    for (int seed = 1; seed <= kSeeds; ++seed) {
      total += simulate(world.plan(std::vector<double>(real.size(), 1), settings, seed), real,
                        measured, 256);
    }
    print_row(("evolve, " + std::to_string(children) + " children").c_str(), 256, total, kSeeds);
  }
}

}  // namespace
}  // namespace palestra

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("give the results of a round robin");
  const palestra::Measurements measured(argv[1]);
  const std::vector<double>& seconds = measured.all_seconds;
  std::printf("%zu rounds of %d species: %.4f s at least, %.3f s in the median, %.2f s at most\n\n",
              seconds.size(), measured.species, seconds.front(), seconds[seconds.size() / 2],
              seconds.back());
  std::puts("| Job | Ranks | Seconds | Efficiency | Longest round allows | Share of that |");
  std::puts("|---|---|---|---|---|---|");
  palestra::simulate_contests(measured);
  palestra::simulate_leagues(measured, "5,050 matches, first to 3", {{"win_cap", 3}});
  palestra::simulate_leagues(measured, "5,050 matches, margin rule", {});
  palestra::simulate_ratings(measured);
  palestra::simulate_searches(measured);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
