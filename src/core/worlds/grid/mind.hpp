#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/weighted_rules/chooser.hpp"
#include "core/worlds/grid/sight.hpp"

namespace palestra::grid {

// Decides for the animals of one species.
class Mind {
 public:
  // The columns that a mind puts before those of a decision.
  static Texts own_columns();

  // In a probed round its decisions go to `log`. All three must outlive it.
  Mind(Land& land, int species, const RoundSetup& setup, rules::DecisionLog& log);

  // The direction that an animal, lifted off the board, chooses.
  int decide(const Animal& animal);
  // Whether it sees too many kin and rivals to breed.
  bool feels_crowded(const Animal& animal);

 private:
  rules::LaneSet legal_moves(const Animal& animal) const;
  void measure(int feature, const Animal& animal, rules::Register& values);
  void measure_sensed(int feature, const Animal& animal, rules::Register& values);
  double own_feature(int feature, const Animal& animal) const;
  std::int64_t meal(const Cell& cell) const;

  std::optional<Place> choose_target(const Animal& animal);
  template <class Fill>
  void measure_targets(int feature, const Animal& animal, std::span<const Sighting> seen,
                       const Fill& fill) const;

  template <class PlaceOf>
  void log(const Animal& animal, const rules::Chooser& chooser, PlaceOf place_of);

  Land& land_;
  const Tribe& tribe_;
  const std::string& name_;
  rules::DecisionLog* log_;  // null unless the round is probed
  Sight sight_;
  rules::Chooser mover_, targeter_;
  bool takes_aim_;
  std::array<std::array<Quarry, kSenses>, 2> quarries_;  // of a male, and of a female
  std::optional<Place> target_;                          // of the animal that is deciding
};

}  // namespace palestra::grid
