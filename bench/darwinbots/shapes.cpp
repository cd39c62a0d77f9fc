// The cost of a bot-cycle among 0, 20 and 1,000 drifting shapes, which cover about a twentieth of a
// field that holds 2,000 bots.
#include "workload.hpp"

namespace palestra::darwinbots {
namespace {

double cost_among(double shapes, bool visible, bool plain) {
  RoundSpec spec = world_of(2000, 1);
  spec.world.set("random_shapes", shapes);
  spec.world.set("random_shape_size", std::sqrt(0.2 / (shapes + 1)));
  spec.world.set("shape_drift_horizontal", true);
  spec.world.set("shape_drift_rate", 20.0);
  spec.world.set("shapes_visible", visible);
  Timing timing;
  timing.play(spec, plain ? 5 : 200, plain);
  return timing.nanoseconds_a_bot_cycle();
}

int measure() {
  std::printf("nanoseconds a bot-cycle\n%6s %8s %8s %15s\n", "shapes", "unseen", "visible",
              "visible, plain");
  for (const int shapes : {0, 20, 1000}) {
    std::printf("%6d %8.0f %8.0f %15.0f\n", shapes, cost_among(shapes, false, false),
                cost_among(shapes, true, false), cost_among(shapes, true, true));
  }
  return 0;
}

}  // namespace
}  // namespace palestra::darwinbots

int main() { return palestra::darwinbots::status_of(palestra::darwinbots::measure); }
