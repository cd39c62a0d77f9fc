#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/tournament/formats/format.hpp"
#include "core/tournament/standings/ratings.hpp"

namespace palestra {

// One playing of a plan's tournament: the format, seeded, with species in place of entrants.
class Season {
 public:
  Season(const Plan& plan, int replicate);

  // The matches of the present stage; none when the season is over.
  const std::vector<Pairing>& stage() const { return stage_; }
  void advance(const std::vector<Score>& scores);

  std::vector<Pairing> likely(std::size_t count) const;
  std::size_t certain_ahead() const { return format_->certain_ahead(); }
  double expected_matches() const { return format_->expected_matches(); }
  std::shared_ptr<const Evolution> evolution() const { return format_->evolution(); }

  // The contestants, best first, each with its place from 1. `scores` are those of the present
  // stage, which count if the format takes unfinished ones.
  std::vector<std::pair<int, int>> places(const std::vector<Score>& scores);
  // The same by rating alone, with those that have none last.
  std::vector<std::pair<int, int>> places(const std::map<int, Rating>& ratings) const;

 private:
  std::vector<Pairing> with_species(std::vector<Pairing> pairings) const;

  std::vector<int> entrants_;  // species in order of seeding
  std::unique_ptr<Format> format_;
  std::vector<Pairing> stage_;
};

// About how many, without the cost of drawing up a stage.
double matches_in_a_season(const Plan& plan);

}  // namespace palestra
