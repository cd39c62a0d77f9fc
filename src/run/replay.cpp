#include "run/replay.hpp"

#include <algorithm>

#include "core/round/signature.hpp"
#include "job/load_job.hpp"

namespace palestra {

Replay::Replay(const Worlds& worlds, ResultsFile file, std::int64_t match, std::int64_t number)
    : located_(file.locate(match, number)),
      plan_(plan_from_text(worlds, file.job(), file.path())),
      other_engine_(disagreement(file.signature(), engine_signature(plan_.type()))) {
  const auto& [variant, replicate, stage, pairing, score] = located_.match;
  const auto competes = [&](int species) {
    const Entrant* entrant = located_.match.pairing.entrant.get();
    const bool is_new = entrant != nullptr && species == entrant->species;
    return std::ranges::binary_search(plan_.contestants(), is_new ? entrant->model : species);
  };
  if (variant >= plan_.variant_count() || !std::ranges::all_of(pairing.species, competes)) {
    throw InputError({file.path()}, "its tables do not fit its job", "play the job again");
  }
  Carry carry = located_.carry;
  if (!plan_.variant(variant).counts_on) carry.clock = 0;
  ticket_ = Match(plan_, variant, replicate, pairing).ticket(number, carry);
  setup_ = plan_.round_setup(ticket_);
}

Referee Replay::play(const std::function<void(const Referee&)>& watch,
                     const std::function<void(const Referee&, Decider)>& watch_time_limit) const {
  Referee referee(plan_.type(), setup_);
  if (watch_time_limit) {
    referee.watch_time_limit([&](Decider decider) { watch_time_limit(referee, decider); });
  }
  for (watch(referee); !referee.finished(); watch(referee)) referee.step();
  referee.watch_time_limit({});
  return referee;
}

}  // namespace palestra
