#include "core/worlds/life/books.hpp"

#include <algorithm>

namespace palestra::life {
namespace {

constexpr Cause kIsolation = {"isolation", "died of isolation"};
constexpr Cause kCrowding = {"overcrowding", "was crowded out by {}"};
constexpr Condition kContact = {"next to a rival"};

// The live cells around one, by colour.
Census count_neighbours(const Laws& laws, const Cells& cells, int column, int row) {
  const auto [width, height] = cells.size;
  Census counts{};
  for (const auto [right, down] : kAround) {
    const int x = column + right, y = row + down;
    if (!laws.wrap && (x < 0 || y < 0 || x == width || y == height)) continue;
    if (const Cell cell = cells.at((x + width) % width, (y + height) % height)) ++counts[cell - 1];
  }
  return counts;
}

// A rival is the killer of a crowded cell that would not have been crowded without it.
void enter_cell(Books& books, const Laws& laws, int colour, Census around, bool dies) {
  Account& account = books.accounts[colour];
  const std::int64_t own = std::exchange(around[colour], 0);
  std::int64_t all = own;
  for (const std::int64_t count : around) all += count;
  ++account.life;
  if (all > own) ++account.conditions[kContact];
  if (!dies) return;

  const auto is_crowd = [&](std::int64_t count) { return laws.rule.survival >> count == 0; };
  if (!is_crowd(all)) {
    books.bury(colour, kIsolation);
    return books.post(colour, kIsolation.name, -1);
  }
  const int killer =
      is_crowd(own) ? colour : static_cast<int>(std::ranges::max_element(around) - around.begin());
  books.bury(colour, kCrowding, killer);
  books.post(colour, kCrowding.name, -1, killer);
  ++books.accounts[killer].attacks[colour];
}

}  // namespace

void enter_generation(Books& books, const Laws& laws, const Cells& before, const Cells& after) {
  for (int row = 0; row < before.size.height; ++row) {
    for (int column = 0; column < before.size.width; ++column) {
      const Cell was = before.at(column, row), is = after.at(column, row);
      if (was != 0) {
        enter_cell(books, laws, was - 1, count_neighbours(laws, before, column, row), is == 0);
      } else if (is != 0) {
        ++books.accounts[is - 1].births;
        books.post(is - 1, "births", 1);
      }
    }
  }
}

void enter_removal(Books& books, int colour, std::int64_t cells) {
  if (cells == 0) return;
  books.accounts[colour].deaths[{kTimeLimit, kNobody}] += cells;
  books.post(colour, kTimeLimit.name, static_cast<double>(-cells));
}

}  // namespace palestra::life
