#pragma once

#include <map>

#include "core/round/referee.hpp"
#include "core/tournament/scheduling/scheduler.hpp"
#include "core/tournament/tally.hpp"
#include "support/scripted_world.hpp"

namespace palestra {

// The rounds played so far, as a journal would hold them.
struct Played {
  RoundLookup lookup() const {
    return [this](std::uint64_t key) -> std::optional<Outcome> {
      const auto found = rounds.find(key);
      return found == rounds.end() ? std::nullopt : std::optional(found->second);
    };
  }

  void play(const Plan& plan, Scheduler& scheduler, const RoundTicket& ticket) {
    rounds[ticket.key] = outcome_of(play_round(plan.type(), plan.round_setup(ticket)));
    scheduler.finish(ticket.key, rounds[ticket.key], 0.01);
  }

  // One round at a time, to the end.
  Results play_in_turn(const Plan& plan) {
    Scheduler scheduler(plan, lookup(), 1);
    while (const auto next = scheduler.next(0)) play(plan, scheduler, next->ticket);
    return tally(plan, lookup());
  }

  std::map<std::uint64_t, Outcome> rounds;
};

}  // namespace palestra
