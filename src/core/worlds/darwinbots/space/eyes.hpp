#pragma once

#include <array>
#include <cstdint>

#include "core/worlds/darwinbots/space/disc_index.hpp"
#include "core/worlds/darwinbots/space/geometry.hpp"
#include "core/worlds/darwinbots/space/shape_list.hpp"

// What eyes are, and what they see of discs. sight.hpp applies this to bots.
namespace palestra::darwinbots {

inline constexpr int kEyes = 9;
inline constexpr int kNoTarget = -1;

// The cells .eye1dir to .eye9width, with the unnamed one between the two groups.
struct EyeSettings {
  std::array<std::int16_t, kEyes> directions;
  std::int16_t unused;
  std::array<std::int16_t, kEyes> widths;

  static void fields(auto& self, auto& code) { code(self.directions, self.widths); }
};

struct Eye {
  Vec axis;
  float cos_half, sin_half;  // of its half-width
  float range;               // scales its value
  float reach;               // the widest gap that it sees across
  int number;                // from 0
};

// Some of one viewer's eyes.
struct Gaze {
  DiscIndex::Disc viewer;
  std::array<Eye, kEyes> eyes;
  int count;
  bool focused;                       // the last eye is the focus eye, and its target is wanted
  const ShapeList* screen = nullptr;  // shapes that may hide discs

  // Bounds on where a disc can be that any of them sees: its gap is at most `reach`, and it
  // touches the wedge between these edges. If the edges are zero, all directions count.
  float reach;
  Vec left_edge, right_edge;
};

struct Sighting {
  std::array<std::int16_t, kEyes> values;  // in the order of Gaze::eyes
  int target;                              // a disc's number
};

// Aims the eyes whose bits are set in `wanted`, and the focus eye unless that is -1. There must be
// at least one. `strength` scales their range.
void aim_eyes(Gaze& gaze, const EyeSettings& settings, Vec facing, float strength, unsigned wanted,
              int focus);

// An eye's value before rounding, for something it sees across this gap.
inline float raw_eye_value(float range, float gap) {
  const float ratio = range / (at_least(gap, 0) + 10);
  return at_most(at_least(ratio * ratio, static_cast<float>(gap <= 0) * kFull), kFull);
}

// The plain twin of Kernels::look: shows the eyes one disc. Start from a Sighting of zeros and
// kNoTarget, and show them in order of number.
void show_disc(const Gaze& gaze, const DiscIndex::Disc& disc, Sighting& sighting);

}  // namespace palestra::darwinbots
