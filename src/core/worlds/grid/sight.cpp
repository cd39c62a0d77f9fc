#include "core/worlds/grid/sight.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <type_traits>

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

// A loop over the bits of each row would mispredict once a row, so this is one loop over all.
Sighting* list_window(Plane::Window window, int side, Sighting corner, Sighting* end) {
  std::array<std::uint32_t, 2 * kFarthestSight + 2> rows;
  std::array<int, 2 * kFarthestSight + 2> ys;
  int filled = 0;
  for (int y = 0; y < side; ++y) {
    ys[filled] = y;
    rows[filled] = window.row(y);
    filled += rows[filled] != 0;
  }
  for (int i = 0; i < filled; i += rows[i] == 0) {
    *end++ = {corner.place + Place(std::countr_zero(rows[i]), ys[i]), corner.species};
    rows[i] &= rows[i] - 1;
  }
  return end;
}

}  // namespace

Sight::Sight(const Land& land, int radius, bool plain)
    : land_(land),
      radius_(radius),
      near_radius_(std::min(radius, 2)),
      plain_(plain),
      sightings_(2 * (2 * radius + 1) * (2 * radius + 1)) {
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

std::span<const Sighting> Sight::list(const Quarry& quarry, Place middle) {
  const int side = 2 * radius_ + 1;
  const Place corner = middle + Place(-radius_, -radius_);
  Sighting* end = sightings_.data();
  for (const int plane : quarry) {
    if (plain_) {
      for (int i = 0; i < side * side; ++i) {
        const Place place = corner + Place(i % side, i / side);
        if (cell_shows(place, plane)) *end++ = {place, plane / kLayers};
      }
    } else {
      end = list_window(land_.planes[plane].window(middle, radius_), side,
                        {corner, plane / kLayers}, end);
    }
  }
  return {sightings_.data(), end};
}

int Sight::count(const Quarry& quarry, Place middle) {
  if (plain_) return static_cast<int>(list(quarry, middle).size());
  int total = 0;
  for (const int plane : quarry) {
    const Plane::Window window = land_.planes[plane].window(middle, radius_);
    total += std::popcount(window.row(0));
    for (int y = 1; y <= 2 * radius_; y += 2) {
      total += std::popcount(std::uint64_t{window.row(y)} << 32 | window.row(y + 1));
    }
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
  const auto scan = [&](auto radius) {
    const int side = 2 * radius + 1;
    for (const int plane : quarry) {
      const Plane::Window window = land_.planes[plane].window(middle, radius);
      for (int chunk = 0; chunk * kChunk < side; ++chunk) {
        const ByDirection *across = &across_[chunk << kChunk], *down = down_.data();
        const Plane::Window part = window.part(chunk * kChunk, kChunk);
#pragma GCC unroll 9
        for (int y = 0; y < side; ++y)
          nearest = least(nearest, greatest(across[part.row(y)], down[y]));
      }
    }
  };
  switch (radius_) {  // the usual short sights get loops of a fixed length
    case 2:
      scan(std::integral_constant<int, 2>());
      break;
    case 3:
      scan(std::integral_constant<int, 3>());
      break;
    case 4:
      scan(std::integral_constant<int, 4>());
      break;
    default:
      scan(radius_);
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
