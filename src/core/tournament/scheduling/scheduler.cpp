#include "core/tournament/scheduling/scheduler.hpp"

#include <algorithm>

namespace palestra {
namespace {

// Matches are opened a window at a time, so that memory does not grow with the tournament.
constexpr std::size_t kLeastOpenMatches = 2000, kOpenMatchesPerThread = 16;

// The rest are fitted with bench/runner/simulate_cluster.
// A match is late when only so many of its longest rounds fit, end to end, into the time left.
constexpr double kLateRounds = 3;
// A needless round costs one thread its length, and a late one costs them all. So it is worth
// starting if its chance, times the threads, comes to this.
constexpr double kWorthTheRisk = 4;
// The share of the run by which it may overrun before any round is risked to prevent that.
constexpr double kSlack = 0.02;
// A match's first round tells the most about it, so its surprise counts so many times.
constexpr double kFirstRoundFactor = 4;

}  // namespace

Scheduler::Scheduler(const Plan& plan, RoundLookup known, int threads)
    : plan_(plan), known_(std::move(known)), threads_(threads), forecast_(plan.species().size()) {
  open_matches();
}

void Scheduler::open_matches() {
  const std::size_t window = std::max(kLeastOpenMatches, kOpenMatchesPerThread * threads_);
  while (matches_.size() < window && (!unopened_.empty() || open_season())) {
    if (unopened_.empty()) continue;
    const SeasonRef season = unopened_.front();
    const std::size_t index = season->opened++;
    if (season->opened == season->scores.size()) unopened_.pop_front();

    const Pairing& pairing = season->season.stage()[index];
    const auto guessed = season->guesses.extract(pairing);
    const Id id = guessed ? guessed.mapped() : open(season, pairing);
    matches_.at(id).index = index;
    matches_.at(id).chance = 1;
    update(id);
  }
}

bool Scheduler::open_season() {
  const std::int64_t count = plan_.season_count();
  if (seasons_opened_ == count) return false;
  const int variant = static_cast<int>(seasons_opened_ / plan_.replicates());
  const int replicate = static_cast<int>(seasons_opened_++ % plan_.replicates());
  seasons_.push_back({variant, replicate, Season(plan_, replicate)});
  progress_.matches_expected = seasons_.back().season.expected_matches() * count;
  begin_stage(std::prev(seasons_.end()));
  return true;
}

void Scheduler::begin_stage(SeasonRef season) {
  if (season->season.stage().empty()) {
    while (!season->guesses.empty()) drop(season->guesses.begin()->second);
    seasons_.erase(season);
    return;
  }
  season->scores.assign(season->season.stage().size(), {});
  season->opened = season->closed = 0;
  season->wants_guesses = any_wants_guesses_ = true;
  unopened_.push_back(season);
}

Scheduler::Id Scheduler::open(SeasonRef season, const Pairing& pairing) {
  OpenMatch rounds(Match(plan_, season->variant, season->replicate, pairing));
  matches_.emplace(++serial_, MatchState{std::move(rounds), season});
  return serial_;
}

// Takes in every round of a match that needs no new work, then closes it or offers its next.
void Scheduler::update(Id id) {
  MatchState& state = matches_.at(id);
  std::optional<RoundTicket> ticket;
  while ((ticket = state.rounds.next_round())) {
    const std::optional<Outcome> outcome = known_(ticket->key);
    if (!outcome) {
      const auto running = running_.find(ticket->key);
      if (running == running_.end()) break;
      running->second.waiting.emplace_back(id, state.rounds.started() + 1);
      state.times.start(running->second.started);
    }
    state.rounds.start(ticket->key, outcome);
  }
  state.offer = 0;
  if (state.rounds.match().score().finished()) {
    close(id);
  } else if (ticket) {
    offer(id, state);
  }
}

void Scheduler::close(Id id) {
  const MatchState& state = matches_.at(id);
  if (state.chance < 1) return drop(id);
  const SeasonRef season = state.season;
  season->scores[state.index] = state.rounds.match().score();
  drop(id);
  ++progress_.matches_done;
  if (++season->closed < season->scores.size()) return;
  season->season.advance(season->scores);
  begin_stage(season);
}

void Scheduler::drop(Id id) {
  const auto node = matches_.extract(id);
  const MatchState& state = node.mapped();
  if (state.chance < 1) state.season->guesses.erase(state.rounds.match().pairing());
  for (const std::uint64_t key : state.rounds.keys_under_way()) {
    RunningRound& running = running_.at(key);
    std::erase_if(running.waiting, [&](const auto& waiter) { return waiter.first == id; });
    if (!running.waiting.empty()) continue;
    forecast_.abandon(running.contestants, running.started);
    running_.erase(key);
    cancelled_.push_back(key);
  }
}

// Opens the matches that sequential formats will probably ask for, and drops outdated guesses.
void Scheduler::guess() {
  any_wants_guesses_ = false;
  const std::size_t count = 4 + 2 * threads_ / std::max<std::size_t>(seasons_.size(), 1);
  for (auto season = seasons_.begin(); season != seasons_.end(); ++season) {
    if (!std::exchange(season->wants_guesses, false)) continue;
    std::map<Pairing, Id> outdated = season->guesses;
    double rank = 0;
    for (const Pairing& pairing : season->season.likely(count + season->season.certain_ahead())) {
      outdated.erase(pairing);
      Id& id = season->guesses[pairing];
      if (id == 0) id = open(season, pairing);
      matches_.at(id).chance = 0.7 / (1 + 0.1 * rank++);
      update(id);
    }
    for (const auto& [pairing, id] : outdated) drop(id);
  }
}

void Scheduler::offer(Id id, MatchState& state) {
  const double chance = state.chance * state.rounds.chance_needed();
  state.offer = ++serial_;
  ++offers_since_ranking_;
  if (chance == 0) return;
  const auto push = [&](Urgency urgency, double weight) {
    offers_.push({urgency, weight, mix(state.offer), id, state.offer, chance == 1});
  };

  const double longest = state.times.longest(now_);
  // Once not even one fits, the match cannot wait to learn which rounds it needs.
  const bool worth_risking =
      seconds_left_ < longest && state.chance == 1 && chance * threads_ > kWorthTheRisk;
  if (worth_risking || (chance == 1 && seconds_left_ < kLateRounds * longest)) {
    return push(Urgency::kLate, longest);
  }
  if (chance < 1) return push(Urgency::kSpare, chance);
  const double surprise =
      forecast_.surprise(state.rounds.match().pairing().species, state.times, now_);
  push(Urgency::kNeeded,
       longest + surprise * (state.rounds.started() == 0 ? kFirstRoundFactor : 1));
}

// Those outside the window that need not wait for any result.
double Scheduler::unopened_matches() const {
  if (seasons_.empty()) return 0;
  double count =
      static_cast<double>(plan_.season_count() - seasons_opened_) * seasons_.back().scores.size();
  for (const SeasonRef& season : unopened_) count += season->scores.size() - season->opened;
  return count;
}

// Estimates drift as rounds run, so every so often all the offers are made again.
void Scheduler::rank_again() {
  double work = 0;
  for (auto& [id, state] : matches_) {
    if (state.chance < 1) continue;
    work += forecast_.mean(state.rounds.match().pairing().species, state.times, now_) *
            state.rounds.likely_rounds();
  }
  if (!matches_.empty()) work *= 1 + unopened_matches() / static_cast<double>(matches_.size());
  const double backlog = work / threads_;
  seconds_left_ = backlog + kSlack * (now_ + backlog);
  offers_ = {};
  for (auto& [id, state] : matches_) {
    if (state.offer != 0) offer(id, state);
  }
  offers_since_ranking_ = 0;
}

std::optional<Scheduler::Assignment> Scheduler::next(double now, bool may_guess) {
  now_ = now;
  if (offers_since_ranking_ > 16 + matches_.size() / 4) rank_again();
  for (;;) {
    const bool only_spares = offers_.empty() || offers_.top().urgency == Urgency::kSpare;
    if (only_spares && may_guess && any_wants_guesses_) guess();
    if (offers_.empty() || (!may_guess && !offers_.top().certain)) return std::nullopt;

    const Offer best = offers_.top();
    offers_.pop();
    const auto found = matches_.find(best.match);
    if (found == matches_.end() || found->second.offer != best.number) continue;
    MatchState& state = found->second;
    std::optional<Assignment> assignment;
    RoundTicket ticket = state.rounds.next_round().value();
    // Another variant may have come to the same round since the offer was made.
    if (!running_.contains(ticket.key) && !known_(ticket.key)) {
      running_.emplace(ticket.key, RunningRound{{}, ticket.contestants, now});
      forecast_.start(ticket.contestants, now);
      assignment = Assignment{std::move(ticket), forecast_.finished_mean(state.times)};
    }
    update(best.match);
    open_matches();
    if (assignment) return assignment;
  }
}

void Scheduler::finish(std::uint64_t key, const Outcome& outcome, double seconds) {
  const auto node = running_.extract(key);
  if (!node) return;
  const RunningRound& running = node.mapped();
  forecast_.finish(running.contestants, running.started, seconds);
  for (const auto& [id, number] : running.waiting) {
    MatchState& state = matches_.at(id);
    const Match& match = state.rounds.match();
    const int side = match.winning_side(number, outcome);
    // Later rounds are played only between close rivals, and would make all records look even.
    if (side != kNobody && number <= match.rule().fewest_rounds()) {
      forecast_.note_win(match.pairing().species, side);
    }
    state.times.finish(running.started, seconds);
    state.rounds.finish(number, outcome);
  }
  for (const auto& [id, number] : running.waiting) {
    if (matches_.contains(id)) update(id);
  }
  open_matches();
}

Scheduler::Progress Scheduler::progress(
    const std::function<double(std::uint64_t key)>& share_played) const {
  Progress progress = progress_;
  auto done = static_cast<double>(progress.matches_done);
  double open = 0;
  for (const auto& [id, state] : matches_) {
    if (state.chance < 1) continue;
    const Match& match = state.rounds.match();
    const auto run = static_cast<double>(match.score().rounds);
    const std::vector<std::uint64_t> under_way = state.rounds.keys_under_way();
    double played = run;
    for (const std::uint64_t key : under_way) played += share_played ? share_played(key) : 0;
    done += played / (match.rule().kind == MatchRule::Kind::kFixed
                          ? static_cast<double>(match.rule().max_rounds)
                          : run + state.rounds.certain_rounds() + under_way.size() + 1);
    open += 1;
  }
  const double least = static_cast<double>(progress.matches_done) + open;
  progress.matches_expected = this->done() ? least : std::max(progress.matches_expected, least);
  progress.fraction = this->done() ? 1 : done / progress.matches_expected;
  return progress;
}

}  // namespace palestra
