#include "core/worlds/life/probe.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/base/text.hpp"

namespace palestra::life {
namespace {

std::pair<int, int> watched_cell(const std::string& text) {
  const char* end = text.data() + text.size();
  int column = -1, row = -1;
  const char* colon = std::from_chars(text.data(), end, column).ptr;
  const bool whole =
      colon != end && *colon == ':' && std::from_chars(colon + 1, end, row).ptr == end;
  if (!whole || column < 0 || row < 0) {
    throw InputError({}, in_quotes(text) + " is not a cell of the board",
                     "give its column and row, counted from 0, like 12:7");
  }
  return {column, row};
}

struct Tally {
  std::int64_t population = 0, births = 0, deaths = 0;
  std::int64_t left = -1, top = -1, right = -1, bottom = -1;

  // Cells come in reading order.
  void add(std::int64_t column, std::int64_t row) {
    if (population++ == 0) {
      left = column;
      top = row;
    }
    left = std::min(left, column);
    right = std::max(right, column);
    bottom = row;
  }
};

}  // namespace

Texts probe_headings(const Texts& watched) {
  Texts headings = {"species", "population", "births", "deaths", "left", "top", "right", "bottom"};
  for (const std::string& text : watched) {
    watched_cell(text);
    headings.push_back(text);
  }
  return headings;
}

std::vector<ProbeRow> probe_rows(const std::vector<Species>& species, const Cells& before,
                                 const Cells& after, const Texts& watched) {
  std::vector<Tally> tallies(species.size());
  for (int row = 0; row < after.size.height; ++row) {
    for (int column = 0; column < after.size.width; ++column) {
      const Cell was = before.at(column, row), is = after.at(column, row);
      if (is != 0) tallies[is - 1].add(column, row);
      if (is != was && is != 0) ++tallies[is - 1].births;
      if (is != was && was != 0) ++tallies[was - 1].deaths;
    }
  }

  std::vector<ProbeRow> rows;
  for (int colour = 0; colour < std::ssize(species); ++colour) {
    const Tally& tally = tallies[colour];
    ProbeRow fields = {species[colour].name, tally.population, tally.births, tally.deaths,
                       tally.left,           tally.top,        tally.right,  tally.bottom};
    for (const std::string& text : watched) {
      const auto [column, row] = watched_cell(text);
      if (column >= after.size.width || row >= after.size.height) {
        throw InputError({}, "the cell " + in_quotes(text) + " is off the board",
                         "give one within " + after.size.text() + ", counted from 0");
      }
      fields.emplace_back(std::int64_t{after.at(column, row) == cell_of(colour)});
    }
    rows.push_back(std::move(fields));
  }
  return rows;
}

}  // namespace palestra::life
