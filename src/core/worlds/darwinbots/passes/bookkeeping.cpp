#include <algorithm>
#include <utility>

#include "core/worlds/darwinbots/passes/passes.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kSamplePeriod = 10;
constexpr int kPatience = 10;  // cycles of an unchanged population before it is pushed anyway
constexpr double kSteeringGain = 1e-7;
constexpr float kLargestMultiplier = 1e9;

void steer_costs(State& state, int population) {
  const Rules& rules = state.rules;
  Steering& steering = state.steering;
  const int oldest = steering.populations.front();
  steering.stall = population == oldest ? std::max(steering.stall - 1, -kPatience) : kPatience;

  const double high = rules.dynamic_target * (1 + rules.dynamic_upper_percent / 100);
  const double low = rules.dynamic_target * (1 - rules.dynamic_lower_percent / 100);
  const bool stalled = steering.stall <= 0;
  const bool too_many = population > high && (population > oldest || stalled);
  const bool too_few = population < low && (population < oldest || stalled);
  if (!too_many && !too_few) return;
  const double step =
      kSteeringGain * (population - (too_many ? high : low)) * rules.dynamic_sensitivity;
  state.cost_multiplier =
      limit(static_cast<float>(state.cost_multiplier + step),
            rules.allow_negative_costs ? -kLargestMultiplier : 0, kLargestMultiplier);
  steering.stall = kPatience;
}

// Goes by the census of two cycles ago.
void adjust_costs(State& state) {
  const Census& census = state.previous_census;
  const Rules& rules = state.rules;
  Steering& steering = state.steering;
  const int population =
      census.animals + (rules.dynamic_count_plants ? census.plants + census.new_plants : 0);
  if (state.cycle % kSamplePeriod == 0) {
    std::shift_left(steering.populations.begin(), steering.populations.end(), 1);
    steering.populations.back() = population;
  }
  if (rules.dynamic_costs) steer_costs(state, population);

  if (population < rules.zero_cost_below && state.cost_multiplier != 0) {
    steering.saved_multiplier = std::exchange(state.cost_multiplier, 0);
  } else if (population > rules.restore_cost_above && steering.saved_multiplier) {
    state.cost_multiplier = *steering.saved_multiplier;
    steering.saved_multiplier.reset();
  }
}

}  // namespace

void keep_books(State& state) {
  ++state.cycle;
  state.bot_cycles += state.bots.count();
  if (state.audit != nullptr) state.audit->count_lives();
  state.mutation.begin_cycle(state.cycle);
  state.last_energy_total = std::exchange(state.energy_total, 0);
  adjust_costs(state);
  state.previous_census = state.census;
}

}  // namespace palestra::darwinbots
