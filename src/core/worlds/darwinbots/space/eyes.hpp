#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/worlds/darwinbots/space/disc_index.hpp"
#include "core/worlds/darwinbots/space/geometry.hpp"
#include "core/worlds/darwinbots/space/shape_list.hpp"

// What eyes are, and what they see of discs. sight.hpp applies this to bots.
namespace palestra::darwinbots {

inline constexpr int kEyes = 9;
inline constexpr int kDefaultWidth = 35;  // of an eye, in DNA units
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

// Some eyes of a viewer who faces +x in full light, one array to a member of Eye. The focus eye is
// always among them, in the last place; the others fill the first places.
struct Optics {
  static constexpr int kFocus = kEyes - 1;

  Optics() = default;
  // With the eyes whose bits are set in `wanted`.
  Optics(const EyeSettings& settings, unsigned wanted, int focus);

  std::array<float, kEyes> axis_x{}, axis_y{}, cos_half{}, sin_half{}, range{}, reach{};
  std::array<std::uint8_t, kEyes> number{};  // the focus eye's in a place that is not used
  int others = 0;
  bool any_wide = false;  // one of the others spans over half a turn

  // Bounds on where a disc can be that any of them sees: its gap is at most `furthest`, and it
  // touches the wedge between these edges. If the edges are zero, all directions count.
  float furthest = 0;
  Vec left_edge, right_edge;
};

// Remembers the Optics lately asked for, since most bots of a species keep their eyes alike.
class OpticsCache {
 public:
  // Good until the next call. `cells` are laid out as EyeSettings, and are read where they lie: the
  // CPU would stall on reading a copy that was just made.
  const Optics& find(const std::int16_t* cells, unsigned wanted, int focus);

 private:
  static constexpr int kBits = 7;

  struct Entry {
    std::array<std::uint64_t, 5> key{};  // the settings, the wanted eyes and the focus
    Optics optics;
  };

  std::vector<Entry> entries_ = std::vector<Entry>(1 << kBits);
};

// One viewer's look.
struct Gaze {
  DiscIndex::Disc viewer;
  Vec facing;
  float strength;  // scales the range of every eye
  const Optics& optics;
  const ShapeList* screen = nullptr;  // shapes that may hide discs

  // The eye in this place of the optics, as it is aimed now.
  Eye eye(int place) const {
    return {turned(facing, {optics.axis_x[place], optics.axis_y[place]}),
            optics.cos_half[place],
            optics.sin_half[place],
            optics.range[place] * strength,
            optics.reach[place] * strength,
            optics.number[place]};
  }
};

struct Sighting {
  std::array<std::int16_t, kEyes> values{};  // by place in the optics
  int target = kNoTarget;                    // the number of the disc in the focus eye
};

// The plain twin of Kernels::look: shows the eyes one disc. Start from a new Sighting, and
// show them in order of number.
void show_disc(const Gaze& gaze, const DiscIndex::Disc& disc, Sighting& sighting);

}  // namespace palestra::darwinbots
