#pragma once

#include <memory>
#include <optional>
#include <unordered_set>

#include "core/round/breeder.hpp"
#include "core/tournament/formats/evolve/cast.hpp"
#include "core/tournament/formats/evolve/evolution.hpp"

namespace palestra {

// Turns what a world's operators make into candidates, and drops what is not fit to play.
class Nursery {
 public:
  // A candidate that a child may take parts from. The default is none.
  struct Mate {
    int number = kNobody;
    std::string text;
  };

  // The plan's world must have operators.
  Nursery(const Plan& plan, const Cast& cast);

  const Breeder& breeder() const { return *breeder_; }
  Candidate start() const;

  // A child of `parent` that is unlike every candidate so far, or nothing if many tries give none.
  // The caller fills in its parent and generation.
  std::optional<Candidate> breed(const Candidate& parent, const Mate& mate, Random& random);
  // The parent without some of its parts, if that is fit to play.
  std::optional<Candidate> prune(const Candidate& parent, std::span<const int> parts);

 private:
  // Nothing if it does not load, is too long, does not suit the job's world, or draws more advice
  // than the start, as a store that is a foul does.
  std::optional<Entrant> examine(const std::string& text) const;
  std::size_t advice_on(const std::string& text, const RoundSetup& setup) const;
  Candidate enrol(Entrant entrant, const Child& child, int mate = kNobody);

  const Plan& plan_;
  std::unique_ptr<Breeder> breeder_;
  Entrant start_;
  RoundSetup duel_;  // of a rival and the start, which is last
  std::size_t start_advice_;
  std::unordered_set<std::uint64_t> seen_;
  int next_species_;
};

}  // namespace palestra
