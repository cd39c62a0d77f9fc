#include "core/worlds/grid/order.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace palestra::grid {
namespace {

constexpr int kDistrictSide = 128;
constexpr std::size_t kCacheLine = 64;

// Real loads, since a CPU drops most of a long burst of prefetch hints.
template <class Item>
void prefetch_all(const Item* first, std::size_t count) {
  const auto* bytes = reinterpret_cast<const volatile char*>(first);
  for (std::size_t i = 0; i < count * sizeof(Item); i += kCacheLine) {
    [[maybe_unused]] const char byte = bytes[i];
  }
}

}  // namespace

std::vector<District> draw_order(Land& land) {
  std::vector<District> districts;
  for (int y = 0; y < land.board.height; y += kDistrictSide) {
    for (int x = 0; x < land.board.width; x += kDistrictSide) districts.push_back({{x, y}});
  }
  const int across = (land.board.width - 1) / kDistrictSide + 1;
  const auto number_at = [&](Place place) {
    return place.y / kDistrictSide * across + place.x / kDistrictSide;
  };
  land.random.shuffle(districts);

  // A counting sort: `next` holds each district's size, and then its next free position.
  std::swap(land.animals, land.former_animals);
  std::vector<std::size_t> next(districts.size());
  for (const Animal& animal : land.former_animals) {
    next[number_at(animal.place)] += animal.species != kNone;
  }
  std::size_t living = 0;
  for (District& district : districts) {
    district.begin = living;
    district.end = living += std::exchange(next[number_at(district.corner)], district.begin);
  }
  // Each may have a child, which must not move its parents in memory.
  if (land.animals.capacity() < 2 * living) land.animals.reserve(3 * living);
  land.animals.resize(living);
  for (const Animal& animal : land.former_animals) {
    if (animal.species != kNone) land.animals[next[number_at(animal.place)]++] = animal;
  }

  for (const District& district : districts) {
    std::span residents(land.animals.data() + district.begin, district.end - district.begin);
    land.random.shuffle(residents);
    std::size_t position = district.begin;
    for (const Animal& animal : residents) land.at(animal.place).animal = position++;
  }
  return districts;
}

void prefetch(const Land& land, const District& district) {
  const auto [left, top] = district.corner;
  const int width = std::min(kDistrictSide, land.board.width - left);
  const int height = std::min(kDistrictSide, land.board.height - top);
  for (int y = top; y < top + height; ++y) prefetch_all(&land.at({left, y}), width);
  prefetch_all(land.animals.data() + district.begin, district.end - district.begin);
  for (const Plane& plane : land.planes) {
    for (int x = left; x < left + width; x += Plane::kHalf) {
      prefetch_all(plane.window({x, top}, 0).words, height);
    }
  }
}

}  // namespace palestra::grid
