#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "core/base/random.hpp"
#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/life/laws.hpp"
#include "core/worlds/life/seeding.hpp"
#include "core/worlds/life/species.hpp"
#include "core/worlds/life/world_type.hpp"
#include "support/file_text.hpp"
#include "support/refusal.hpp"

namespace palestra::life {

using ::testing::HasSubstr;

inline constexpr const char* kGlider = "bo$2bo$3o!";
inline constexpr const char* kRPentomino = "b2o$2o$bo!";
inline constexpr const char* kBlock = "2o$2o!";

inline std::string example(const std::string& name) {
  return file_text(PALESTRA_SOURCE_DIR "/jobs/life/patterns/" + name);
}

inline LifeSpecies pattern_from(const std::string& text) {
  Diagnostics ignored;
  return read_species({"p.rle", text}, ignored);
}

inline SpeciesEntry loose(const std::string& name, const std::string& text,
                          Settings settings = {}) {
  return {name, {name + ".rle", text}, std::move(settings)};
}
inline SpeciesEntry fixed(const std::string& name, const std::string& text, double column,
                          double row) {
  return loose(name, text, {{"at", Points{{column, row}}}});
}
inline SpeciesEntry soup(const std::string& name, Settings settings = {}) {
  return {name, {}, std::move(settings)};
}

inline RoundSpec on_board(std::int64_t width, std::int64_t height,
                          std::vector<SpeciesEntry> species) {
  RoundSpec spec;
  spec.world = {{"width", width}, {"height", height}};
  spec.species = std::move(species);
  return spec;
}

inline RoundSetup setup_of(const RoundSpec& spec) { return set_up(world_type(), spec); }
inline RoundResult play(const RoundSpec& spec) { return play_round(world_type(), setup_of(spec)); }

inline Laws laws_of(const std::string& rule, bool wrap, int colours, std::uint64_t seed = 1) {
  return {parse_rule(rule).value_or(Rule{0, 0}), wrap, colours, seed};
}

// Every colour is spread over the whole board.
inline Cells mixed_soup(Size size, int colours, std::uint64_t seed) {
  Random random(seed);
  Cells cells(size);
  for (Cell& cell : cells.all) {
    if (random.coin()) cell = cell_of(random.between(0, colours - 1));
  }
  return cells;
}

// Rows of '.' and letters from 'A', with '/' after each but the last.
inline Cells drawn(const std::string& picture) {
  const auto width = static_cast<int>(std::min(picture.find('/'), picture.size()));
  Cells cells({width, static_cast<int>(picture.size() + 1) / (width + 1)});
  cells.all.clear();
  for (const char c : picture) {
    if (c != '/') cells.all.push_back(c == '.' ? 0 : cell_of(c - 'A'));
  }
  return cells;
}

// The runs of one colour, or of all, moved up and left as far as they go.
inline std::vector<life::Run> shape_of(const Cells& cells, Cell only = 0) {
  std::vector<life::Run> runs;
  int left = cells.size.width;
  for (int row = 0; row < cells.size.height; ++row) {
    bool running = false;
    for (int column = 0; column < cells.size.width; ++column) {
      const Cell cell = cells.at(column, row);
      const bool alive = cell != 0 && (only == 0 || cell == only);
      if (alive && !running) runs.push_back({column, row, 0});
      if (alive) ++runs.back().length;
      if (alive) left = std::min(left, column);
      running = alive;
    }
  }
  const int top = runs.empty() ? 0 : runs[0].row;
  for (life::Run& run : runs) run = {run.column - left, run.row - top, run.length};
  return runs;
}

}  // namespace palestra::life
