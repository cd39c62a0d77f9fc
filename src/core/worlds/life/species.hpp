#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/round/world_type.hpp"
#include "core/worlds/life/cells.hpp"
#include "core/worlds/life/rule.hpp"

namespace palestra::life {

// Live cells side by side.
struct Run {
  int column, row, length;

  bool operator==(const Run&) const = default;
};

// A species of Life is a pattern of live cells. One with no cells is a soup.
struct LifeSpecies : ParsedSpecies {
  std::vector<Run> runs;  // in reading order, and none touches the next
  Size size;              // from the file's top left corner to the furthest live cells
  std::int64_t population = 0;

  // What the file says it was made for, and on which line. The world's settings decide.
  std::optional<Rule> rule;
  std::string grid;  // Golly's suffix to the rule: "T30,20"
  int rule_line = 0;

  bool is_soup() const { return runs.empty(); }
};

inline constexpr const char* kExtensions[] = {".rle", ".cells", ".lif", ".life"};

// Reads RLE, plaintext, or Life 1.05 or 1.06. An entry with no file and no text is a soup.
// Throws InputError.
LifeSpecies read_species(const Source& source, Diagnostics& warnings);

inline const LifeSpecies& pattern_of(const Founders& founders) {
  return static_cast<const LifeSpecies&>(*founders.parsed);
}

}  // namespace palestra::life
