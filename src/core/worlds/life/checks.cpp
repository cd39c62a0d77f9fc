#include "core/worlds/life/checks.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/worlds/life/layout.hpp"
#include "core/worlds/life/species.hpp"

namespace palestra::life {
namespace {

using Objections = std::vector<Objection>;

void check_rule(const std::string& text, Objections& objections) {
  if (parse_rule(text)) return;
  const bool has_grid = parse_rule(text.substr(0, text.find(':'))).has_value();
  objections.push_back({"world.rule", kNobody, "the rule " + in_quotes(text) + " is not a B/S rule",
                        has_grid
                            ? "leave out the grid, and set width, height and wrap"
                            : "give the neighbour counts for birth and survival, like B36/S23"});
}

void check_entry(const Founders& founders, int index, const std::string& name, Size board,
                 Objections& objections) {
  const auto object = [&](const char* key, const std::string& message, const std::string& remedy) {
    objections.push_back({key, index, in_quotes(name) + message, remedy});
  };
  const LifeSpecies& pattern = pattern_of(founders);
  const Points& at = founders.settings.points("at");
  const bool has_density = founders.settings.real("soup") > 0;
  const auto is_cell = [](const Numbers& point) {
    return point.size() == 2 && point[0] == std::floor(point[0]) &&
           point[1] == std::floor(point[1]);
  };
  if (pattern.is_soup()) {
    if (!has_density) object("species.soup", " has no cells", "give soup a density above 0");
    if (founders.settings.integer("count") > 1 || !at.empty()) {
      object(at.empty() ? "species.count" : "species.at", " is a soup, which fills its region",
             "leave out at and count");
    }
  } else if (has_density) {
    object("species.soup", " is both a pattern and a soup", "leave out either the file or soup");
  } else if (!std::all_of(at.begin(), at.end(), is_cell)) {
    object("species.at", " has a place that is not two whole numbers",
           "write at = [[column, row]], counted from 0");
  } else if (std::ssize(at) > kMostCopies) {
    object("species.at", " has too many places", "give at most " + std::to_string(kMostCopies));
  } else if (at.size() > 1 && std::ssize(at) * pattern.population > board.area()) {
    object("species.at", " has more cells than the board", "give fewer places");
  }
}

// A round may have any number of regions up to `regions`.
const Founders* misfit_in_any_round(const Species& species, Size board, int regions) {
  for (int count = std::max(1, regions); count >= 1; --count) {
    if (const Founders* founders = misfit(species, board, count)) return founders;
  }
  return nullptr;
}

std::string how_to_make_room(const Species& species, Size board, int regions) {
  constexpr int kStep = 64;
  for (int side = kStep; side <= kLongestSide; side += kStep) {
    const Size larger{std::max(board.width, side), std::max(board.height, side)};
    if (misfit_in_any_round(species, larger, regions) != nullptr) continue;
    Texts sides;
    if (side > board.width) sides.push_back("world.width = " + std::to_string(side));
    if (side > board.height) sides.push_back("world.height = " + std::to_string(side));
    return "set " + join(sides, " and ") + ", or more";
  }
  return "no side of a board may be over " + std::to_string(kLongestSide) +
         ", so use fewer or smaller patterns";
}

void check_room(const Species& species, int index, const Settings& world, int regions,
                Objections& objections) {
  const Size board = board_or(world, kLongestFittedSide);
  const Founders* founders = misfit_in_any_round(species, board, regions);
  if (founders == nullptr) return;
  const LifeSpecies& pattern = pattern_of(*founders);
  const bool fixed = !founders->settings.points("at").empty();
  std::string message = in_quotes(species.name);
  if (!pattern.is_soup()) message += " is " + pattern.size.text() + " and";
  message += fixed ? " runs over the edge of" : " does not fit its share of";
  message += board == board_or(world, 0) ? " a board of " : " a board of at most ";
  objections.push_back({fixed ? "species.at" : "world.width", index, message + board.text(),
                        how_to_make_room(species, board, regions)});
}

// Walks both lists of runs in reading order.
bool share_a_cell(const LifeSpecies& a, const Box& a_box, const LifeSpecies& b, const Box& b_box) {
  if (!a_box.meets(b_box)) return false;
  auto i = a.runs.begin(), j = b.runs.begin();
  while (i != a.runs.end() && j != b.runs.end()) {
    const Box first{a_box.left + i->column, a_box.top + i->row, {i->length, 1}};
    const Box second{b_box.left + j->column, b_box.top + j->row, {j->length, 1}};
    if (first.meets(second)) return true;
    ++(std::pair(first.top, first.left) < std::pair(second.top, second.left) ? i : j);
  }
  return false;
}

// The copy meets itself among the setup's copies, so only a second meeting is an overlap.
bool overlaps_another(const LifeSpecies& pattern, const Box& box, const RoundSetup& setup) {
  int copies = 0;
  for (const Species& species : setup.species) {
    for (const Founders& other : species.founders) {
      for (const Box& other_box : fixed_boxes(other)) {
        if (share_a_cell(pattern, box, pattern_of(other), other_box) && ++copies == 2) return true;
      }
    }
  }
  return false;
}

}  // namespace

std::vector<Objection> find_objections(const RoundSetup& setup, int contestants) {
  Objections objections;
  check_rule(setup.world.text("rule"), objections);
  if (setup.rules.round_cap_decider == Decider::kEnergy) {
    objections.push_back({"contest.round_cap_decider", kNobody, "cells have no energy in Life",
                          "give population or growth"});
  }

  const Size board = board_or(setup.world, kLongestFittedSide);
  int colours = contestants, regions = 0, contestants_with_regions = 0;
  for (int index = 0; index < std::ssize(setup.species); ++index) {
    const Species& species = setup.species[index];
    if (species.role == Role::kPlant) {
      objections.push_back({"species.plant", index, "nothing is eaten in Life, so it has no plants",
                            "give competes = false for a species that only takes part"});
    }
    const bool competes = species.role == Role::kContestant;
    if (!competes) ++colours;
    if (!loose_pieces(species).empty()) ++(competes ? contestants_with_regions : regions);
    for (const Founders& founders : species.founders) {
      check_entry(founders, index, species.name, board, objections);
    }
  }
  if (colours > kMostColours) {
    objections.push_back({"tournament.format", kNobody,
                          "a round would have " + std::to_string(colours) +
                              " species, and Life has " + std::to_string(kMostColours) + " colours",
                          "list fewer, or play them in pairs with the format round-robin"});
  }
  if (!objections.empty()) return objections;

  regions += std::min(contestants, contestants_with_regions);
  for (int index = 0; index < std::ssize(setup.species); ++index) {
    check_room(setup.species[index], index, setup.world, regions, objections);
  }
  return objections;
}

void find_doubts(const Source& source, const Founders& founders, const RoundSetup& setup,
                 Diagnostics& warnings) {
  const LifeSpecies& pattern = pattern_of(founders);
  const std::optional<Rule> played = parse_rule(setup.world.text("rule"));
  if (pattern.rule && played && *pattern.rule != *played) {
    warnings.push_back({source.at(pattern.rule_line),
                        "the pattern was made for " + pattern.rule->text() +
                            " but is played under " + played->text(),
                        "set world.rule = \"" + pattern.rule->text() + "\" if that is not meant"});
  }
  if (!pattern.grid.empty()) {
    const Size board = board_or(setup.world, 0);
    const std::string grid = (setup.world.flag("wrap") ? "t" : "p") + std::to_string(board.width) +
                             "," + std::to_string(board.height);
    if (lower_case(pattern.grid) != grid) {
      warnings.push_back({source.at(pattern.rule_line),
                          "the pattern was made for the grid " + in_quotes(pattern.grid) +
                              ", which is not this board",
                          "set world.width, world.height and world.wrap if it needs its own"});
    }
  }
  for (const Box& box : fixed_boxes(founders)) {
    if (!overlaps_another(pattern, box, setup)) continue;
    warnings.push_back({source.at(1),
                        "at [" + std::to_string(box.left) + ", " + std::to_string(box.top) +
                            "] the pattern shares live cells with another",
                        "move one, or the seed decides which is on top when they meet"});
    break;
  }
}

}  // namespace palestra::life
