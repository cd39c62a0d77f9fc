#pragma once

#include <compare>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/tournament/plan.hpp"

namespace palestra {

// Who meets.
struct Pairing {
  std::vector<int> species;                // the sides
  int meeting = 0;                         // how often they have met before in this tournament
  std::shared_ptr<const Entrant> entrant;  // the first side of a duel, if the format brought it

  auto operator<=>(const Pairing&) const = default;
};

const std::string& name_of_side(const Plan& plan, const Pairing& pairing, int side);

// What a match needs to know of a finished round.
struct Outcome {
  double carry = 0;
  std::int32_t cycles = 0;
  std::int16_t winner = kNobody;  // numbered within the round
  Ending ending = Ending::kVoid;
  // In 255ths, the last seeded species' share of the energy of the last two, averaged over the
  // round's cycles. It fits the spare byte of what is held for each of millions of rounds.
  std::uint8_t energy_share = 0;
};

Outcome outcome_of(const RoundResult& result);

// Finds a finished round by its key.
using RoundLookup = std::function<std::optional<Outcome>(std::uint64_t key)>;

// Names the rounds of one match, and folds their outcomes in round order.
class Match {
 public:
  Match(const Plan& plan, int variant, int replicate, Pairing pairing);

  const Pairing& pairing() const { return pairing_; }
  const Score& score() const { return score_; }
  const MatchRule& rule() const { return plan_->variant(variant_).rule; }
  // Whether a round's inputs are unknown until the round before it has finished.
  bool is_chain() const;

  // Round `number`, from 1. In a chain that must be the next round to fold.
  RoundTicket ticket(std::int64_t number) const { return ticket(number, carry_); }
  RoundTicket ticket(std::int64_t number, const Carry& carry) const;

  // The side that won round `number`, or kNobody.
  int winning_side(std::int64_t number, const Outcome& outcome) const;

  // Folds the next round.
  void record(const Outcome& outcome);

 private:
  int side_seeded(std::int64_t number, std::size_t position) const;
  double grade(std::int64_t number, const Outcome& outcome) const;

  const Plan* plan_;
  int variant_;
  Pairing pairing_;
  std::vector<int> sides_by_name_;
  std::vector<std::uint64_t> side_hashes_;
  std::uint64_t seed_ = 0;
  Score score_;
  Carry carry_;
};

}  // namespace palestra
