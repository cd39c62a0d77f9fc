#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/tournament/tally.hpp"

namespace palestra {

// A tournament's results with the words to tell them in. It needs no engine, so it can be read
// from a file of any release.
struct Summary {
  struct Variant {
    std::string label;  // its point of the sweep: "world.sun_energy = 30"
    std::string mode;   // "contest", "study" or "survival"
    std::string rule;
    std::int64_t min_rounds = 0, win_cap = 0;
    // In a sweep, a hash of how its rounds ended, down to each species' last energy. The digests
    // will not do for that: they differ as soon as the species' texts do.
    std::optional<std::uint64_t> course;

    Stopping stopping() const { return stopping_of(rule == "fixed", win_cap); }
  };

  // What became of a species in the rounds of a study that ran their full length.
  struct Fate {
    int variant = 0, species = 0;
    std::int64_t rounds = 0;
    std::int64_t survived = 0;  // those at whose end it was still there
    // The first sampled cycles after it died out, rising. A plant has none: it can be sown again.
    std::vector<std::int64_t> deaths;
    Estimate population, energy;  // at the end, over all those rounds

    // The rounds that ended with none of a plant.
    std::int64_t absences() const { return rounds - survived - std::ssize(deaths); }
    double median_death() const;
  };

  struct FoulCount {
    std::int64_t times = 0, earliest_cycle = 0;
  };
  using Fouls = std::map<std::pair<int, std::string>, FoulCount>;  // by species and act

  std::string world, format;
  int replicates = 1;
  Texts species;
  std::vector<Variant> variants;
  Results results;
  // Only a published file tells of these, and of the variants' courses.
  Fouls fouls;
  std::vector<Fate> fates;                // by variant and species
  std::map<int, std::int64_t> cut_short;  // by variant, the rounds of a study that are in no fate

  // Whether every variant is a study.
  bool is_study() const;
  // The species that run a gauntlet, in rising order; any other format has none.
  std::vector<int> challengers(int variant) const;
};

// The rows of a variant, from a table that is in order of variant.
template <class Row>
std::span<const Row> rows_of_variant(const std::vector<Row>& rows, int variant) {
  const auto start = [&](int from) {
    return std::partition_point(rows.begin(), rows.end(),
                                [&](const Row& row) { return row.variant < from; });
  };
  return {start(variant), start(variant + 1)};
}

// As Summary::Variant::label.
std::string variant_label(const Plan& plan, int variant);

Summary summarise(const Plan& plan, Results results);

// Replaces the standings' ratings by those that the matches' scores give.
void rate_again(Summary& summary);

// Says which matches tell their sides apart. It remembers, since a million have only a few scores.
class Evidence {
 public:
  explicit Evidence(const Summary& summary) : summary_(summary) {}

  bool tells_apart(const MatchResult& match);

 private:
  const Summary& summary_;
  std::map<std::pair<Stopping, std::vector<std::int64_t>>, bool> known_;
};

}  // namespace palestra
