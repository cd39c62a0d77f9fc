#pragma once

#include "core/base/settings.hpp"
#include "core/round/world_type.hpp"
#include "core/worlds/darwinbots/state/rules.hpp"

// The keys that a job may set, with their defaults, ranges and help.
namespace palestra::darwinbots {

SettingTable world_settings();
SettingTable species_settings();
std::vector<Switch> switches();

Rules read_rules(const Settings& world);

}  // namespace palestra::darwinbots
