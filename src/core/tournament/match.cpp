#include "core/tournament/match.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace palestra {
namespace {

constexpr double kWholeShare = 255;

// The share goes in a straight line from each sample to the next.
double mean_energy_share(const std::vector<Sample>& trace) {
  double area = 0, share = 0.5, cycle = 0;
  for (std::size_t row = 1; row < trace.size(); ++row) {
    const Sample& last = trace[row];
    if (last.species == 0 || last.species != trace.back().species) continue;
    const double own = std::max(last.energy, 0.0),
                 both = own + std::max(trace[row - 1].energy, 0.0);
    const double before = std::exchange(share, both > 0 && std::isfinite(both) ? own / both : 0.5);
    area += (before + share) / 2 * (last.cycle - cycle);
    cycle = last.cycle;
  }
  return cycle > 0 ? area / cycle : share;
}

}  // namespace

const std::string& name_of_side(const Plan& plan, const Pairing& pairing, int side) {
  if (side == 0 && pairing.entrant) return pairing.entrant->name;
  return plan.species()[pairing.species[side]].name;
}

Outcome outcome_of(const RoundResult& result) {
  return {
      result.carry, static_cast<std::int32_t>(result.cycles),
      static_cast<std::int16_t>(result.winner), result.ending,
      static_cast<std::uint8_t>(maths::round_even(kWholeShare * mean_energy_share(result.trace)))};
}

Match::Match(const Plan& plan, int variant, int replicate, Pairing pairing)
    : plan_(&plan),
      variant_(variant),
      pairing_(std::move(pairing)),
      sides_by_name_(pairing_.species.size()) {
  // New entrants go by their model's name, so that they are all compared on the same seeds.
  const Entrant* entrant = pairing_.entrant.get();
  const auto name = [&](int side) -> const std::string& {
    return plan.species()[side == 0 && entrant ? entrant->model : pairing_.species[side]].name;
  };
  std::iota(sides_by_name_.begin(), sides_by_name_.end(), 0);
  std::sort(sides_by_name_.begin(), sides_by_name_.end(),
            [&](int a, int b) { return name(a) < name(b); });

  // The variant takes no part, so the points of a sweep are compared on the same seeds.
  Hash hash;
  hash.add(plan.job().seed).add(replicate).add(pairing_.meeting);
  for (const int side : sides_by_name_) hash.add(name(side));
  if (entrant != nullptr) hash.add("bred");
  seed_ = hash.value();

  for (const int species : pairing_.species) {
    const bool is_new = entrant != nullptr && species == entrant->species;
    side_hashes_.push_back(is_new ? entrant->hash : plan.species_hash(variant, species));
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
  if (pairing_.entrant) ticket.entrant = *pairing_.entrant;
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

// Half is for the win. Half is for the first side's share of the energy over the length that the
// cap allows, with the outcome standing for the cycles after the end: a quick win is best, and a
// long fight is better than a quick death.
double Match::grade(std::int64_t number, const Outcome& outcome) const {
  if (outcome.ending == Ending::kError) return 0;
  const RoundRules& rules = plan_->variant(variant_).rules;
  const int winner = winning_side(number, outcome);
  const double share = outcome.energy_share / kWholeShare;
  const double during = side_seeded(number, 1) == 0 ? share : 1 - share;
  const double after = winner == kNobody ? 0.5 : winner == 0 ? 1 : 0;
  const std::int64_t cap = rules.round_cycle_cap > 0 ? rules.round_cycle_cap : rules.duel_cycle_cap;
  const double played = outcome.cycles < cap ? outcome.cycles / static_cast<double>(cap) : 1;
  return ((winner == 0 ? 1 : 0) + played * during + (1 - played) * after) / 2;
}

void Match::record(const Outcome& outcome) {
  if (pairing_.entrant) {
    score_.grade += grade(score_.rounds + 1, outcome);
    score_.fouled = score_.fouled || (outcome.ending == Ending::kDisqualification &&
                                      winning_side(score_.rounds + 1, outcome) != 0);
  }
  rule().record(score_, winning_side(score_.rounds + 1, outcome), outcome.ending);
  if (plan_->variant(variant_).carries) carry_.value = outcome.carry;
  if (plan_->variant(variant_).counts_on) carry_.clock += outcome.cycles;
}

}  // namespace palestra
