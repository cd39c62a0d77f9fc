#pragma once

#include <cstdint>

namespace palestra::grid {

inline constexpr int kLongestSide = 4096;

// Column and row from 0 at the top left; also the difference of two places.
struct Place {
  std::int16_t x = 0, y = 0;

  constexpr Place() = default;
  constexpr Place(int column, int row) : x(column), y(row) {}
  constexpr Place operator+(Place step) const { return {x + step.x, y + step.y}; }
  bool operator==(const Place&) const = default;
};

// The 3 x 3 cells around a place, numbered row by row. The middle one is staying put.
inline constexpr int kDirections = 9, kStay = 4;
inline constexpr Place kSteps[kDirections] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0},
                                              {1, 0},   {-1, 1}, {0, 1},  {1, 1}};

// The steps that it takes to go from one place to another.
constexpr int distance(Place a, Place b) {
  const int across = a.x > b.x ? a.x - b.x : b.x - a.x, down = a.y > b.y ? a.y - b.y : b.y - a.y;
  return across > down ? across : down;
}

// The closed rectangle of cells.
struct Board {
  enum Border : std::uint8_t { kLeft = 1, kRight = 2, kTop = 4, kBottom = 8 };

  int width = 1, height = 1;

  int cell_count() const { return width * height; }
  bool contains(Place place) const {
    return place.x >= 0 && place.x < width && place.y >= 0 && place.y < height;
  }
  int index(Place place) const { return place.y * width + place.x; }

  // Users know cells by number: from 1, row by row.
  int number(Place place) const { return index(place) + 1; }
  Place place(int number) const { return {(number - 1) % width, (number - 1) / width}; }

  // The borders that a place lies on, as a set of Border bits.
  unsigned borders(Place place) const {
    return (place.x == 0) * kLeft | (place.x == width - 1) * kRight | (place.y == 0) * kTop |
           (place.y == height - 1) * kBottom;
  }
  bool is_corner(Place place) const {
    return (borders(place) & (kLeft | kRight)) != 0 && (borders(place) & (kTop | kBottom)) != 0;
  }

  // Calls visit(direction, index) for each neighbour, in the order of their numbers.
  template <class Visit>
  void for_each_neighbour(Place place, Visit visit) const {
    const int middle = index(place), row = width;
    const auto visit_where = [&](auto on_board) {
#pragma GCC unroll 9
      for (int direction = 0; direction < kDirections; ++direction) {
        const Place step = kSteps[direction];
        if (direction != kStay && on_board(step)) visit(direction, middle + step.y * row + step.x);
      }
    };
    if (place.x > 0 && place.y > 0 && place.x < width - 1 && place.y < height - 1) {
      visit_where([](Place) { return true; });
    } else {
      visit_where([&](Place step) { return contains(place + step); });
    }
  }
};

}  // namespace palestra::grid
