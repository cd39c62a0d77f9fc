#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/tournament/match.hpp"

namespace palestra {

struct Evolution;

// Orders the final table: compared from the left, more is better, equals share a place.
using Merit = std::array<double, 3>;

// A tournament format: its next matches follow from the results so far and from nothing else.
// It numbers the entrants from 0 in order of seeding; Season turns them into species.
// A match that ended in an error counts as undecided.
class Format {
 public:
  virtual ~Format() = default;

  // Called once before the first stage, for work that a mere look at the format should not cost.
  virtual void open() {}
  // The matches of the present stage, which may be played side by side. None when it is over.
  virtual std::vector<Pairing> stage() const = 0;
  // Takes a finished score for each match of the stage, and moves on to the next.
  virtual void advance(const std::vector<Pairing>& stage, const std::vector<Score>& scores) = 0;
  // Each entrant's, after the stages so far.
  virtual std::vector<Merit> merits() const = 0;
  // Whether advance() also takes scores that are not finished, so that the places of a run that
  // is not complete count its present stage.
  virtual bool takes_unfinished() const { return false; }

  // About how many matches there will be in all, for the progress bar.
  virtual double expected_matches() const = 0;
  // Up to `count` matches that will probably follow the present stage, likeliest first.
  virtual std::vector<Pairing> likely(std::size_t /*count*/) const { return {}; }

  // How many of those are certain, whatever the present stage's results.
  virtual std::size_t certain_ahead() const { return 0; }

  // The record of a format that breeds. Its own entrants have no seeding, so it gives its pairings
  // as species, and its places follow from the proof and not from merits().
  virtual std::shared_ptr<const Evolution> evolution() const { return nullptr; }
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

// All the entrants in one match, which is also what any format comes to with fewer than two.
std::unique_ptr<Format> make_contest(const Draw& draw);

}  // namespace palestra
