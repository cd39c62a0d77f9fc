#include "core/tournament/match.hpp"

#include <algorithm>
#include <numeric>

namespace palestra {

Outcome outcome_of(const RoundResult& result) {
  return {result.carry, static_cast<std::int32_t>(result.cycles),
          static_cast<std::int16_t>(result.winner), result.ending};
}

Match::Match(const Plan& plan, int variant, int replicate, Pairing pairing)
    : plan_(&plan),
      variant_(variant),
      pairing_(std::move(pairing)),
      sides_by_name_(pairing_.species.size()) {
  const auto name = [&](int side) -> const std::string& {
    return plan.species()[pairing_.species[side]].name;
  };
  std::iota(sides_by_name_.begin(), sides_by_name_.end(), 0);
  std::sort(sides_by_name_.begin(), sides_by_name_.end(),
            [&](int a, int b) { return name(a) < name(b); });

  // The variant takes no part, so the points of a sweep are compared on the same seeds.
  Hash hash;
  hash.add(plan.job().seed).add(replicate).add(pairing_.meeting);
  for (const int side : sides_by_name_) hash.add(name(side));
  seed_ = hash.value();

  for (const int species : pairing_.species) {
    side_hashes_.push_back(plan.species_hash(variant, species));
  }
  score_.wins.resize(pairing_.species.size());
}

bool Match::is_chain() const {
  return plan_->variant(variant_).carries || plan_->variant(variant_).counts_on;
}

int Match::side_seeded(std::int64_t number, std::size_t position) const {
  return sides_by_name_[((seed_ >> 32) + number + position) % sides_by_name_.size()];
}

RoundTicket Match::ticket(std::int64_t number, const Carry& carry) const {
  const Plan::Variant& variant = plan_->variant(variant_);
  RoundTicket ticket{0, variant_, {}, Hash().add(seed_).add(number).value() >> 1, {}, number};
  if (number >= variant.carries_from) ticket.carry.value = carry.value;
  if (number >= variant.counts_from) ticket.carry.clock = carry.clock;
  ticket.contestants.reserve(sides_by_name_.size());
  for (std::size_t position = 0; position < sides_by_name_.size(); ++position) {
    ticket.contestants.push_back(pairing_.species[side_seeded(number, position)]);
  }
  const auto key_from = [&](std::uint64_t common) {
    Hash key;
    key.add(common).add(ticket.seed).add(ticket.carry.clock);
    key.add(ticket.carry.value.has_value()).add(ticket.carry.value.value_or(0));
    for (std::size_t position = 0; position < sides_by_name_.size(); ++position) {
      key.add(side_hashes_[side_seeded(number, position)]);
    }
    if (const auto changes = plan_->later_changes_hash(number)) {
      // The decider is in no variant's hash whose own round_cycle_cap is off.
      key.add(*changes).add(static_cast<int>(variant.rules.round_cap_decider));
    }
    return key.value();
  };
  ticket.key = key_from(variant.hash);
  ticket.history = variant.history == variant.hash ? ticket.key : key_from(variant.history);
  return ticket;
}

int Match::winning_side(std::int64_t number, const Outcome& outcome) const {
  const std::int64_t position = outcome.winner - std::ssize(plan_->residents());
  if (position < 0 || position >= std::ssize(sides_by_name_)) return kNobody;
  return side_seeded(number, position);
}

void Match::record(const Outcome& outcome) {
  rule().record(score_, winning_side(score_.rounds + 1, outcome), outcome.ending);
  if (plan_->variant(variant_).carries) carry_.value = outcome.carry;
  if (plan_->variant(variant_).counts_on) carry_.clock += outcome.cycles;
}

}  // namespace palestra
