#pragma once

#include "core/worlds/darwinbots/space/disc_index.hpp"
#include "core/worlds/darwinbots/space/eyes.hpp"

namespace palestra::darwinbots {

// The discs that one probe overlaps, in no order and some perhaps twice.
struct Contacts {
  static constexpr int kListed = 6;

  int count;  // the list is of use only if it holds them all
  std::array<float, kListed + 1> numbers;
};

// The searches of a DiscIndex, in vector code. Every CPU gives the same answers.
struct Kernels {
  // Finds the discs that overlap `probe` and whose numbers are above its own. Writes those numbers
  // to the index's first scratch array, in no order and some perhaps twice, and returns the count.
  int (*overlapping)(DiscIndex& index, const DiscIndex::Disc& probe);

  // Finds the contacts of each probe with discs that do not have its number.
  void (*contacts)(const DiscIndex& index, std::span<const DiscIndex::Disc> probes,
                   Contacts* found);

  // What show_disc makes of a new Sighting, given all discs but the viewer. The places of the
  // optics that hold no eye get any value.
  void (*look)(DiscIndex& index, const Gaze& gaze, Sighting& sighting);
};

// The best that this CPU runs.
Kernels choose_kernels();

}  // namespace palestra::darwinbots
