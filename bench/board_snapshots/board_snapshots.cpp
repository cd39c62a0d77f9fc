// The size of a snapshot of the largest boards, and the CPU time to save and to restore one, in
// seconds and as so many of the round's own cycles.

#include <cstdio>
#include <ctime>
#include <string>

#include "core/round/round_spec.hpp"
#include "core/worlds/grid/board.hpp"
#include "core/worlds/grid/sample_rounds.hpp"
#include "core/worlds/grid/world_type.hpp"
#include "core/worlds/life/cells.hpp"
#include "core/worlds/life/world_type.hpp"

namespace {

using namespace palestra;

constexpr int kCycles = 5;

double seconds_of(const auto& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void measure(const char* name, const WorldType& type, const RoundSpec& spec) {
  const RoundSetup setup = set_up(type, spec);
  std::unique_ptr<World> world = type.create(setup);
  double cycle = 0;
  for (int i = 0; i < kCycles; ++i) cycle += seconds_of([&] { world->begin_cycle(); }) / kCycles;
  std::string bytes;
  Encoder encoder(bytes);
  const double save = seconds_of([&] { world->save(encoder); });
  world.reset();
  Decoder decoder(bytes);
  const double restore = seconds_of([&] { world = type.restore(setup, setup.world, decoder); });
  std::printf("%-18s %6.1f MB, saved in %.2f s (%.1f cycles), restored in %.2f s (%.1f cycles)\n",
              name, static_cast<double>(bytes.size()) / 1e6, save, save / cycle, restore,
              restore / cycle);
}

RoundSpec soups(int colours) {
  constexpr std::int64_t kSide = life::kLongestSide;
  RoundSpec spec{.world = {{"width", kSide}, {"height", kSide}}};
  for (int i = 0; i < colours; ++i) spec.species.push_back({std::to_string(i)});
  return spec;
}

}  // namespace

int main() {
  measure("grid", grid::world_type(), grid::bench_spec(grid::kLongestSide, kCycles));
  measure("Life, 2 colours", life::world_type(), soups(2));
  measure("Life, 20 colours", life::world_type(), soups(life::kMostColours));
}
