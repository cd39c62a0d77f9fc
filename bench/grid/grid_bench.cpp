// Animal decisions per CPU second on one thread, on boards of two sizes and with the plain twins.
// Usage: grid_bench [REPEATS]

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "core/referee.hpp"
#include "core/sketch.hpp"
#include "core/worlds/grid/grid.hpp"
#include "core/worlds/grid/samples.hpp"

namespace {

using namespace palestra;

// The founders' boom is over by then, so that boards of all sizes are equally crowded.
constexpr int kSettlingCycles = 200;

// A settled world, timed a stretch at a time. All the work of a cycle counts, the plants' too.
class Workload {
 public:
  Workload(int side, int stretch, bool plain)
      : side_(side),
        stretch_(stretch),
        setup_(setup_for(side, plain)),
        referee_(grid::world_type(), setup_) {
    while (referee_.cycle() < kSettlingCycles) referee_.step();
  }

  void time_a_stretch() {
    const std::int64_t before = referee_.world().agent_cycles();
    const std::clock_t start = std::clock();
    for (int i = 0; i < stretch_; ++i) referee_.step();
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const auto decisions = static_cast<double>(referee_.world().agent_cycles() - before);
    animals_ = decisions / stretch_;
    costs_.push_back(1e9 * seconds / decisions);
  }

  double median_cost() {
    std::sort(costs_.begin(), costs_.end());
    return costs_[costs_.size() / 2];
  }

  void report(double reference) {
    const double cost = median_cost();
    std::printf("%4d x %-4d %-5s %9.0f %11.2f %13.0f %10.2f\n", side_, side_,
                setup_.plain ? "plain" : "tuned", animals_, 1e3 / cost, cost, cost / reference);
  }

 private:
  static RoundSetup setup_for(int side, bool plain) {
    RoundSetup setup = set_up(grid::world_type(), grid::bench_sketch(side, 1000000000));
    setup.plain = plain;
    return setup;
  }

  int side_, stretch_;
  RoundSetup setup_;
  Referee referee_;
  double animals_ = 0;
  std::vector<double> costs_;  // nanoseconds a decision
};

}  // namespace

int main(int argc, char** argv) {
  const long repeats = argc > 1 ? std::max(1L, std::strtol(argv[1], nullptr, 10)) : 9;
  Workload workloads[] = {{100, 500, false}, {1000, 5, false}, {100, 50, true}};
  for (long i = 0; i < repeats; ++i) {
    for (Workload& workload : workloads) workload.time_a_stretch();
  }
  std::puts("board       code    animals  millions/s  ns/decision   cost ratio");
  for (Workload& workload : workloads) workload.report(workloads[0].median_cost());
}
