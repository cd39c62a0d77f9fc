// The size of a snapshot and the CPU time to write and to read one, beside the time of a cycle.
#include "workload.hpp"

namespace palestra::darwinbots {
namespace {

void measure_world(int bots) {
  const int repeats = bots < 1000 ? 200 : 3;
  const auto milliseconds = [&](auto work) {
    const double start = cpu_seconds();
    for (int repeat = 0; repeat < repeats; ++repeat) work();
    return 1e3 * (cpu_seconds() - start) / repeats;
  };
  // With longer DNA, the largest world would be culled for holding over 4 million tokens.
  RoundSpec spec = world_of(bots, 1);
  spec.species[1].source.text =
      "start 8 .up store *.eye5 40 sub .aimdx store *.refeye *.eye5 0 > -1 .shoot store";
  const RoundSetup setup = set_up(world_type(), spec);
  Referee referee(world_type(), setup);
  while (referee.cycle() < 20) referee.step();
  const double cycle = milliseconds([&] { referee.step(); });
  std::string bytes;
  const double save = milliseconds([&] {
    bytes = std::string();
    Encoder encoder(bytes);
    referee.world().save(encoder);
  });
  const double restore = milliseconds([&] {
    Decoder decoder(bytes);
    world_type().restore(setup, setup.world, decoder);
  });
  std::printf("%7d %9.2f %9.2f %11.2f %9.2f %17.1f\n",
              static_cast<int>(referee.world().population(0) + referee.world().population(1)),
              1e-6 * static_cast<double>(bytes.size()), save, restore, cycle, save / cycle);
}

int measure() {
  std::printf("%7s %9s %9s %11s %9s %17s\n", "bots", "MB", "save ms", "restore ms", "cycle ms",
              "cycles to a save");
  for (const int bots : {200, 20'000, 200'000}) measure_world(bots);
  return 0;
}

}  // namespace
}  // namespace palestra::darwinbots

int main() { return palestra::darwinbots::status_of(palestra::darwinbots::measure); }
