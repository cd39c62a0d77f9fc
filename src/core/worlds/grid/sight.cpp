#include "core/worlds/grid/sight.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace palestra::grid {
namespace {

constexpr ByDirection kNoneNear = {};
constexpr ByDirection kNoneSeen = kNoneNear + kUnseen;

ByDirection least(ByDirection a, ByDirection b) { return a < b ? a : b; }
ByDirection greatest(ByDirection a, ByDirection b) { return a > b ? a : b; }
ByDirection sum(ByDirection a, ByDirection b) { return a + b; }

template <class Function>
ByDirection by_step(Function function) {
  ByDirection values = {};
  for (int direction = 0; direction < kDirections; ++direction) {
    values[direction] = function(kSteps[direction]);
  }
  return values;
}

// Appends an entry for every pattern of `bits` bits: `of_bit` of each of its bits, combined.
template <class OfBit, class Combine>
void tabulate(std::vector<ByDirection>& table, int bits, ByDirection of_none, OfBit of_bit,
              Combine combine) {
  const std::size_t first = table.size();
  table.push_back(of_none);
  for (int bit = 0; bit < bits; ++bit) {
    const ByDirection added = by_step([&](Place step) { return of_bit(bit, step); });
    for (int lower = 0; lower < 1 << bit; ++lower) {
      table.push_back(combine(table[first + lower], added));
    }
  }
}

}  // namespace

Sight::Sight(const Land& land, int radius, bool plain)
    : land_(land), radius_(radius), near_radius_(std::min(radius, 2)), plain_(plain) {
  for (int left = -radius; left <= radius; left += kChunk) {
    const auto gap = [&](int bit, Place step) { return std::abs(left + bit - step.x); };
    tabulate(across_, std::min(kChunk, radius - left + 1), kNoneSeen, gap, least);
  }
  for (int y = -radius; y <= radius; ++y) {
    down_.push_back(by_step([&](Place step) { return std::abs(y - step.y); }));
  }
  const auto beside = [&](int bit, Place step) {
    return std::abs(bit - near_radius_ - step.x) < 2;
  };
  tabulate(near_across_, 2 * near_radius_ + 1, kNoneNear, beside, sum);
  for (int y = -near_radius_; y <= near_radius_; ++y) {
    near_down_.push_back(by_step([&](Place step) { return std::abs(y - step.y) < 2 ? 0xFF : 0; }));
  }
}

bool Sight::cell_shows(Place place, int plane) const {
  if (!land_.board.contains(place)) return false;
  const Cell& cell = land_.at(place);
  const int species = plane / kLayers, layer = plane % kLayers;
  if (layer == kEveryone) return cell.plant == species || cell.occupant == species;
  if (cell.occupant != species) return false;
  const Animal& animal = land_.animals[cell.animal];
  return land_.fertile(animal) && layer == fertile_layer(animal.female);
}

const std::vector<Sighting>& Sight::list(const Quarry& quarry, Place middle) {
  sightings_.clear();
  const Place corner = middle + Place(-radius_, -radius_);
  for (const int plane : quarry) {
    const Plane::Window window = land_.planes[plane].window(middle, radius_);
    for (int y = 0; y <= 2 * radius_; ++y) {
      const auto note = [&](int x) {
        sightings_.push_back({corner + Place(x, y), plane / kLayers});
      };
      if (plain_) {
        for (int x = 0; x <= 2 * radius_; ++x) {
          if (cell_shows(corner + Place(x, y), plane)) note(x);
        }
      } else {
        for (std::uint32_t row = window.row(y); row != 0; row &= row - 1)
          note(std::countr_zero(row));
      }
    }
  }
  return sightings_;
}

int Sight::count(const Quarry& quarry, Place middle) {
  if (plain_) return static_cast<int>(list(quarry, middle).size());
  int total = 0;
  for (const int plane : quarry) {
    const Plane::Window window = land_.planes[plane].window(middle, radius_);
    for (int y = 0; y <= 2 * radius_; ++y) total += std::popcount(window.row(y));
  }
  return total;
}

ByDirection Sight::distances(const Quarry& quarry, Place middle) {
  ByDirection nearest = kNoneSeen;
  if (plain_) {
    for (const Sighting& seen : list(quarry, middle)) {
      const auto gap = [&](Place step) { return distance(middle + step, seen.place); };
      nearest = least(nearest, by_step(gap));
    }
    return nearest;
  }
  const int side = 2 * radius_ + 1;
  for (const int plane : quarry) {
    const Plane::Window window = land_.planes[plane].window(middle, radius_);
    for (int left = 0; left < side; left += kChunk) {
      const ByDirection* across = &across_[left / kChunk << kChunk];
      for (int y = 0; y < side; ++y) {
        const ByDirection in_row = across[window.row(y) >> left & ((1 << kChunk) - 1)];
        nearest = least(nearest, greatest(in_row, down_[y]));
      }
    }
  }
  return nearest;
}

ByDirection Sight::near(const Quarry& quarry, Place middle) {
  ByDirection total = kNoneNear;
  if (plain_) {
    for (const Sighting& seen : list(quarry, middle)) {
      total += by_step([&](Place step) { return distance(middle + step, seen.place) < 2; });
    }
    return total;
  }
  for (const int plane : quarry) {
    const Plane::Window window = land_.planes[plane].window(middle, near_radius_);
    for (int y = 0; y <= 2 * near_radius_; ++y)
      total += near_across_[window.row(y)] & near_down_[y];
  }
  return total;
}

}  // namespace palestra::grid
