// The cost of a bot-cycle with 200 bots and with 20,000 at the same density, and the memory that
// each bot takes. Exits with 1 if the large world costs over twice as much, or a bot over 4 KB.
#include <algorithm>

#include "workload.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kFew = 200, kMany = 20000;
constexpr int kCycles = 150, kRepeats = 3;

// In nanoseconds, over enough worlds to make kMany bots.
double cost_of_a_bot_cycle(int bots) {
  Timing timing;
  for (int seed = 0; seed < kMany / bots; ++seed) timing.play(world_of(bots, seed), kCycles);
  return timing.nanoseconds_a_bot_cycle();
}

int measure() {
  double few = cost_of_a_bot_cycle(kFew);
  const double bytes_before = peak_bytes();
  double many = cost_of_a_bot_cycle(kMany);
  const double bytes = (peak_bytes() - bytes_before) / (kMany - kFew);
  for (int repeat = 1; repeat < kRepeats; ++repeat) {
    few = std::min(few, cost_of_a_bot_cycle(kFew));
    many = std::min(many, cost_of_a_bot_cycle(kMany));
  }
  std::printf(
      "%6d bots: %4.0f ns a bot-cycle\n%6d bots: %4.0f ns a bot-cycle, %.2f times as much\n", kFew,
      few, kMany, many, many / few);
  std::printf("peak memory: %.0f bytes a bot\n", bytes);
  return many <= 2 * few && bytes < 4000 ? 0 : 1;
}

}  // namespace
}  // namespace palestra::darwinbots

int main() { return palestra::darwinbots::status_of(palestra::darwinbots::measure); }
