#pragma once

#include "core/worlds/darwinbots/disc_index.hpp"
#include "core/worlds/darwinbots/eyes.hpp"

namespace palestra::darwinbots {

// The searches of a DiscIndex, in vector code. Every CPU gives the same answers.
struct Kernels {
  // Finds the discs that overlap `probe`, whose numbers are above `above` and are not the probe's.
  // Writes those numbers in no order and returns their count. `found` needs room for the index's
  // size + kLanes.
  int (*overlapping)(const DiscIndex& index, const DiscIndex::Disc& probe, int above, float* found);

  // What show_disc gives for all discs but the viewer. `scratch` needs kLookScratch times that
  // room.
  void (*look)(const DiscIndex& index, const Gaze& gaze, float* scratch, Sighting& sighting);
};

inline constexpr int kLookScratch = 7;

// The best that this CPU runs.
Kernels choose_kernels();

}  // namespace palestra::darwinbots
