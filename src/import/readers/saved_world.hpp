#pragma once

#include <string>
#include <vector>

#include "job/darwinbots/items.hpp"

// What a .set and a .sim have in common.
namespace palestra::darwinbots::files {

inline constexpr int kMostSavedSpecies = 1000;

struct SavedSpecies {
  std::string file;  // its bot file's name, as saved
  Location where;    // of that name
  Settings settings;
  bool native = true;  // no visitor from another world, and not split off in this one
};

// The settings are as the file has them, which may be out of range. Those that it lacks are absent.
struct SavedWorld {
  Settings settings{{"default_plant", false}};  // by the names of top_table()
  std::vector<SavedSpecies> species;
  bool contest = false;
  bool before_chloroplasts = false;
};

// Makes room for the species. Throws InputError if there cannot be that many.
void expect_species(Items& in, double count, SavedWorld& world);

// Reads the fields once for each species.
void read_for_species(Items& in, SavedWorld& world, std::initializer_list<Field> fields);

// Reads every species' value shares, means and deviations.
void read_species_sizes(Items& in, Item whole, Item real, SavedWorld& world);

// Reads the table of costs, in which a sensitivity of 0 stands for `usual_sensitivity`.
void read_costs(Items& in, Item item, double usual_sensitivity, Settings& world);

// Reads every species' seeding area.
void read_areas(Items& in, Item item, SavedWorld& world);

// Reads a flag, if there is one, that is the opposite of a setting.
void read_opposite(Items& in, const char* key, Settings& world);

// Reads whether the mutation multiplier oscillates, and much later whether it does so as a sine.
void read_oscillation(Items& in, Settings& world);
void read_sine(Items& in, Settings& world);

// Sets `shapes` to those of [left, top, width, height, vx, vy] that have an area.
void set_shapes(Points shapes, const Location& where, Settings& world, Diagnostics& warnings);

// Warns if the file has ended where no known version's do.
void warn_of_odd_end(const Items& in, const Location& where, Diagnostics& warnings);

}  // namespace palestra::darwinbots::files
