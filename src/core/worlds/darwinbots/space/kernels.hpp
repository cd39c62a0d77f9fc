#pragma once

#include <algorithm>

#include "core/worlds/darwinbots/space/disc_index.hpp"
#include "core/worlds/darwinbots/space/eyes.hpp"

namespace palestra::darwinbots {

// The discs that one probe overlaps, in no order and some perhaps twice.
struct Contacts {
  static constexpr int kListed = 14;

  int count;  // the list is of use only if it holds them all
  std::array<float, kListed + 1> numbers;

  bool complete() const { return count <= kListed; }
  std::span<float> listed() {
    return {numbers.data(), static_cast<std::size_t>(std::min(count, kListed))};
  }
};

// Adds the higher of two numbers to the contacts of the lower.
[[gnu::always_inline]] inline void add_pair(Contacts* by_number, float a, float b) {
  Contacts& contacts = by_number[static_cast<int>(at_most(a, b))];
  contacts.numbers[std::min(contacts.count++, Contacts::kListed)] = at_least(a, b);
}

// The searches of a DiscIndex, in vector code. Every CPU gives the same answers.
struct Kernels {
  // Finds the discs that overlap `probe` and whose numbers are above its own. Writes those numbers
  // to the index's first scratch array, in no order and some perhaps twice, and returns the count.
  int (*overlapping)(DiscIndex& index, const DiscIndex::Disc& probe);

  // Finds the contacts of each probe with discs that do not have its number.
  void (*contacts)(const DiscIndex& index, std::span<const DiscIndex::Disc> probes,
                   Contacts* found);

  // Finds the discs but for strays that are within `margin` of touching, and adds the higher
  // number of each pair to the contacts of the lower.
  void (*pairs)(const DiscIndex& index, float margin, Contacts* by_number);

  // What show_disc makes of a new Sighting, given all discs but the viewer. The places of the
  // optics that hold no eye get any value.
  void (*look)(DiscIndex& index, const Gaze& gaze, Sighting& sighting);
};

// Each fills in those of its own file, since Highway dispatches file by file.
void choose_overlap_kernels(Kernels& kernels);
void choose_sight_kernels(Kernels& kernels);

// The best that this CPU runs.
inline Kernels choose_kernels() {
  Kernels kernels{};
  choose_overlap_kernels(kernels);
  choose_sight_kernels(kernels);
  return kernels;
}

}  // namespace palestra::darwinbots
