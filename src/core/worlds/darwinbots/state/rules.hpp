#pragma once

#include "core/worlds/darwinbots/dna/run/runner.hpp"
#include "core/worlds/darwinbots/space/geometry.hpp"

namespace palestra::darwinbots {

// The world's settings as a round reads them, under the names of world_settings(). The DNA
// language's mutation settings are in dna::MutationRules.
struct Rules {
  enum AgeCost { kFlat, kLog, kLinear };
  enum ThresholdMode { kSuspend, kThresholdsOnly, kAdvance };
  enum Maze { kNoMaze, kUprightWalls, kLevelWalls, kSpiral, kCheckerboard, kPolarIce, kCompactor };

  struct Costs {
    dna::Prices tokens;
    float move, turn, tie, shot, dna_upkeep, dna_copy;
    float venom, poison, slime, shell, chloroplast, body_upkeep, age;
  };

  Vec field;
  bool wrap_horizontal, wrap_vertical;
  float max_velocity, movement_efficiency, brownian_motion;
  float z_gravity, static_friction, kinetic_friction, y_gravity;
  double density, viscosity;
  float elasticity;
  bool zero_momentum, fixed_radii, planet_eaters;
  float planet_eaters_g;
  int tide_period, tide_offset;

  int maze, shape_drift_rate;
  bool shapes_visible, shapes_block_sight, shapes_absorb_shots;
  bool shape_drift_horizontal, shape_drift_vertical;

  float sun_energy, feeding_to_body;
  bool moving_sun;
  float start_chloroplasts;
  int max_plant_units, min_plant_units, repop_amount, repop_cooldown;
  bool day_night, sun_up_enabled, sun_down_enabled, pond_mode;
  int day_length, sun_threshold_mode;
  double sun_up_threshold, sun_down_threshold;
  float pond_light, pond_gradient;

  bool corpses;
  float decay_amount;
  int decay_delay, decay_type;
  float waste_threshold, max_body;

  bool shot_energy_proportional, energy_shots_persist, waste_shots_persist;
  float shot_energy_proportion, shot_energy_fixed;

  bool disable_ties, disable_asexual, disable_fixing, kill_greedy_parents;
  int fudge_level;

  float cost_multiplier;
  Costs cost;
  int age_cost_start, age_cost_mode;
  float age_cost_slope;

  bool dynamic_costs, dynamic_count_plants, allow_negative_costs;
  int dynamic_target, zero_cost_below, restore_cost_above;
  double dynamic_sensitivity, dynamic_upper_percent, dynamic_lower_percent;

  bool epigenetic_reset, auto_speciation;
  double epigenetic_reset_exponent, epigenetic_reset_limit, speciation_percent;

  // These follow from the rest.
  Vec coordinate_scale;  // field units to a unit of .xpos and .ypos
  float collision_push;  // the share of an overlap that a collision undoes
  float shot_search;     // a shot tests no bot this far from its previous position
};

}  // namespace palestra::darwinbots
