// Animal decisions per CPU second on one thread. One round on a board of 1000 x 1000 is played
// beside a hundred on 100 x 100, which together have as many animals, of the same ages. They take
// turns, so that a busy machine slows both alike. All the work of a cycle counts, the plants' too.

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/grid/sample_rounds.hpp"
#include "core/worlds/grid/world_type.hpp"

namespace {

using namespace palestra;

constexpr int kCycles = 100;

struct Meter {
  double seconds = 0, decisions = 0;
  double best_rate = 0;  // of one call of run(): what an undisturbed core would do

  void run(Referee& referee, int cycles) {
    const std::int64_t before = referee.world().agent_cycles();
    const std::clock_t start = std::clock();
    for (int i = 0; i < cycles; ++i) referee.step();
    const double spent = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const auto made = static_cast<double>(referee.world().agent_cycles() - before);
    seconds += spent;
    decisions += made;
    best_rate = std::max(best_rate, made / spent);
  }

  double nanoseconds() const { return 1e9 * seconds / decisions; }

  void report(const char* name, const Meter& reference) const {
    std::printf("%-18s %10.0f %11.2f %12.0f %11.2f\n", name, decisions, 1e3 / nanoseconds(),
                nanoseconds(), nanoseconds() / reference.nanoseconds());
  }
};

void play(Meter& meter, RoundSetup setup, int seed, bool plain) {
  setup.seed = seed;
  setup.plain = plain;
  Referee referee(grid::world_type(), setup);
  meter.run(referee, kCycles);
}

}  // namespace

int main() {
  const RoundSetup small_setup = set_up(grid::world_type(), grid::bench_spec(100, kCycles + 1));
  const RoundSetup large_setup = set_up(grid::world_type(), grid::bench_spec(1000, kCycles + 1));
  Referee large_round(grid::world_type(), large_setup);
  Meter small, large, plain;
  for (int turn = 0; turn < kCycles; ++turn) {
    play(small, small_setup, turn, false);
    large.run(large_round, 1);
    if (turn % 20 == 0) play(plain, small_setup, turn, true);
  }
  std::puts("board               decisions  millions/s  ns/decision  cost ratio");
  small.report("100 x 100", small);
  large.report("1000 x 1000", small);
  plain.report("100 x 100, plain", small);
  std::printf("fastest round on 100 x 100: %.2f million a second\n", small.best_rate / 1e6);
}
