#pragma once

#include <sys/resource.h>

#include <cmath>
#include <cstdio>

#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/darwinbots/world.hpp"
#include "cpu_time.hpp"

// A steady world of any size, and ways to measure it.
namespace palestra::darwinbots {

// Roams, chases what it sees and bites it, too weakly to change the population much.
inline constexpr const char* kRoamer = R"(
cond *.eye5 0 = start *.eye2 *.eye8 sub sgn 70 mult 40 add .aimsx store 8 .up store stop
cond *.eye5 0 > start *.refxpos *.refypos angle .setaim store *.refvelup 20 add .up store stop
cond *.eye5 40 > start -1 .shoot store stop
cond *.hit 1 = *.refeye *.myeye = start 500 .aimdx store stop
)";

// Three animals to a plant; 200 of them fill the league's field.
inline RoundSpec world_of(int bots, std::uint64_t seed) {
  const double side = std::sqrt(static_cast<double>(bots) / 200);
  return {"modern",
          {{"field_width", 9237 * side},
           {"field_height", 6928 * side},
           {"shot_energy_proportion", 0.02}},
          {{"cycles", 1e6}},
          {{"plant",
            {"plant", "cond start 628 rnd 314 sub .aimdx store stop"},
            {{"plant", true}, {"count", bots * 0.25}}},
           {"roamer", {"roamer", kRoamer}, {{"count", bots * 0.75}}}},
          {},
          seed};
}

// Plays 30 cycles to warm up and then `cycles` more, and adds the latter to the totals.
struct Timing {
  double seconds = 0, bot_cycles = 0;

  void play(const RoundSpec& spec, int cycles, bool plain = false) {
    constexpr int kWarmUp = 30;
    RoundSetup setup = set_up(world_type(), spec);
    setup.plain = plain;
    Referee referee(world_type(), setup);
    while (referee.cycle() < kWarmUp) referee.step();
    bot_cycles -= static_cast<double>(referee.world().agent_cycles());
    seconds -= cpu_seconds();
    while (referee.cycle() < kWarmUp + cycles) referee.step();
    seconds += cpu_seconds();
    bot_cycles += static_cast<double>(referee.world().agent_cycles());
  }
  double nanoseconds_a_bot_cycle() const { return 1e9 * seconds / bot_cycles; }
};

inline double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

// The exit status of a benchmark.
inline int status_of(int (*measure)()) {
  try {
    return measure();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}

}  // namespace palestra::darwinbots
