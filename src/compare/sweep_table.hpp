#pragma once

#include <optional>
#include <vector>

#include "compare/versions.hpp"

namespace palestra {

// A sweep as one species saw it.
struct SweepTable {
  struct Row {
    Version version;
    WonLost total;
    Estimate gain;  // over the first variant
  };

  int species = 0;
  bool is_swept = false;  // a key of the sweep names that species
  Texts opponents;
  std::vector<Row> rows;  // one for each variant
};

// For the one contestant that the sweep's keys name, or else a gauntlet's only challenger, or else
// the first of two contestants. Nothing if there is none such, or no sweep of contests.
std::optional<SweepTable> sweep_table(const Summary& summary);

// For each variant, the first whose rounds went exactly as its own did, which may be itself.
std::vector<int> first_identical_variants(const Summary& summary);

}  // namespace palestra
