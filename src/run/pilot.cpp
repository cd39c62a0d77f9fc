#include "run/pilot.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <future>
#include <mutex>

#include "core/round/referee.hpp"
#include "job/changes.hpp"
#include "mpi/clock.hpp"

namespace palestra {
namespace {

// No match may take up a thread for more than this share of the pilot while others wait.
constexpr double kMatchShare = 0.1, kStudyShare = 0.25;
constexpr double kOvertime = 1.25;

// Where a round stood after some cycle.
struct Mark {
  double seconds, cycle, work;
};

// A round of fixed length is taken to go on at the pace of its second half. Of a contest nothing is
// known but that it lasts at least so long, and at most to its cap.
RoundCost foretell(const std::vector<Mark>& marks, const RoundSetup& setup, double saved_cycle) {
  const Mark &last = marks.back(), &half = marks[marks.size() / 2],
             &late = marks[marks.size() * 3 / 4];
  const auto pace = [](const Mark& from, const Mark& to, double Mark::*amount) {
    return (to.*amount - from.*amount) / std::max(to.cycle - from.cycle, 1.0);
  };
  const RoundRules& rules = setup.rules;
  auto end = static_cast<double>(longest_round(rules, setup.changes));
  if (rules.duel_cycle_cap > 0) end = std::min(end, static_cast<double>(rules.duel_cycle_cap));
  end = std::max(end, last.cycle);
  const double spent = saved_cycle > 0 ? 0 : last.seconds;
  const double cycles_left = std::max(end - (saved_cycle > 0 ? saved_cycle : last.cycle), 0.0);
  const double rest = pace(marks.size() > 2 ? half : marks[0], last, &Mark::seconds) * cycles_left;

  RoundCost cost{.cut_short = setup.in_contest(), .share_played = last.cycle / end};
  if (const double before = pace(half, late, &Mark::work); before > 0) {
    cost.growth = pace(late, last, &Mark::work) / before;
  }
  cost.seconds =
      setup.in_contest()
          ? Range{spent, spent + std::min(rest, std::sqrt(last.seconds * rest)), spent + rest}
          : Range{spent + rest / 2, spent + rest, spent + 2 * rest * std::max(cost.growth, 1.0)};
  return cost;
}

int bytes_that_differ(auto one, auto other) {
  int count = 0;
  for (auto bits = std::bit_cast<std::uint64_t>(one) ^ std::bit_cast<std::uint64_t>(other);
       bits != 0; bits >>= 8) {
    count += (bits & 0xFF) != 0 ? 1 : 0;
  }
  return count;
}

// Results files are compressed, so a number takes room only where it differs from the same
// species' last one. That is several bytes for an energy in DarwinBots, and none for a still life.
double changing_bytes(const RoundResult& result) {
  const std::vector<Sample>& trace = result.trace;
  const std::vector<double>& statistics = result.statistics;
  if (trace.empty()) return 0;
  const std::size_t species = static_cast<std::size_t>(trace.back().species) + 1;
  double count = 0;
  for (std::size_t row = species; row < trace.size(); ++row) {
    count += bytes_that_differ(trace[row].population, trace[row - species].population) +
             bytes_that_differ(trace[row].energy, trace[row - species].energy);
  }
  const std::size_t stride = species * (statistics.size() / trace.size());
  for (std::size_t index = stride; index < statistics.size(); ++index) {
    count += bytes_that_differ(statistics[index], statistics[index - stride]);
  }
  return count;
}

class PilotRun {
 public:
  PilotRun(const Pilot& pilot, const std::vector<MatchResult>& matches)
      : pilot_(pilot), matches_(matches) {}

  std::vector<MatchSample> run() {
    std::vector<std::future<void>> threads;
    threads.reserve(pilot_.threads);
    for (int thread = 0; thread < pilot_.threads; ++thread) {
      threads.push_back(std::async(std::launch::async, [this] { work(); }));
    }
    try {
      for (std::future<void>& thread : threads) {
        while (thread.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
          pilot_.check_stop();
        thread.get();
      }
    } catch (...) {
      stopped_ = true;
      throw;
    }
    return std::move(samples_);
  }

 private:
  double elapsed() const { return stopped_ ? 2 * pilot_.seconds : wall_seconds() - start_; }

  void work() {
    for (std::size_t index = next_++; index < matches_.size() && elapsed() < pilot_.seconds;
         index = next_++) {
      MatchSample sample = play_match(matches_[index]);
      const std::scoped_lock lock(mutex_);
      samples_.push_back(std::move(sample));
    }
  }

  std::optional<Outcome> stored(const RoundTicket& ticket) {
    const std::scoped_lock lock(mutex_);
    return pilot_.known(ticket.key);
  }

  MatchSample play_match(const MatchResult& wanted) {
    const Plan& plan = pilot_.plan;
    const bool is_contest = plan.variant(wanted.variant).rules.mode == Mode::kContest;
    const double even_share = pilot_.threads / static_cast<double>(matches_.size());
    const double share = std::max(even_share, is_contest ? kMatchShare : kStudyShare);
    const double until = std::min(elapsed() + share * pilot_.seconds, pilot_.seconds);

    Match match(plan, wanted.variant, wanted.replicate, wanted.pairing);
    MatchSample sample{wanted.variant};
    while (!match.score().finished() && (sample.rounds.empty() || elapsed() < until)) {
      const RoundTicket ticket = match.ticket(match.score().rounds + 1);
      std::optional<Outcome> outcome = stored(ticket);
      if (!outcome) {
        // A study that is cut off says nearly as much as a whole one, but a contest does not.
        const double end =
            is_contest ? kOvertime * pilot_.seconds : until + kMatchShare * pilot_.seconds;
        outcome = play_round(ticket, end, sample.rounds.emplace_back());
        if (!outcome) break;
        ++sample.rounds_finished;
      }
      match.record(*outcome);
    }
    sample.score = match.score();
    return sample;
  }

  std::optional<Outcome> play_round(const RoundTicket& ticket, double end, RoundCost& cost) const {
    constexpr double kMarkSeconds = 0.02;
    const double begun = thread_cpu_seconds();
    const RoundSetup setup = pilot_.plan.round_setup(ticket);
    Referee referee(pilot_.plan.type(), setup);
    std::vector<Mark> marks;
    const auto mark = [&] {
      marks.push_back({thread_cpu_seconds() - begun, static_cast<double>(referee.cycle()),
                       static_cast<double>(referee.world().agent_cycles())});
    };
    mark();
    // The clock is read once in so many cycles, or it would cost as much as the quickest of them.
    for (std::int64_t stride = 1; !referee.finished() && (marks.size() == 1 || elapsed() < end);) {
      for (auto left = stride; left > 0 && !referee.finished(); --left) referee.step();
      mark();
      const bool quick = marks.back().seconds - marks[marks.size() - 2].seconds < kMarkSeconds;
      stride = quick ? stride + stride / 4 + 1 : std::max<std::int64_t>(stride / 2, 1);
    }

    const RoundResult& result = referee.result();
    const auto saved = static_cast<double>(pilot_.saved_cycle(ticket));
    if (referee.finished()) {
      cost.seconds =
          Range::exactly(marks.back().seconds * std::max(1 - saved / marks.back().cycle, 0.0));
    } else {
      cost = foretell(marks, setup, saved);
    }
    const double stretch = cost.cut_short ? 2 : 1 / cost.share_played;
    cost.changing_bytes = stretch * changing_bytes(result);
    for (const Survivor& one : result.genomes)
      cost.text_bytes += static_cast<double>(one.text.size());
    for (const Ancestor& one : result.lineage) {
      cost.text_bytes += static_cast<double>(sizeof one + one.text.size());
    }
    return referee.finished() ? std::optional(outcome_of(result)) : std::nullopt;
  }

  const Pilot& pilot_;
  const std::vector<MatchResult>& matches_;
  const double start_ = wall_seconds();
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  std::vector<MatchSample> samples_;
};

}  // namespace

std::vector<MatchSample> Pilot::play(const std::vector<MatchResult>& matches) const {
  return PilotRun(*this, matches).run();
}

}  // namespace palestra
