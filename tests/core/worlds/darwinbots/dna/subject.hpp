#pragma once

#include <array>

#include "core/worlds/darwinbots/dna/run/runner.hpp"

namespace palestra::darwinbots::dna {

inline constexpr Path kPaths[] = {Path::kPlain, Path::kPortable, Path::kNative};

using Cells = std::array<std::int16_t, kCells + 1>;

// One bot's DNA with no world around it.
struct Subject {
  Subject(const Genome& genome, Path path, const Prices& prices = {}, double field_width = 32000)
      : runner(path, field_width, 32000, random) {
    runner.set_prices(prices);
    compiled = runner.adopt(genome);
  }

  void run() {
    cost = runner.run(*compiled, cells.data(), x, y, marks);
    cells[0] = 0;
  }

  // Whether two that began alike still are, down to their next random draw.
  bool agrees_with(const Subject& other) const {
    return cells == other.cells && marks == other.marks && cost == other.cost &&
           Random(random).bits() == Random(other.random).bits();
  }

  Random random{1};
  Runner runner;
  CompiledGenomePtr compiled;
  Cells cells{};
  float x = 1000, y = 1000;
  std::uint8_t marks = 0;
  double cost = 0;
};

}  // namespace palestra::darwinbots::dna
