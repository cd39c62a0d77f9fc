#include "core/worlds/darwinbots/space/geometry.hpp"

namespace palestra::darwinbots {

const std::array<Vec, kUnitsPerTurn> kUnitDirections = [] {
  std::array<Vec, kUnitsPerTurn> table;
  for (int units = 0; units < kUnitsPerTurn; ++units) {
    const maths::SinCos both = maths::sin_cos(static_cast<float>(units) / kUnitsPerRadian);
    table[units] = {static_cast<float>(both.cos), static_cast<float>(-both.sin)};
  }
  return table;
}();

// The nearest whole unit, turned by what is left over.
Vec direction(float angle) {
  if (std::fabs(angle) > 6.277F) angle = signed_angle(angle);
  const int units = nearest(angle * kUnitsPerRadian);
  const float rest = angle - static_cast<float>(units) / kUnitsPerRadian;
  return turned(unit_direction(units), {1 - rest * rest / 2, -rest});
}

// The polynomial is 4.4.49 of Abramowitz and Stegun, for a slope from 0 to 1.
float bearing(Vec offset) {
  const float run = std::fabs(offset.x), rise = std::fabs(offset.y);
  const float longer = at_least(run, rise);
  if (longer == 0) return kHalfTurn / 2;
  const float t = at_most(run, rise) / longer, t2 = t * t, t4 = t2 * t2;
  const float low =
      (-0.3333314528F + 0.1999355085F * t2) + (-0.1420889944F + 0.1065626393F * t2) * t4;
  const float high =
      (-0.0752896400F + 0.0429096138F * t2) + (-0.0161657367F + 0.0028662257F * t2) * t4;
  const float octant = t + t * t2 * (low + high * (t4 * t4));
  // Each absolute value unfolds a reflection without a branch.
  const float quadrant = std::fabs(static_cast<float>(rise > run) * (kHalfTurn / 2) - octant);
  const float half = std::fabs(static_cast<float>(offset.x < 0) * kHalfTurn - quadrant);
  return std::copysign(half, 0 - offset.y);
}

}  // namespace palestra::darwinbots
