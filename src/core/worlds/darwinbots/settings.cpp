#include "core/worlds/darwinbots/settings.hpp"

#include <algorithm>
#include <variant>

#include "core/worlds/darwinbots/dna/mutation/mutation.hpp"
#include "core/worlds/darwinbots/limits.hpp"
#include "core/worlds/darwinbots/state/bot.hpp"

namespace palestra::darwinbots {
namespace {

constexpr double kLargeCount = 1e9;
constexpr double kLargestCost = 1e6;

// The table of settings, with the member of Rules that each row fills.
struct Binder {
  using Member = std::variant<bool*, int*, float*, double*>;

  // A row with no member is only listed.
  void add(Setting row, Member member = static_cast<bool*>(nullptr)) {
    row.live = live;
    rows.push_back(std::move(row));
    members.push_back(member);
  }
  void flag(const char* name, bool& member, bool fallback, const char* help) {
    add(Setting::flag(name, fallback, help), &member);
  }
  void whole(const char* name, int& member, int fallback, double low, double high,
             const char* help) {
    add(Setting::integer(name, fallback, low, high, help), &member);
  }
  void real(const char* name, Member member, double fallback, double low, double high,
            const char* help) {
    add(Setting::real(name, fallback, low, high, help), member);
  }
  void cost(const char* name, Member member, const char* help) {
    real(name, member, 0, -kLargestCost, kLargestCost, help);
  }

  SettingTable rows;
  std::vector<Member> members;
  bool live = true;
};

void bind_physics(Binder& b, Rules& r) {
  b.live = false;
  b.real("field_width", &r.field.x, 16000, 100, kLargestField, "width of the field");
  b.real("field_height", &r.field.y, 12000, 100, kLargestField, "height of the field");
  b.live = true;
  b.flag("wrap_horizontal", r.wrap_horizontal, false,
         "the left and right edges are joined, else they are walls");
  b.flag("wrap_vertical", r.wrap_vertical, false,
         "the top and bottom edges are joined, else they are walls");
  b.real("max_velocity", &r.max_velocity, 60, 0, 4000, "a bot's speed limit, per cycle");
  b.real("movement_efficiency", &r.movement_efficiency, 0.66, 0, 100,
         "factor on the thrust that a bot asks for");
  b.real("brownian_motion", &r.brownian_motion, 0.5, 0, 1000,
         "strength of the random push each cycle");
  b.real("z_gravity", &r.z_gravity, 0, 0, 1000, "weight on the floor, which scales friction");
  b.real("static_friction", &r.static_friction, 0, 0, 100, "coefficient of static friction");
  b.real("kinetic_friction", &r.kinetic_friction, 0, 0, 100, "coefficient of kinetic friction");
  b.real("y_gravity", &r.y_gravity, 0, -1000, 1000, "pull down the screen");
  b.real("density", &r.density, 0, 0, 1000, "of the fluid, for drag and added mass; water is 1e-7");
  b.real("viscosity", &r.viscosity, 0, 0, 1000, "of the fluid; 2.5e-5 is thin and 0.01 thick");
  b.real("elasticity", &r.elasticity, 0, -1, 1, "restitution in collisions between bots");
  b.flag("zero_momentum", r.zero_momentum, false, "velocity is dropped after each move");
  b.flag("fixed_radii", r.fixed_radii, false, "every bot has radius 60");
  b.flag("planet_eaters", r.planet_eaters, false, "bots attract one another");
  b.real("planet_eaters_g", &r.planet_eaters_g, 0, 0, 1e12, "the constant of that attraction");
  b.whole("tide_period", r.tide_period, 0, 0, kLargeCount,
          "cycles to a tide, which overrides `y_gravity` and `brownian_motion`; 0 is off");
  b.whole("tide_offset", r.tide_offset, 0, 0, kLargeCount, "phase of the tide, in cycles");
}

// The rows with no member are read by starting_shapes.
void bind_shapes(Binder& b, Rules& r) {
  b.live = false;
  b.add(Setting::points("shapes", -kFastestShape, kFastestShape,
                        "solid rectangles: each [left, top, width, height] as fractions of the "
                        "field, and perhaps then a velocity in x and y"));
  b.add(Setting::choice("maze", "none",
                        {"none", "upright_walls", "level_walls", "spiral", "checkerboard",
                         "polar_ice", "compactor"},
                        "adds the shapes of one of DarwinBots' mazes"),
        &r.maze);
  b.add(Setting::real("maze_corridor", 500, 300, 5000, "width of the maze's corridors"));
  b.add(Setting::real("maze_wall", 50, 1, 500, "thickness of the maze's walls"));
  b.add(Setting::integer("random_shapes", 0, 0, kMostShapes,
                         "adds this many shapes of random place and size"));
  b.add(Setting::real("random_shape_size", 0.2, 0.001, 1,
                      "their largest width and height, as fractions of the field"));
  b.add(Setting::integer(
      "maze_seed", 1, 0, kLargeCount,
      "chooses the random shapes and the gaps in walls, which are the same in every round"));
  b.live = true;
  b.flag("shapes_visible", r.shapes_visible, false, "eyes report shapes");
  b.flag("shapes_block_sight", r.shapes_block_sight, true,
         "a shape hides the bots behind it, visible or not");
  b.flag("shapes_absorb_shots", r.shapes_absorb_shots, false,
         "a shot that enters a shape is removed, else it bounces");
  b.flag("shape_drift_horizontal", r.shape_drift_horizontal, false,
         "shapes' velocities take a random walk in x");
  b.flag("shape_drift_vertical", r.shape_drift_vertical, false,
         "shapes' velocities take a random walk in y");
  b.whole("shape_drift_rate", r.shape_drift_rate, 0, 0, 1000,
          "the largest step of that walk, in hundredths; a compactor's jaws move by a tenth of it");
}

void bind_light(Binder& b, Rules& r) {
  b.real("sun_energy", &r.sun_energy, 100, 0, 32000, "light that feeds chloroplasts each cycle");
  b.real("feeding_to_body", &r.feeding_to_body, 0.75, 0, 1,
         "share of chloroplasts' income that becomes body");
  b.flag("moving_sun", r.moving_sun, false,
         "the lit band drifts and changes width, else the whole field is lit");
  b.real("start_chloroplasts", &r.start_chloroplasts, 16000, 0, 32000,
         "chloroplasts of a seeded or repopulated plant");
  b.whole("max_plant_units", r.max_plant_units, 100, 0, kLargeCount,
          "units of 16000 chloroplasts above which plants neither breed nor add chloroplasts");
  b.whole("min_plant_units", r.min_plant_units, 50, 0, kLargeCount,
          "units below which plants are repopulated");
  b.whole("repop_amount", r.repop_amount, 10, 0, kMostBots, "plants added at a repopulation");
  b.whole("repop_cooldown", r.repop_cooldown, 10, 0, kLargeCount,
          "cycles spent below the minimum for each repopulation");
  b.flag("day_night", r.day_night, false, "day and night alternate");
  b.whole("day_length", r.day_length, 0, 0, kLargeCount,
          "a day or a night lasts this many cycles and one");
  b.flag("sun_up_enabled", r.sun_up_enabled, false,
         "force day while the world's energy is below `sun_up_threshold`");
  b.real("sun_up_threshold", &r.sun_up_threshold, 500000, 0, 1e12,
         "total energy below which day is forced");
  b.flag("sun_down_enabled", r.sun_down_enabled, false,
         "force night while the world's energy is above `sun_down_threshold`");
  b.real("sun_down_threshold", &r.sun_down_threshold, 1000000, 0, 1e12,
         "total energy above which night is forced");
  b.whole("sun_threshold_mode", r.sun_threshold_mode, 0, 0, 2,
          "0 pauses the day's clock while forced, 1 goes by the thresholds alone, 2 restarts the "
          "clock");
  b.flag("pond_mode", r.pond_mode, false, "light fades with depth, in place of `sun_energy`");
  b.real("pond_light", &r.pond_light, 0, 0, 32000, "light at the top of the pond");
  b.real("pond_gradient", &r.pond_gradient, 1.02, 0, 21, "exponent of the fading");
}

void bind_life(Binder& b, Rules& r) {
  b.flag("corpses", r.corpses, false, "a bot that runs out of energy leaves a corpse");
  b.real("decay_amount", &r.decay_amount, 0, 0, 32000,
         "a step of decay takes a tenth of this from a corpse's body");
  b.whole("decay_delay", r.decay_delay, 0, 0, kLargeCount, "cycles between steps of decay");
  b.whole("decay_type", r.decay_type, 0, 0, 3,
          "a step of decay emits: 0 or 1 nothing, 2 a waste shot, 3 an energy shot");
  b.real("waste_threshold", &r.waste_threshold, -1, -1, 1e6,
         "waste and permanent waste above this scramble memory; negative is never, and 0 is 400");
  b.real("max_body", &r.max_body, 32100, 0, 32100,
         "oversized bots above this body are removed; 32100 is off");

  b.flag("shot_energy_proportional", r.shot_energy_proportional, true,
         "feeding shots take in proportion to their power, else a fixed amount");
  b.real("shot_energy_proportion", &r.shot_energy_proportion, 1, 0, 1000,
         "the factor when proportional");
  b.real("shot_energy_fixed", &r.shot_energy_fixed, 200, 0, 32000, "the amount when fixed");
  b.flag("energy_shots_persist", r.energy_shots_persist, false,
         "energy shots neither weaken nor age");
  b.flag("waste_shots_persist", r.waste_shots_persist, false, "waste shots neither weaken nor age");

  b.flag("disable_ties", r.disable_ties, false, "`.tie` does nothing; birth ties still form");
  b.flag("disable_asexual", r.disable_asexual, false, "only plants may use `.repro` and `.mrepro`");
  b.flag("disable_fixing", r.disable_fixing, false, "`.fixpos` is ignored");
  b.flag("kill_greedy_parents", r.kill_greedy_parents, false,
         "asking for a child of under 3% kills the parent");
  b.whole("fudge_level", r.fudge_level, 0, 0, 2,
          "in a contest, blur what is read from other species: 1 the eye count, 2 all counts and "
          "messages");
}

void bind_costs(Binder& b, Rules& r) {
  const auto token = [&](dna::Kind kind) { return &r.cost.tokens[static_cast<int>(kind)]; };
  b.real("cost_multiplier", &r.cost_multiplier, 1, -kLargestCost, kLargestCost,
         "scales every cost");
  b.cost("cost.number", token(dna::Kind::kNumber), "energy for each number pushed");
  b.cost("cost.star_number", token(dna::Kind::kRead), "for each read of memory, as in `*.nrg`");
  b.cost("cost.basic", token(dna::Kind::kBasic), "for each basic operator");
  b.cost("cost.advanced", token(dna::Kind::kAdvanced), "for each advanced operator");
  b.cost("cost.bitwise", token(dna::Kind::kBitwise), "for each bitwise operator");
  b.cost("cost.condition", token(dna::Kind::kComparison), "for each comparison");
  b.cost("cost.logic", token(dna::Kind::kLogic), "for each boolean operator");
  b.cost("cost.store", token(dna::Kind::kStore),
         "for each `store`; the other store operators pay a fraction of it");
  b.cost("cost.flow", token(dna::Kind::kFlow), "for each `cond`, `start`, `else` and `stop`");
  b.cost("cost.move", &r.cost.move, "for each unit of thrust");
  b.cost("cost.turn", &r.cost.turn, "for each radian turned");
  b.cost("cost.tie", &r.cost.tie, "for each attempt at a tie, birth ties included");
  b.cost("cost.shot", &r.cost.shot, "for each shot");
  b.cost("cost.dna_upkeep", &r.cost.dna_upkeep, "for each token of DNA, each cycle");
  b.cost("cost.dna_copy", &r.cost.dna_copy, "for each token copied at a birth or into a virus");
  b.cost("cost.venom", &r.cost.venom, "for each unit of venom made");
  b.cost("cost.poison", &r.cost.poison, "for each unit of poison made");
  b.cost("cost.slime", &r.cost.slime, "for each unit of slime made");
  b.cost("cost.shell", &r.cost.shell, "for each unit of shell made");
  b.cost("cost.chloroplast", &r.cost.chloroplast, "for each chloroplast added");
  b.cost("cost.body_upkeep", &r.cost.body_upkeep, "for each unit of body, each cycle");
  b.cost("cost.age", &r.cost.age, "for each cycle of age after `age_cost_start`");
  b.whole("age_cost_start", r.age_cost_start, 0, 0, kLargeCount,
          "age after which `cost.age` is charged");
  b.add(Setting::choice("age_cost_mode", "flat", {"flat", "log", "linear"},
                        "how that cost grows with age"),
        &r.age_cost_mode);
  b.cost("age_cost_slope", &r.age_cost_slope, "its growth for each cycle of age, if `linear`");

  b.flag("dynamic_costs", r.dynamic_costs, false,
         "steer the cost multiplier towards a target population");
  b.whole("dynamic_target", r.dynamic_target, 0, 0, kMostBots, "the target population");
  b.real("dynamic_sensitivity", &r.dynamic_sensitivity, 50, 0, 1e6, "gain of the steering");
  b.real("dynamic_upper_percent", &r.dynamic_upper_percent, 0, 0, 1e6,
         "dead band above the target, in % of it");
  b.real("dynamic_lower_percent", &r.dynamic_lower_percent, 0, 0, 100,
         "dead band below the target, in % of it");
  b.flag("dynamic_count_plants", r.dynamic_count_plants, false,
         "plants count towards that population");
  b.flag("allow_negative_costs", r.allow_negative_costs, false,
         "steering may take the multiplier below 0");
  b.whole("zero_cost_below", r.zero_cost_below, -1, -1, kMostBots,
          "population under which the multiplier becomes 0");
  b.whole("restore_cost_above", r.restore_cost_above, 0, 0, kMostBots,
          "population over which it is restored");
}

void bind_heredity(Binder& b, Rules& r) {
  b.flag("epigenetic_reset", r.epigenetic_reset, false, "enough mutations wipe inherited memory");
  b.real("epigenetic_reset_exponent", &r.epigenetic_reset_exponent, 1.3, 0.001, 10,
         "n mutations at once score n to this power");
  b.real("epigenetic_reset_limit", &r.epigenetic_reset_limit, 17, 0, 1e12,
         "the score above which a child's inherited memory is wiped");
  b.flag("auto_speciation", r.auto_speciation, false, "a much mutated bot founds a new species");
  b.real("speciation_percent", &r.speciation_percent, 0, 0, 1e6,
         "the mutations that it takes, in % of the DNA's length");
}

Binder bind(Rules& rules) {
  Binder binder;
  for (const auto part :
       {bind_physics, bind_shapes, bind_light, bind_life, bind_costs, bind_heredity}) {
    part(binder, rules);
  }
  return binder;
}

void fill(bool* member, const Setting& row, const Settings& from) { *member = from.flag(row.name); }
void fill(int* member, const Setting& row, const Settings& from) {
  const Texts& choices = row.choices;
  *member = static_cast<int>(choices.empty()
                                 ? from.integer(row.name)
                                 : std::find(choices.begin(), choices.end(), from.text(row.name)) -
                                       choices.begin());
}
template <class Real>
void fill(Real* member, const Setting& row, const Settings& from) {
  *member = static_cast<Real>(from.real(row.name));
}

}  // namespace

std::vector<Switch> switches() {
  const Texts mutation = {"world.mutation_",   "world.extra_mutations",  "world.rate_drift",
                          "world.drift_",      "world.rates_scale_",     "world.epigenetic_reset",
                          "species.mutations", "species.mutation_rates."};
  const Value none = std::string("off");
  return {
      {"world.mutations_enabled", true, mutation},
      {"species.mutations", true, {"world.mutations_enabled", "world.mutation_"}},
      {"world.mutation_oscillation",
       std::string("sine"),
       {"world.mutation_high_cycles", "world.mutation_low_cycles"},
       none},
      {"world.rate_drift", true, {"world.drift_"}},
      {"world.epigenetic_reset", true, {"world.epigenetic_reset_"}},
      {"world.auto_speciation", true, {"world.speciation_percent"}},
      {"world.planet_eaters", true, {"world.planet_eaters_g"}},
      {"world.tide_period", std::int64_t{1000}, {"world.tide_offset"}, Value(std::int64_t{0})},
      {"world.z_gravity", 2.0, {"world.static_friction", "world.kinetic_friction"}, Value(0.0)},
      {"world.density", 1e-7, {"world.viscosity"}, Value(0.0)},
      {"world.maze",
       std::string("spiral"),
       {"world.maze_corridor", "world.maze_wall"},
       Value(std::string("none"))},
      {"world.random_shapes",
       std::int64_t{10},
       {"world.random_shape_size"},
       Value(std::int64_t{0})},
      {"world.day_night", true, {"world.day_length"}},
      {"world.sun_up_enabled", true, {"world.sun_up_threshold"}},
      {"world.sun_down_enabled", true, {"world.sun_down_threshold"}},
      {"world.pond_mode", true, {"world.pond_light", "world.pond_gradient"}},
      {"world.pond_mode", false, {"world.sun_energy"}},
      {"world.corpses", true, {"world.decay_"}},
      {"world.shot_energy_proportional", false, {"world.shot_energy_fixed"}},
      {"world.shot_energy_proportional", true, {"world.shot_energy_proportion"}},
      {"world.age_cost_mode", std::string("linear"), {"world.age_cost_slope"}},
      {"world.dynamic_costs",
       true,
       {"world.dynamic_target", "world.dynamic_sensitivity", "world.dynamic_upper_percent",
        "world.dynamic_lower_percent", "world.allow_negative_costs"}},
  };
}

SettingTable world_settings() {
  Rules unused{};
  SettingTable table = bind(unused).rows;
  const SettingTable mutation = dna::mutation_settings();
  table.insert(table.begin() + (find_setting(table, "epigenetic_reset") - table.data()),
               mutation.begin(), mutation.end());
  table.push_back(
      Setting::flag("default_plant", true, "the preset's plant is added unless the job lists one"));
  // The job's reader swaps this key, and `mrate` below, for the values in their files.
  table.push_back(Setting::text(
      "gset", "", "a DarwinBots `Global.gset` to take settings from, relative to the job"));
  return table;
}

SettingTable species_settings() {
  SettingTable table = {
      Setting::integer("count", 5, 0, kMostBots, "bots seeded"),
      Setting::real("energy", 3000, 0, 32000, "energy of each seeded bot"),
      Setting::numbers(
          "area", {0, 0, 1, 1}, 0, 1,
          "left, top, right and bottom of the seeding area, as fractions of the field"),
      Setting::points("at", -kLargestField, kLargestField,
                      "each founder's [x, y] or [x, y, heading in radians]; sets `count`"),
      Setting::flag("fixed", false, "starts anchored, with `.fixpos` 1"),
      Setting::flag("no_chloroplasts", false, "cannot manage chloroplasts; not for plants"),
      Setting::flag("blind", false, "its eyes see nothing"),
      Setting::flag("dna_disabled", false, "its DNA does not run, and it takes no actions"),
      Setting::flag("movement_disabled", false, "`.up`, `.dn`, `.sx` and `.dx` give no thrust"),
      Setting::flag("sterile", false, "cannot reproduce"),
      Setting::flag("virus_immune", false, "viruses do not infect it"),
      Setting::flag("must_be_multibot", false,
                    "dies after about 200 cycles unless in a multibot with its own species"),
      Setting::flag("die_on_foul", false, "outside a contest, a bot that commits a foul dies"),
      Setting::flag("mutations", true, "mutates, if `mutations_enabled`"),
      Setting::text("mrate", "",
                    "a DarwinBots `.mrate` to take the mutation rates from, relative to the job; "
                    "`*.mrate` is each bot's own"),
  };
  const SettingTable rates = dna::mutation_rate_settings();
  table.insert(table.end(), rates.begin(), rates.end());
  return table;
}

Rules read_rules(const Settings& world) {
  Rules rules{};
  const Binder binder = bind(rules);
  for (std::size_t i = 0; i < binder.rows.size(); ++i) {
    std::visit(
        [&](auto* member) {
          if (member != nullptr) fill(member, binder.rows[i], world);
        },
        binder.members[i]);
  }
  if (rules.waste_threshold == 0) rules.waste_threshold = 400;
  if (rules.maze == Rules::kPolarIce) {
    rules.shape_drift_horizontal = rules.shape_drift_vertical = true;
    if (rules.shape_drift_rate == 0) rules.shape_drift_rate = 20;
  }
  rules.coordinate_scale = {at_least(rules.field.x / kFull, 1), at_least(rules.field.y / kFull, 1)};
  rules.collision_push = static_cast<float>(1 / (1 + maths::pow(55, 0.3 - rules.elasticity)));
  rules.shot_search =
      length({rules.fixed_radii ? kFixedRadius : radius_of(kFull, 0), 2 * rules.max_velocity + 40});
  return rules;
}

}  // namespace palestra::darwinbots
