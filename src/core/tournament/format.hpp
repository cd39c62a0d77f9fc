#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/tournament/match.hpp"

namespace palestra {

// Orders the final table: compared from the left, more is better, equals share a place.
using Merit = std::array<double, 3>;

// A tournament format: its next matches follow from the results so far and from nothing else.
// It numbers the entrants from 0 in order of seeding; Season turns them into species.
// A match that ended in an error counts as undecided.
class Format {
 public:
  virtual ~Format() = default;

  // The matches of the present stage, which may be played side by side. None when it is over.
  virtual std::vector<Pairing> stage() const = 0;
  // Takes a finished score for each match of the stage, and moves on to the next.
  virtual void advance(const std::vector<Pairing>& stage, const std::vector<Score>& scores) = 0;
  // Each entrant's, after the stages so far.
  virtual std::vector<Merit> merits() const = 0;

  // About how many matches there will be in all, for the progress bar.
  virtual double expected_matches() const = 0;
  // Up to `count` matches that will probably follow the present stage, likeliest first.
  virtual std::vector<Pairing> likely(std::size_t /*count*/) const { return {}; }
};

// Points and rounds of each entrant. A match is worth 1 to its winner, or 1/2 to both if undecided.
struct LeagueTable {
  struct Row {
    double points = 0, matches = 0, round_difference = 0;
  };

  explicit LeagueTable(int entrants) : rows(entrants) {}
  void add(const std::vector<Pairing>& duels, const std::vector<Score>& scores);

  std::vector<Row> rows;
};

std::unique_ptr<Format> make_contest(int entrants);
std::unique_ptr<Format> make_round_robin(int entrants);
// The first `challengers` entrants meet each of the others.
std::unique_ptr<Format> make_gauntlet(int entrants, int challengers);
// 0 stages means ceil(log2 N) + 1.
std::unique_ptr<Format> make_swiss(int entrants, int stages);
// The first `ranked` entrants are the ladder as it stands.
std::unique_ptr<Format> make_ladder(int entrants, int ranked);
std::unique_ptr<Format> make_cup(int entrants, bool groups);
std::unique_ptr<Format> make_hill(int entrants);

}  // namespace palestra
