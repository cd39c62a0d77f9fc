// Life's speed beside that of bgolly on the same soup, in CPU time on one thread.
// Fails if the two disagree on the final population, or if Life is not 25 times as fast.
#include <hwy/targets.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <numeric>

#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/life/golly.hpp"
#include "core/worlds/life/plain_board.hpp"
#include "core/worlds/life/seeding.hpp"
#include "core/worlds/life/sliced_board.hpp"
#include "core/worlds/life/world_type.hpp"

namespace palestra::life {
namespace {

constexpr int kSide = 1024;
constexpr int kGenerations = 1000;
constexpr double kGoal = 25;

// Of this process and of those that it has waited for.
double cpu_seconds() {
  double seconds = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      seconds += static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    }
  }
  return seconds;
}

double best_of_three(const std::function<void()>& work) {
  double best = 1e9;
  for (int i = 0; i < 3; ++i) {
    const double start = cpu_seconds();
    work();
    best = std::min(best, cpu_seconds() - start);
  }
  return best;
}

RoundSetup soups(std::int64_t side, int colours, std::int64_t generations) {
  RoundSpec spec;
  spec.world = {{"width", side}, {"height", side}};
  spec.contest = {{"cycles", generations}};
  for (int i = 0; i < colours; ++i) spec.species.push_back({std::to_string(i), {}, {}});
  return set_up(world_type(), spec);
}

struct Timing {
  double speed = 0;  // cell updates a second
  std::int64_t population = 0;
};

// A bare board, which cannot fast-forward, with a census after every generation.
template <class Kind = SlicedBoard>
Timing time_board(int side, int colours, Rule rule, int generations) {
  const Cells cells = seed_cells(soups(side, colours, generations));
  Census census{};
  const double seconds = best_of_three([&] {
    Kind board(cells, Laws{rule, false, colours});
    for (int i = 0; i < generations; ++i) {
      board.step();
      census = board.census();
    }
  });
  return {static_cast<double>(cells.size.area()) * generations / seconds,
          std::accumulate(census.begin(), census.end(), std::int64_t{0})};
}

// Less the time that it takes to start and read the file.
Timing time_golly(const std::string& grid) {
  const GollyFile file(seed_cells(soups(kSide, 2, kGenerations)), "B3/S23" + grid);
  const std::string all = std::to_string(kGenerations);
  std::string output;
  const double loading = best_of_three([&] { file.run("-m 0"); });
  const double seconds = best_of_three([&] { output = file.run("-m " + all + " -i " + all); });
  return {1.0 * kSide * kSide * kGenerations / (seconds - loading), last_population(output)};
}

int run_benchmark() {
  if (!has_bgolly()) {
    std::puts("bgolly is not installed; it is in the package golly");
    return 1;
  }
  const Timing golly = time_golly(golly_grid({kSide, kSide}, false));
  const auto report = [&](const char* what, double speed) {
    std::printf("%-46s %7.2f %8.1f\n", what, speed / 1e9, speed / golly.speed);
  };
  std::printf("%-46s %7s %8s\n", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()),
              "1e9/s", "x bgolly");
  report("bgolly -a QuickLife", golly.speed);
  report("bgolly -a QuickLife, with no edges", time_golly("").speed);

  const Timing duel = time_board(kSide, 2, {}, kGenerations);
  report("2 colours", duel.speed);
  const RoundSetup setup = soups(kSide, 2, kGenerations);
  report(
      "2 colours, a whole round under the referee",
      1.0 * kSide * kSide * kGenerations / best_of_three([&] { play_round(world_type(), setup); }));
  report("2 colours, 128 x 128", time_board(128, 2, {}, 20000).speed);
  report("2 colours, 10240 x 10240", time_board(10 * kSide, 2, {}, 100).speed);
  report("2 colours, B36/S23", time_board(kSide, 2, {0b1001000, 0b1100}, kGenerations).speed);
  report("20 colours", time_board(kSide, kMostColours, {}, kGenerations).speed);
  report("2 colours, plain twin", time_board<PlainBoard>(kSide, 2, {}, 5).speed);

  const bool agree = duel.population == golly.population, fast = duel.speed >= kGoal * golly.speed;
  if (!agree) std::puts("FAILED: the final population is not bgolly's");
  if (!fast) std::printf("FAILED: under %.0f times bgolly's speed\n", kGoal);
  return agree && fast ? 0 : 1;
}

}  // namespace
}  // namespace palestra::life

int main() { return palestra::life::run_benchmark(); }
