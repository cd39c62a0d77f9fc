#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace palestra {

// A picture of a world, in shapes that the replay viewer draws without knowing the world.
// Coordinates run from the top left corner, y downwards. `species` picks the colour: a species of
// the round, kNeutral for grey or kSunlight for yellow.
struct Scene {
  static constexpr int kNeutral = -1, kSunlight = -2;
  // Only in the key, for a mark that takes the colour of whichever species it belongs to.
  static constexpr int kAnySpecies = -3;

  // Scenery, drawn first: a square of a board, a band of sunlight.
  struct Area {
    float x, y, width, height;
    int species = kNeutral;
    float strength = 0.2F;  // opacity
    std::string label;
  };
  struct Line {
    float x1, y1, x2, y2;
    int species = kNeutral;
  };
  struct Disc {
    float x, y, radius;
    int species = kNeutral;
    bool has_heading = false;
    float heading = 0;  // radians, anticlockwise on screen from +x
    // A disc with an id can be followed from scene to scene, and inspected.
    std::int64_t id = 0;
    std::vector<std::int64_t> facts;  // one for each of `fact_headings`
    std::string state;                // "paralysed, multibot"
  };
  // A small thing of no size, drawn last: a shot.
  struct Dot {
    float x, y;
    int species = kNeutral;
  };

  // Says what one kind of mark means. The viewer's key has every line that any scene of the round
  // gave, so a world gives a line only when it draws such a mark.
  struct KeyLine {
    enum class Mark : std::uint8_t { kArea, kCell, kLine, kDisc, kSmallDisc, kHeadedDisc, kDot };
    Mark mark;
    int species;
    std::string meaning;  // "a shot"
    float strength = 1;   // opacity

    bool operator==(const KeyLine&) const = default;
  };
  using Mark = KeyLine::Mark;

  // A column of the scoreboard, with a value for each species of the round.
  struct Column {
    std::string heading;  // "captures"
    std::vector<std::int64_t> values;
  };

  float width = 1, height = 1;
  std::vector<Area> areas;
  // For a world of cells: width x height of them row by row, each 0 or its species + 1.
  std::vector<std::uint8_t> cells;
  std::vector<Line> lines;
  std::vector<Disc> discs;
  std::vector<Dot> dots;
  std::vector<std::string> fact_headings;  // the same in every scene: "age"
  std::string caption;                     // one line under the picture: "rolled 6"
  std::vector<KeyLine> key;
  // The same columns in every scene, the first of which is plotted. With none, the viewer shows the
  // population and the energy.
  std::vector<Column> scoreboard;
};

}  // namespace palestra
