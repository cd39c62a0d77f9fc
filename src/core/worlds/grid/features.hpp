#pragma once

#include <cstdint>
#include <span>

#include "core/weighted_rules/strategy.hpp"

namespace palestra::grid {

// The distance of what is not in sight.
inline constexpr int kUnseen = 100;

// What an animal looks for, and what it can tell about each.
enum Sense : std::uint8_t { kFood, kPredators, kRivals, kMates, kKin, kSenses };
enum Gauge : std::uint8_t { kDistance, kNear, kSeen, kGauges };

// Both decisions start with the animal's own features.
enum OwnFeature : std::uint8_t {
  kEnergy,
  kAge,
  kMale,
  kFemale,
  kFertile,
  kHungry,
  kCapacity,
  kLifespan,
  kSight,
  kOwnFeatures,
};

enum MoveFeature : std::uint8_t {
  kStays = kOwnFeatures,
  kDx,
  kDy,
  kColumn,
  kRow,
  kBorder,
  kCorner,
  kMeal,
  kAttacks,
  kDistanceToTarget,
  kFirstSensed,  // then each Gauge of each Sense
  kMoveFeatures = kFirstSensed + int{kSenses} * int{kGauges},
};

enum TargetFeature : std::uint8_t {
  kTargetDistance = kOwnFeatures,
  kTargetEnergy,
  kTargetPlant,
  kTargetAge,
  kTargetFemale,
  kTargetFertile,
  kTargetDangerous,
  kTargetEscape,
};

enum QuestionNumber : std::uint8_t { kMoveQuestion, kTargetQuestion };

// Where to step, and which of the food in sight to go for.
std::span<const rules::Question> questions();

}  // namespace palestra::grid
