#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/rules/chooser.hpp"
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

 private:
  using Values = std::array<double, kDirections>;

  int list_moves(const Animal& animal);
  void measure(int feature, const Animal& animal, Values& values);
  void measure_sensed(int feature, const Animal& animal, Values& values);
  double own_feature(int feature, const Animal& animal) const;
  double meal(const Cell& cell) const;

  std::optional<Place> choose_target(const Animal& animal);
  double target_feature(int feature, const Animal& animal, const Sighting& target) const;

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

  // Of the decision in hand.
  std::optional<Place> target_;
  std::array<int, kDirections> moves_{};
  std::array<Values, kMoveFeatures> values_{};
};

}  // namespace palestra::grid
