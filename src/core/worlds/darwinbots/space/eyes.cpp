#include "core/worlds/darwinbots/space/eyes.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

namespace palestra::darwinbots {
namespace {

constexpr float kDefaultRange = 1440;
constexpr int kEyeSpacing = 35;  // the angle between two eyes, in DNA units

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
float longest_reach(const EyeSettings& settings) {
  int sum = 0;
  for (const int width : settings.widths) sum += width;
  return sum == 0 ? kDefaultRange : kFull;
}

// An eye's value before rounding, for something it sees across this gap.
float raw_eye_value(float range, float gap) {
  const float ratio = range / (at_least(gap, 0) + 10);
  return at_most(at_least(ratio * ratio, static_cast<float>(gap <= 0) * kFull), kFull);
}

}  // namespace

[[gnu::noinline]] Optics::Optics(const EyeSettings& settings, unsigned wanted, int focus) {
  assert(focus >= 0 && focus < kEyes);
  const float longest = longest_reach(settings);
  int leftmost = -2 * kUnitsPerTurn, rightmost = 2 * kUnitsPerTurn;
  const auto put = [&](int place, int eye) {
    const int turn = within_a_turn(settings.directions[eye]);
    const Lens& lens = kLenses[within_a_turn(settings.widths[eye]) + kUnitsPerTurn - 1];
    const Vec axis =
        turn == 0 ? kRestingAxes[eye] : turned(kRestingAxes[eye], unit_direction(turn));
    axis_x[place] = axis.x;
    axis_y[place] = axis.y;
    cos_half[place] = lens.cos_half;
    sin_half[place] = lens.sin_half;
    range[place] = lens.range;
    reach[place] = at_most(lens.range, longest);
    number[place] = static_cast<std::uint8_t>(eye);
    furthest = at_least(furthest, reach[place]);
    const int middle = turn + (4 - eye) * kEyeSpacing;
    leftmost = std::max(leftmost, middle + lens.half_units);
    rightmost = std::min(rightmost, middle - lens.half_units);
  };
  number.fill(static_cast<std::uint8_t>(focus));
  for (wanted &= ~(1U << focus); wanted != 0; wanted &= wanted - 1) {
    put(others, std::countr_zero(wanted));
    any_wide |= cos_half[others++] < 0;
  }
  put(kFocus, focus);
  if (leftmost - rightmost >= kUnitsPerTurn / 2 - 10) return;
  left_edge = unit_direction(within_a_turn(leftmost));
  right_edge = unit_direction(within_a_turn(rightmost));
}

// The key holds the focus plus 1, so that no key matches the zeros of an unused entry.
const Optics& OpticsCache::find(const std::int16_t* cells, unsigned wanted, int focus) {
  const std::int16_t *directions = cells, *widths = cells + kEyes + 1;
  const auto four = [](const std::int16_t* first) {
    std::uint64_t word = 0;
    std::memcpy(&word, first, sizeof word);
    return word;
  };
  const std::array key = {four(directions), four(directions + 4), four(widths), four(widths + 4),
                          std::uint64_t{static_cast<std::uint16_t>(directions[kEyes - 1])} << 48 |
                              std::uint64_t{static_cast<std::uint16_t>(widths[kEyes - 1])} << 32 |
                              wanted << 4 | (focus + 1)};
  const std::uint64_t sum = key[0] + 3 * key[1] + 5 * key[2] + 9 * key[3] + key[4];
  Entry& entry = entries_[(sum ^ sum >> 29) * 0x9e3779b97f4a7c15 >> (64 - kBits)];
  if (((entry.key[0] ^ key[0]) | (entry.key[1] ^ key[1]) | (entry.key[2] ^ key[2]) |
       (entry.key[3] ^ key[3]) | (entry.key[4] ^ key[4])) != 0) [[unlikely]] {
    EyeSettings settings;
    std::memcpy(&settings, cells, sizeof settings);
    entry = {key, Optics(settings, wanted, focus)};
  }
  return entry.optics;
}

// A disc looks like a bar across the line of sight, which spans atan(radius / distance) each way.
// The test compares cosines, all multiplied through so that nothing is divided.
void show_disc(const Gaze& gaze, const DiscIndex::Disc& disc, Sighting& sighting) {
  Vec offset = disc.centre - gaze.viewer.centre;
  float distance = std::sqrt(dot(offset, offset)), bar = disc.radius;
  const float gap = distance - gaze.viewer.radius - disc.radius;
  if (gap > gaze.optics.furthest * gaze.strength) return;
  if (gaze.screen != nullptr && gaze.screen->hide(gaze.viewer.centre, disc.centre)) return;
  if (is_tiny(offset)) {  // seen as a point straight down the screen
    offset = {0, 1};
    distance = 1;
    bar = 0;
  }
  const float square = dot(offset, offset), side = distance * bar;
  const Vec stretched = offset * std::sqrt(square + bar * bar);
  for (int i = 0; i < kEyes; ++i) {
    if (i >= gaze.optics.others && i != Optics::kFocus) continue;
    const Eye eye = gaze.eye(i);
    const bool all_round = eye.sin_half * square + eye.cos_half * side <= 0;
    const bool in_view = dot(eye.axis, stretched) >= eye.cos_half * square - eye.sin_half * side;
    if (gap > eye.reach || !(all_round || in_view)) continue;
    // DarwinBots quirk: a raw value is compared with the rounded best so far, so the target may be
    // a further bot, where one expects the nearest.
    const float raw = raw_eye_value(eye.range, gap);
    if (raw <= sighting.values[i]) continue;
    sighting.values[i] = cell_value(raw);
    if (i == Optics::kFocus) sighting.target = disc.number;
  }
}

}  // namespace palestra::darwinbots
