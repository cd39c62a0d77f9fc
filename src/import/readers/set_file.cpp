#include "import/readers/set_file.hpp"

#include <utility>

#include "core/base/text.hpp"
#include "job/darwinbots/rates.hpp"
#include "job/darwinbots/text_items.hpp"

namespace palestra::darwinbots::files {
namespace {

// The rates of these operators stand with the species, and the rest further on.
constexpr int kFirstRates = 14;

class SetReader {
 public:
  SetReader(const Source& source, Diagnostics& warnings) : in_(source), warnings_(warnings) {}

  SavedWorld read() && {
    read_format_mark();
    expect_species(in_, in_.number(kWhole) + 1, world_);
    for (SavedSpecies& species : world_.species) read_species(species);
    read_oldest_settings();
    read_tables();
    read_up_to_2_45();
    read_up_to_2_46();
    read_up_to_2_48();
    warn_of_odd_end(in_, in_.where(), warnings_);
    in_.finish(warnings_);
    return std::move(world_);
  }

 private:
  void read_format_mark() {
    const double mark = in_.number(kWhole);
    if (mark == -1) return;
    in_.refuse("a .set begins with -1, and this file with " + number_text(mark),
               mark == -2 ? "it is from before DarwinBots 2.42.2, and 2.48 cannot read it either"
               : mark == -3
                   ? "it is from the C++ version of DarwinBots, and 2.48 cannot read it either"
                   : "it is damaged, or is some other kind of file");
  }

  void read_species(SavedSpecies& species) {
    in_.skip(
        {kWhole, kWhole, kWhole, kWhole, kReal, kText});  // an obsolete area, a rate, its folder
    in_.read(species.settings, {{kWhole, "count"}});
    species.file = in_.text(kText);
    species.where = in_.where();
    in_.read(species.settings,
             {{kFlag, "plant"}, {kFlag, "fixed"}, {kWhole}, {kWhole}, {kWhole, "energy"}});
    read_rates(in_, kReal, kFirstRates, species.settings);
    in_.skip({kWhole}, 13);  // its pattern
  }

  // Reads a number for which 0 stands for another value.
  void read_unless_zero(Item item, const char* key, double otherwise) {
    const double value = in_.number(item);
    settings_.set(key, value == 0 ? otherwise : value);
  }

  // The items without a key are obsolete, are for the display, or are overridden by later ones.
  void read_oldest_settings() {
    in_.skip({kText, kWhole, kWhole});
    read_unless_zero(kWhole, "field_width", 16000);
    read_unless_zero(kWhole, "field_height", 12000);
    in_.read(settings_, {{kWhole, "max_plant_units"},
                         {kFlag},
                         {kFlag, "disable_ties"},
                         {kWhole},
                         {kFlag},
                         {kWhole, "sun_energy"},
                         {kWhole, "min_plant_units"}});
    in_.skip({kReal}, 3);
    in_.read(settings_, {{kReal, "shot_energy_proportion"},
                         {kWhole, "shot_energy_fixed"},
                         {kFlag, "shot_energy_proportional"},
                         {kReal, "y_gravity"},
                         {kReal, "z_gravity"},
                         {kReal, "brownian_motion"},
                         {kReal, "movement_efficiency"}});
    in_.skip({kReal, kText, kWhole, kText, kWhole});
    const double multiplier = in_.number(kReal);
    settings_.set("mutation_multiplier", multiplier > 0 ? multiplier : 1);
    read_oscillation(in_, settings_);
    in_.read(settings_, {{kWhole, "mutation_high_cycles"}, {kWhole, "mutation_low_cycles"}});
    in_.skip({kText, kFlag, kFlag});
    in_.read(settings_, {{kFlag, "pond_mode"},
                         {kFlag},
                         {kWhole, "pond_light"},
                         {kFlag, "corpses"},
                         {kReal, "decay_amount"},
                         {kReal, "pond_gradient"},
                         {kFlag, "day_night"},
                         {kWhole, "day_length"},
                         {kWhole, "decay_type"},
                         {kWhole, "decay_delay"},
                         {kReal}});
    world_.contest = in_.flag();
    in_.read(settings_, {{kFlag, "contest.restart_on_extinction"}});
    in_.skip({kText, kText, kWhole, kText}, 9);
    in_.read(settings_, {{kFlag, "wrap_horizontal"},
                         {kFlag, "wrap_vertical"},
                         {kWhole, "repop_amount"},
                         {kWhole, "repop_cooldown"},
                         {kFlag, "zero_momentum"},
                         {kFlag},
                         {kWhole, "seed"}});
  }

  void read_tables() {
    for (SavedSpecies& species : world_.species) {
      in_.skip({kReal}, kOperatorPlaces - kFirstRates);
      in_.read(species.settings, {{kFlag, "mutations"}});
    }
    in_.read(settings_, {{kWhole},
                         {kReal, "feeding_to_body"},
                         {kReal, "static_friction"},
                         {kReal, "kinetic_friction"},
                         {kFlag, "planet_eaters"},
                         {kReal, "planet_eaters_g"},
                         {kReal, "viscosity"},
                         {kReal, "density"}});
    read_species_sizes(in_, kWhole, kReal, world_);
    read_costs(in_, kReal, 50, settings_);
    read_areas(in_, kReal, world_);
    in_.skip({kReal});
  }

  // From here on the file may stop after any item that is not in a list of species or shapes.
  void read_up_to_2_45() {
    if (in_.more()) read_unless_zero(kWhole, "waste_threshold", -1);
    in_.read_if_there(settings_, {{kWhole}, {kWhole}, {kWhole}, {kReal, "elasticity"}});
    settings_.set("max_velocity", 40.0);
    if (in_.more()) read_unless_zero(kReal, "max_velocity", 60);
    in_.read_if_there(settings_, {{kFlag, "energy_shots_persist"},
                                  {kWhole, "sun_up_threshold"},
                                  {kFlag, "sun_up_enabled"},
                                  {kWhole, "sun_down_threshold"},
                                  {kFlag, "sun_down_enabled"},
                                  {kFlag},
                                  {kFlag},
                                  {kFlag, "fixed_radii"},
                                  {kWhole, "sun_threshold_mode"}});
    in_.version_ends();
    in_.read_if_there(settings_, {{kFlag, "disable_asexual"}});
    if (in_.more()) {
      read_for_species(in_, world_,
                       {{kFlag, "blind"},
                        {kFlag, "dna_disabled"},
                        {kFlag, "movement_disabled"},
                        {kFlag, "sterile"},
                        {kFlag, "virus_immune"}});
    }
    in_.version_ends();
  }

  void read_up_to_2_46() {
    world_.before_chloroplasts = !in_.more();
    in_.read_if_there(settings_, {{kFlag, "waste_shots_persist"}});
    in_.version_ends();
    in_.read_if_there(settings_, {{kFlag},
                                  {kFlag},
                                  {kWhole, "shape_drift_rate"},
                                  {kFlag, "shape_drift_horizontal"},
                                  {kFlag, "shape_drift_vertical"}});
    read_opposite(in_, "shapes_block_sight", settings_);
    in_.read_if_there(settings_, {{kFlag, "shapes_absorb_shots"}, {kFlag, "shapes_visible"}});
    if (in_.more()) read_shapes();
    in_.version_ends();
    in_.read_if_there(settings_, {{kWhole, "contest.min_rounds"},
                                  {kWhole, "contest.win_cap"},
                                  {kWhole, "contest.duel_cycle_cap"},
                                  {kWhole, "contest.duel_population_cap"}});
    in_.version_ends();
  }

  void read_shapes() {
    const double count = in_.number(kWhole);
    if (count < 0) in_.refuse(number_text(count) + " shapes are announced", "the file is damaged");
    const Location where = in_.where();
    Points shapes;
    while (static_cast<double>(shapes.size()) < count) {
      in_.skip({kWhole});  // its colour
      const double width = in_.number(kReal), height = in_.number(kReal);
      const double vx = in_.number(kReal), vy = in_.number(kReal);
      const double left = in_.number(kReal), top = in_.number(kReal);
      shapes.push_back({left, top, width, height, vx, vy});
    }
    set_shapes(std::move(shapes), where, settings_, warnings_);
  }

  void read_up_to_2_48() {
    if (in_.more()) read_for_species(in_, world_, {{kFlag, "no_chloroplasts"}});
    in_.version_ends();
    in_.read_if_there(settings_, {{kFlag, "moving_sun"}, {kFlag}, {kFlag}, {kFlag}, {kFlag}});
    in_.version_ends();
    if (in_.more())
      read_for_species(in_, world_, {{kFlag, "must_be_multibot"}, {kFlag, "die_on_foul"}});
    in_.read_if_there(settings_, {{kFlag, "disable_fixing"}, {kWhole, "tide_period"}});
    in_.version_ends();
    in_.read_if_there(settings_, {{kWhole, "tide_offset"}});
    in_.version_ends();
    read_sine(in_, settings_);
  }

  TextItems in_;
  Diagnostics& warnings_;
  SavedWorld world_;
  Settings& settings_ = world_.settings;
};

}  // namespace

SavedWorld read_set(const Source& source, Diagnostics& warnings) {
  return SetReader(source, warnings).read();
}

}  // namespace palestra::darwinbots::files
