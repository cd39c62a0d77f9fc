#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/base/settings.hpp"

namespace palestra::grid {

inline constexpr int kFarthestSight = 15;
inline constexpr double kMostEnergy = 1e9;  // the most that a setting may give
inline constexpr double kOldest = 1e9;      // the longest lifespan, in cycles
inline constexpr const char* kDefaultPlantKind = "aloe_vera";

// A body, which all the species of a kind share. The members are the rows of kind_settings().
struct Kind {
  Texts diet;
  int start_energy = 0, capacity = 0, gift = 0;
  double density = 0;

  int growth = 0;
  double spread = 0, seeding = 0;

  int sight = 0, metabolism = 0, step_cost = 0, lifespan = 0;
  int maturity = 0, breeding_energy = 0, crowd_limit = 0;
  double pace = 0, escape = 0;

  bool is_plant() const { return diet.empty(); }
  bool eats(const std::string& kind) const;
  // Whether a row, such as "sight", means anything for it.
  bool has_trait(std::string_view trait) const;
};
using Kinds = std::map<std::string, Kind>;

// One spelling for "Aloe Vera", "aloe-vera" and "aloe_vera".
std::string kind_name(std::string_view text);

// The parts of "kinds.iter.sight": "iter" and "sight". Both are empty for another setting.
struct KindKey {
  std::string kind, trait;
};
KindKey split_kind_key(std::string_view key);

// The rows kinds.*.<trait>.
const SettingTable& kind_settings();
// Values of those rows that define Aloe Vera, Blables and iTERs.
Settings built_in_kinds();
// Every kind that the world's settings mention.
Kinds read_kinds(const Settings& world);

}  // namespace palestra::grid
