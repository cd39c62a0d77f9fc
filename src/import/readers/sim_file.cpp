#include "import/readers/sim_file.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "job/darwinbots/rates.hpp"

namespace palestra::darwinbots::files {
namespace {

// The fewest bytes that each of these takes.
constexpr int kSpeciesBytes = 342, kTeleporterBytes = 55, kShapeBytes = 33, kShotBytes = 63;

// The middle of the file, which holds pairs of coordinates: the teleporters, shapes and shots.
// Nothing says how long a pair is, so it is read on trial.
class FurnitureReader {
 public:
  FurnitureReader(BinaryItems& in, SavedSim sim, int pair_bytes) : in_(in), sim_(std::move(sim)) {
    sim_.pair_bytes = pair_bytes;
  }

  // Leaves `warnings` as they are if it throws.
  SavedSim read(Diagnostics& warnings) && {
    SavedWorld& world = sim_.world;
    if (!in_.at_end()) skip_teleporters();
    const Points shapes = in_.at_end() ? Points{} : read_shapes();
    in_.skip_if_there({kFlag});
    if (in_.more()) {
      read_for_species(in_, world,
                       {{kFlag, "blind"}, {kFlag, "dna_disabled"}, {kFlag, "movement_disabled"}});
    }
    in_.read_if_there(world.settings, {{kFlag, "shapes_visible"},
                                       {kFlag, "shape_drift_vertical"},
                                       {kFlag, "shape_drift_horizontal"}});
    read_opposite(in_, "shapes_block_sight", world.settings);
    in_.read_if_there(
        world.settings,
        {{kFlag, "shapes_absorb_shots"}, {kI16, "shape_drift_rate"}, {kFlag}, {kFlag}});
    if (in_.more()) read_for_species(in_, world, {{kFlag, "sterile"}});
    if (in_.more()) skip_shots();
    set_shapes(shapes, {in_.file()}, world.settings, warnings);
    return std::move(sim_);
  }

 private:
  std::pair<double, double> read_pair() {
    const double x = in_.number(kF32), y = in_.number(kF32);
    in_.skip_bytes(sim_.pair_bytes - 8);
    return {x, y};
  }

  void skip_teleporters() {
    sim_.teleporters = in_.count(kI16, kTeleporterBytes, "teleporters");
    for (int index = 0; index < sim_.teleporters; ++index) {
      read_pair();
      in_.skip({kF32, kF32, kI32});
      read_pair();
      in_.skip({kS16});
      in_.skip({kFlag}, 9);
      in_.skip({kI32});
      for (const Item later : {kFlag, kI16, kI16, kI16, kFlag}) {
        if (!in_.at_mark()) in_.skip({later});
      }
      in_.take_mark("a teleporter");
    }
  }

  // The file has them in field units, and a job as fractions of the field.
  Points read_shapes() {
    const auto fraction = [&](double length, const char* side) {
      return as_decimal(static_cast<float>(length / sim_.world.settings.real(side)));
    };
    Points shapes;
    for (int count = in_.count(kI16, kShapeBytes, "shapes"); count > 0; --count) {
      const bool exists = in_.flag();
      const auto [left, top] = read_pair();
      const double width = in_.number(kF32), height = in_.number(kF32);
      in_.skip({kI32});  // its colour
      const auto [vx, vy] = read_pair();
      in_.take_mark("a shape");
      if (!exists) continue;
      shapes.push_back({fraction(left, "field_width"), fraction(top, "field_height"),
                        fraction(width, "field_width"), fraction(height, "field_height"), vx, vy});
    }
    return shapes;
  }

  void skip_shots() {
    sim_.shots = in_.count(kI32, kShotBytes, "shots");
    for (int index = 0; index < sim_.shots; ++index) {
      in_.skip_bytes(2 + 3 * sim_.pair_bytes);
      in_.skip({kI16, kI16, kF32, kF32, kI16, kI32, kI16, kFlag, kS16, kI16, kI16});
      in_.skip_bytes(4 * in_.count(kI16, 4, "tokens of a virus"));
      in_.skip({kI16, kFlag});
      in_.take_mark("a shot");
    }
  }

  BinaryItems& in_;
  SavedSim sim_;
};

class SimReader {
 public:
  SimReader(BinaryItems& in, Diagnostics& warnings) : in_(in), warnings_(warnings) {}

  SavedSim read(const BotVisitor& visit) && {
    sim_.bots = read_bots(in_, [&](const BotRecord& bot) {
      era_ = std::max(era_.value_or(bot.era), bot.era);
      visit(bot);
    });
    read_oldest_settings();
    read_species();
    read_later_settings();
    read_furniture();
    read_tail();
    warn_of_odd_end(in_, {in_.file()}, warnings_);
    sim_.world.before_chloroplasts = no_later_than(Era::k2_45_03);
    return std::move(sim_);
  }

 private:
  bool no_later_than(Era era) const { return era_ && *era_ <= era; }

  // The items without a key are obsolete, are for the display, or are overridden by later ones.
  void read_oldest_settings() {
    in_.skip({kS32, kI16, kS32, kI16, kFlag, kF32, kF32, kF32, kFlag, kFlag, kS32, kFlag});
    in_.read(settings_, {{kFlag, "disable_ties"},
                         {kFlag, "shot_energy_proportional"},
                         {kI16, "shot_energy_fixed"},
                         {kF32, "shot_energy_proportion"},
                         {kI32, "field_height"},
                         {kI16},
                         {kI32, "field_width"},
                         {kFlag},
                         {kI32, "sun_energy"},
                         {kI16, "max_plant_units"},
                         {kI16, "min_plant_units"},
                         {kF32, "mutation_multiplier"},
                         {kI32, "mutation_high_cycles"},
                         {kI32, "mutation_low_cycles"}});
    read_oscillation(in_, settings_);
    in_.read(settings_, {{kF32, "brownian_motion"},
                         {kF32, "y_gravity"},
                         {kF32, "z_gravity"},
                         {kF32, "movement_efficiency"}});
    in_.skip({kF32, kI16, kS32, kI16, kFlag, kI32});
    sim_.cycles = static_cast<int>(in_.number(kI32));
    in_.read(settings_, {{kI32},
                         {kFlag, "pond_mode"},
                         {kFlag},
                         {kI16, "pond_light"},
                         {kFlag, "corpses"},
                         {kF32, "decay_amount"},
                         {kF32, "pond_gradient"},
                         {kFlag, "day_night"},
                         {kI16, "day_length"},
                         {kI16, "decay_delay"},
                         {kI16, "decay_type"},
                         {kF32}});
    world_.contest = in_.flag();
    in_.read(settings_, {{kFlag, "contest.restart_on_extinction"},
                         {kFlag, "wrap_horizontal"},
                         {kFlag, "wrap_vertical"},
                         {kI16, "repop_amount"},
                         {kI16, "repop_cooldown"},
                         {kFlag, "zero_momentum"},
                         {kI32, "seed"},
                         {kFlag}});
  }

  void read_species() {
    expect_species(in_, in_.count(kI16, kSpeciesBytes, "species"), world_);
    for (SavedSpecies& species : world_.species) {
      in_.read(species.settings, {{kI16}, {kI32}, {kFlag, "fixed"}});
      read_rates(in_, kF32, kOperatorPlaces, species.settings);
      in_.read(species.settings, {{kFlag, "mutations"}});
      species.file = in_.text(kS32);
      species.where = {in_.file()};
      in_.skip({kI16, kS32, kI32, kI32, kI32, kI32});  // its folder, and an obsolete area
      in_.read(species.settings, {{kI16, "count"}});
      in_.skip({kI16}, 14);  // its pattern
      in_.read(species.settings, {{kI16, "energy"}, {kFlag, "plant"}});
    }
    in_.read(settings_, {{kI16},
                         {kF32, "feeding_to_body"},
                         {kF32, "static_friction"},
                         {kF32, "kinetic_friction"},
                         {kFlag, "planet_eaters"},
                         {kF32, "planet_eaters_g"},
                         {kF64, "viscosity"},
                         {kF64, "density"}});
    read_species_sizes(in_, kI16, kF32, world_);
    read_costs(in_, kF32, 500, settings_);
    read_areas(in_, kF32, world_);
  }

  // From here on the file may stop after any item that is not in a list.
  void read_later_settings() {
    if (in_.more()) {
      const double threshold = in_.number(kI16);
      settings_.set("waste_threshold", threshold == 0 ? 400 : threshold);
    }
    in_.read_if_there(settings_, {{kI16}, {kF32, "elasticity"}, {kI16}, {kI16}});
    const double speed = in_.more() ? in_.number(kF32) : 0;
    settings_.set("max_velocity", speed > 0 && speed <= 200 ? speed : 40);
    in_.read_if_there(settings_, {{kFlag, "energy_shots_persist"},
                                  {kI32, "sun_up_threshold"},
                                  {kFlag, "sun_up_enabled"},
                                  {kI32, "sun_down_threshold"},
                                  {kFlag, "sun_down_enabled"},
                                  {kFlag},
                                  {kFlag},
                                  {kFlag, "fixed_radii"},
                                  {kI32},
                                  {kFlag},
                                  {kI16, "sun_threshold_mode"}});
  }

  // If neither length of a pair fits, the attempt that got further has found the damage.
  void read_furniture() {
    const std::int64_t start = in_.offset();
    try {
      sim_ = FurnitureReader(in_, sim_, 8).read(warnings_);
    } catch (const InputError& first_error) {
      const std::int64_t reached = in_.offset();
      in_.seek(start);
      try {
        sim_ = FurnitureReader(in_, sim_, 12).read(warnings_);
      } catch (const InputError&) {
        if (in_.offset() > reached) throw;
        throw InputError(first_error.faults());
      }
    }
  }

  // DarwinBots does not shorten a file that it saves over, so the end of the file may not be the
  // end of the save. The bots' records tell which version wrote it, and so where to stop.
  void read_tail() {
    in_.skip_if_there({kI32});  // the highest serial
    in_.version_ends();
    if (no_later_than(Era::k2_43)) return;
    read_up_to_2_45_02();
    if (no_later_than(Era::k2_45_02) || sim_.pair_bytes == 12) return;
    in_.read_if_there(settings_, {{kFlag, "disable_asexual"}});
    if (no_later_than(Era::k2_45_03)) return;
    in_.skip_if_there({kS32}, 4);
    in_.skip_if_there({kI32, kFlag, kI32, kI32, kFlag}, 17);  // the charts, of which one came later
    in_.version_ends();
    in_.skip_if_there({kI32, kFlag, kI32, kI32, kFlag});
    in_.version_ends();
    in_.read_if_there(settings_, {{kFlag, "waste_shots_persist"}});
    in_.version_ends();
    if (no_later_than(Era::k2_46_00)) return;
    read_up_to_2_48();
  }

  void read_up_to_2_45_02() {
    if (in_.more()) read_for_species(in_, world_, {{kFlag, "virus_immune"}});
    if (in_.more()) read_for_species(in_, world_, {{kI16}, {kI16}});  // population, subspecies
    if (in_.more()) {
      for (SavedSpecies& species : world_.species) species.native = in_.flag();
    }
    in_.skip_if_there({kI16, kFlag, kF32});
    read_opposite(in_, "mutations_enabled", settings_);
    in_.read_if_there(
        settings_,
        {{kI32}, {kI16}, {kI16, "speciation_percent"}, {kFlag, "auto_speciation"}, {kI16}});
    in_.version_ends();
    // 2.44.1a lacks this count, and may have a stale byte or two in its place.
    in_.skip_bytes(std::min<std::int64_t>(4, in_.left()));
    in_.version_ends();
  }

  void read_up_to_2_48() {
    in_.skip_if_there(
        {kF64, kF64, kF64, kI32, kI16, kFlag, kF64, kF64, kF64});  // the survival mode
    in_.read_if_there(settings_, {{kFlag, "moving_sun"}});
    in_.version_ends();
    in_.read_if_there(settings_, {{kFlag, "disable_fixing"},
                                  {kF64},
                                  {kF64},
                                  {kU8},
                                  {kI16, "tide_period"},
                                  {kI16, "tide_offset"}});
    in_.version_ends();
    read_sine(in_, settings_);
    in_.skip_if_there({kFlag});
    if (in_.at_end() || !no_later_than(Era::k2_48_24)) return;
    warnings_.push_back(
        {{in_.file()},
         "this was saved over a longer file by a version before 2.48.26, so its last "
         "settings may be stale bytes",
         "check moving_sun, disable_fixing, the tide and mutation_oscillation"});
  }

  BinaryItems& in_;
  Diagnostics& warnings_;
  SavedSim sim_;
  SavedWorld& world_ = sim_.world;
  Settings& settings_ = world_.settings;
  std::optional<Era> era_;  // unknown in a world with no bots
};

}  // namespace

SavedSim read_sim(BinaryItems& in, const BotVisitor& visit, Diagnostics& warnings) {
  return SimReader(in, warnings).read(visit);
}

}  // namespace palestra::darwinbots::files
