#include "core/worlds/darwinbots/space/eyes.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace palestra::darwinbots {
namespace {

constexpr float kDefaultRange = 1440;
// An eye's width and the angle between two eyes, in DNA units.
constexpr int kDefaultWidth = 35;
constexpr int kEyeSpacing = 35;

struct Lens {
  float cos_half, sin_half, range;
  int half_units;  // the half-width, rounded well up
};

// By the remainder of a width cell, from -1255 to 1255.
const std::array<Lens, 2 * kUnitsPerTurn - 1> kLenses = [] {
  std::array<Lens, 2 * kUnitsPerTurn - 1> table{};
  for (int width = 1 - kUnitsPerTurn; width < kUnitsPerTurn; ++width) {
    double half = width / 400.0 + maths::kPi / 36;
    if (half > maths::kPi) half -= maths::kPi;
    if (half < 0) half += maths::kPi;
    int nominal = width + kDefaultWidth;
    if (nominal <= 0) nominal += kUnitsPerTurn;
    const double range = kDefaultRange * (1 - maths::log(nominal / double{kDefaultWidth}) / 4);
    const maths::SinCos both = maths::sin_cos(half);
    table[width + kUnitsPerTurn - 1] = {static_cast<float>(both.cos), static_cast<float>(both.sin),
                                        static_cast<float>(range),
                                        static_cast<int>(half * kUnitsPerRadian) + 5};
  }
  return table;
}();

// Eye 1 looks 40 degrees to the left, and each next one 10 degrees further right.
const std::array<Vec, kEyes> kRestingAxes = [] {
  std::array<Vec, kEyes> table;
  for (int eye = 0; eye < kEyes; ++eye) {
    const maths::SinCos both = maths::sin_cos((4 - eye) * maths::kPi / 18);
    table[eye] = {static_cast<float>(both.cos), static_cast<float>(-both.sin)};
  }
  return table;
}();

int within_a_turn(int units) {
  return units > -kUnitsPerTurn && units < kUnitsPerTurn ? units : units % kUnitsPerTurn;
}

// DarwinBots quirk: widths that sum to 0 limit every eye to the default range, where one expects a
// narrow eye to see further.
float longest_reach(const EyeSettings& settings, float strength) {
  int sum = 0;
  for (const int width : settings.widths) sum += width;
  return sum == 0 ? kDefaultRange * strength : kFull;
}

}  // namespace

void aim_eyes(Gaze& gaze, const EyeSettings& settings, Vec facing, float strength, unsigned wanted,
              int focus) {
  assert(focus < kEyes && (wanted != 0 || focus >= 0));
  int count = 0, leftmost = -2 * kUnitsPerTurn, rightmost = 2 * kUnitsPerTurn;
  float furthest = 0;
  const auto add = [&](int number) {
    const int turn = within_a_turn(settings.directions[number]);
    const int width = within_a_turn(settings.widths[number]);
    const Lens& lens = kLenses[width + kUnitsPerTurn - 1];
    const Vec axis = turned(facing, turn == 0 ? kRestingAxes[number]
                                              : turned(kRestingAxes[number], unit_direction(turn)));
    const float range = lens.range * strength,
                reach = lens.range > kDefaultRange
                            ? at_most(range, longest_reach(settings, strength))
                            : range;
    gaze.eyes[count++] = {axis, lens.cos_half, lens.sin_half, range, reach, number};
    furthest = at_least(furthest, reach);
    const int middle = turn + (4 - number) * kEyeSpacing;
    leftmost = std::max(leftmost, middle + lens.half_units);
    rightmost = std::min(rightmost, middle - lens.half_units);
  };
  gaze.focused = focus >= 0;
  if (gaze.focused) wanted &= ~(1U << focus);
  for (; wanted != 0; wanted &= wanted - 1) add(std::countr_zero(wanted));
  if (gaze.focused) add(focus);
  gaze.count = count;
  gaze.reach = furthest;

  const bool is_wedge = leftmost - rightmost < kUnitsPerTurn / 2 - 10;
  gaze.left_edge = is_wedge ? turned(facing, unit_direction(within_a_turn(leftmost))) : Vec{};
  gaze.right_edge = is_wedge ? turned(facing, unit_direction(within_a_turn(rightmost))) : Vec{};
}

// A disc looks like a bar across the line of sight, which spans atan(radius / distance) each way.
// The test compares cosines, all multiplied through so that nothing is divided.
void show_disc(const Gaze& gaze, const DiscIndex::Disc& disc, Sighting& sighting) {
  Vec offset = disc.centre - gaze.viewer.centre;
  float distance = std::sqrt(dot(offset, offset)), bar = disc.radius;
  const float gap = distance - gaze.viewer.radius - disc.radius;
  if (gap > gaze.reach) return;
  if (gaze.screen != nullptr && gaze.screen->hide(gaze.viewer.centre, disc.centre)) return;
  if (is_tiny(offset)) {  // seen as a point straight down the screen
    offset = {0, 1};
    distance = 1;
    bar = 0;
  }
  const float square = dot(offset, offset), side = distance * bar;
  const Vec stretched = offset * std::sqrt(square + bar * bar);
  for (int i = 0; i < gaze.count; ++i) {
    const Eye& eye = gaze.eyes[i];
    const bool all_round = eye.sin_half * square + eye.cos_half * side <= 0;
    const bool in_view = dot(eye.axis, stretched) >= eye.cos_half * square - eye.sin_half * side;
    if (gap > eye.reach || !(all_round || in_view)) continue;
    // DarwinBots quirk: a raw value is compared with the rounded best so far, so the target may be
    // a further bot, where one expects the nearest.
    const float raw = raw_eye_value(eye.range, gap);
    if (raw <= sighting.values[i]) continue;
    sighting.values[i] = cell_value(raw);
    if (gaze.focused && i == gaze.count - 1) sighting.target = disc.number;
  }
}

}  // namespace palestra::darwinbots
