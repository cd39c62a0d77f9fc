// The cost of a bot-cycle with 200 bots and with 20,000 at the same density, and the memory that
// each bot takes. Exits with 1 if the large world costs over twice as much, or a bot over 4 KB.
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/darwinbots/world.hpp"
#include "cpu_time.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kFew = 200, kMany = 20000;
constexpr int kWarmUp = 30, kCycles = 150;
constexpr int kRepeats = 3;

// Roams, chases what it sees and bites it, too weakly to change the population much.
constexpr const char* kRoamer = R"(
cond *.eye5 0 = start *.eye2 *.eye8 sub sgn 70 mult 40 add .aimsx store 8 .up store stop
cond *.eye5 0 > start *.refxpos *.refypos angle .setaim store *.refvelup 20 add .up store stop
cond *.eye5 40 > start -1 .shoot store stop
cond *.hit 1 = *.refeye *.myeye = start 500 .aimdx store stop
)";

// Three animals to a plant; 200 of them fill the league's field.
RoundSpec world_of(int bots, std::uint64_t seed) {
  const double side = std::sqrt(static_cast<double>(bots) / kFew);
  return {"modern",
          {{"field_width", 9237 * side},
           {"field_height", 6928 * side},
           {"shot_energy_proportion", 0.02}},
          {{"cycles", double{kWarmUp + kCycles}}},
          {{"plant",
            {"plant", "cond start 628 rnd 314 sub .aimdx store stop"},
            {{"plant", true}, {"count", bots * 0.25}}},
           {"roamer", {"roamer", kRoamer}, {{"count", bots * 0.75}}}},
          {},
          seed};
}

// In nanoseconds, over enough worlds to make kMany bots.
double cost_of_a_bot_cycle(int bots) {
  double seconds = 0, bot_cycles = 0;
  for (int seed = 0; seed < kMany / bots; ++seed) {
    const RoundSetup setup = set_up(world_type(), world_of(bots, seed));
    Referee referee(world_type(), setup);
    while (referee.cycle() < kWarmUp) referee.step();
    bot_cycles -= static_cast<double>(referee.world().agent_cycles());
    seconds -= cpu_seconds();
    while (referee.cycle() < kWarmUp + kCycles - 1) referee.step();
    seconds += cpu_seconds();
    bot_cycles += static_cast<double>(referee.world().agent_cycles());
  }
  return 1e9 * seconds / bot_cycles;
}

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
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

int main() {
  try {
    return palestra::darwinbots::measure();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
