#pragma once

#include <algorithm>
#include <span>

#include "store/summary.hpp"

namespace palestra {

// The rows of a variant, from a table that is in order of variant.
template <class Row>
std::span<const Row> rows_of_variant(const std::vector<Row>& rows, int variant) {
  const auto start = [&](int from) {
    return std::partition_point(rows.begin(), rows.end(),
                                [&](const Row& row) { return row.variant < from; });
  };
  return {start(variant), start(variant + 1)};
}

// Who won, by what score and under which rule, and the standings, for each variant. With `in_full`
// also the cross table and the rock-paper-scissors triples.
void print_summary(const Summary& summary, bool in_full);

}  // namespace palestra
