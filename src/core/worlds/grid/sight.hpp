#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/worlds/grid/features.hpp"
#include "core/worlds/grid/land.hpp"

namespace palestra::grid {

// A small number for each of the nine directions.
using ByDirection = std::uint8_t __attribute__((vector_size(16)));

// What an animal looks for: the creatures in any of these planes.
using Quarry = std::vector<int>;

struct Sighting {
  Place place;
  int species;
};

// The eyes of one species. They look from `middle`, and rate the nine cells around it by what
// they see from there.
class Sight {
 public:
  // `plain` eyes read the cells one by one, and never the planes.
  Sight(const Land& land, int radius, bool plain);

  // Everything in sight, by species and then by cell. The next call overwrites it.
  std::span<const Sighting> list(const Quarry& quarry, Place middle);
  int count(const Quarry& quarry, Place middle);
  // The steps to the nearest, or kUnseen.
  ByDirection distances(const Quarry& quarry, Place middle);
  // How many are at most one step away.
  ByDirection near(const Quarry& quarry, Place middle);

 private:
  static constexpr int kChunk = 9;  // cells of a row that are looked up at once

  bool cell_shows(Place place, int plane) const;

  const Land& land_;
  int radius_, near_radius_;
  bool plain_;
  // The distance to a cell is the greater of those to its column and to its row. These give the
  // first for each pattern of a chunk of a row, and the second for each row.
  std::vector<ByDirection> across_, down_;
  // Likewise how many of a row's pattern are in the three columns around each direction, and a
  // mask of the directions that a row is next to.
  std::vector<ByDirection> near_across_, near_down_;
  std::vector<Sighting> sightings_;  // room for a plant and an animal in every cell
};

}  // namespace palestra::grid
