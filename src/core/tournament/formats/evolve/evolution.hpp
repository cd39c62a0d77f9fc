#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/tournament/entrant.hpp"
#include "core/tournament/formats/evolve/proof.hpp"

namespace palestra {

// A species that the search has tried. Candidates are numbered as they are bred, and 0 is the
// start.
struct Candidate {
  std::shared_ptr<const Entrant> entrant;
  int generation = 0;
  int parent = kNobody, mate = kNobody;
  std::string operation, donor, detail;  // as in Child
  int parts = 0;

  // Over all its rounds in the search. They flatter those that were chosen by them.
  std::int64_t rounds = 0, wins = 0;
  double grades = 0;
  bool fouled = false;

  double score() const { return rounds > 0 ? grades / static_cast<double>(rounds) : 0; }
};

// Where the search stood after a generation, or after the pruning, which counts as the last.
struct Generation {
  std::int64_t spent = 0;  // rounds so far
  int best = 0;
  // The best's mean grade and share of wins in this generation's last race, and by how much its
  // grade beat that of the best before it there.
  double score = 0, won = 0, gain = 0;
};

// All that an `evolve` has done so far.
struct Evolution {
  std::int64_t budget = 0;
  std::vector<Candidate> candidates;
  std::vector<Generation> generations;
  std::vector<ProofRow> proof;  // empty until it has been played

  int best() const { return generations.empty() ? 0 : generations.back().best; }
  // The candidates that are no species of the job: all but the start.
  std::span<const Candidate> bred() const { return std::span(candidates).subspan(1); }
  std::int64_t spent() const { return generations.empty() ? 0 : generations.back().spent; }
};

}  // namespace palestra
