#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <list>
#include <map>
#include <optional>
#include <queue>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/tournament/scheduling/forecast.hpp"
#include "core/tournament/scheduling/open_match.hpp"
#include "core/tournament/season.hpp"

namespace palestra {

// Chooses which rounds to play: first those of matches that could hold up the end, then the others
// that are certain to be needed, slow before quick, then likely ones. It decides how long a run
// takes but not its results, which tally() works out. Times are seconds from the run's start.
//
// The model assumes that a round cannot be split, that the rounds of a match take like times, and
// that a run ends late because of a long round that started late. The time left is taken to be the
// forecast work of the present stages, shared evenly among the threads; later stages are not
// foreseen. A match is late when few of its longest rounds fit into that time, since its rule may
// ask for them one after another. Matches are taken to be mostly one-sided, so a few wins in a row
// make further rounds unlikely. An idle thread is free, so it plays rounds that may not be needed.
class Scheduler {
 public:
  struct Assignment {
    RoundTicket ticket;
    double expected_seconds;
  };

  struct Progress {
    std::int64_t matches_done = 0;
    double matches_expected = 0;
    double fraction = 0;
  };

  // `known` must find every round reported to finish(). `threads` rounds can be played at once.
  Scheduler(const Plan& plan, RoundLookup known, int threads);

  // The best round to start, if any. Unless `may_guess`, it is certain to be needed.
  std::optional<Assignment> next(double now, bool may_guess = true);
  // Reports a round, whether or not it is still wanted.
  void finish(std::uint64_t key, const Outcome& outcome, double seconds);
  // The rounds handed out that have become useless since the last call.
  std::vector<std::uint64_t> take_cancelled() { return std::exchange(cancelled_, {}); }

  bool done() const { return seasons_.empty(); }
  // What a format that breeds has found so far; null in any other, and once all is done.
  std::shared_ptr<const Evolution> evolution() const {
    return done() ? nullptr : seasons_.front().season.evolution();
  }
  // `share_played` says how far, from 0 to 1, the round with that key has come.
  Progress progress(const std::function<double(std::uint64_t key)>& share_played = {}) const;

 private:
  using Id = std::int64_t;

  struct OpenSeason {
    int variant, replicate;
    Season season;
    std::vector<Score> scores;  // of the present stage
    std::size_t opened = 0, closed = 0;
    std::map<Pairing, Id> guesses;  // matches opened before their stage
    bool wants_guesses = false;
  };
  using SeasonRef = std::list<OpenSeason>::iterator;

  struct MatchState {
    OpenMatch rounds;
    SeasonRef season;
    std::size_t index = 0;  // in the stage, unless it is a guess
    double chance = 1;      // that the match takes place: below 1 for a guess
    RoundTimes times;
    std::int64_t offer = 0;  // the one in offers_ that is not out of date
  };

  struct RunningRound {
    // Matches, each with its number for the round: several where variants share it.
    std::vector<std::pair<Id, std::int64_t>> waiting;
    std::vector<int> contestants;
    double started;
  };

  // A spare round is for threads that would be idle. A late one could hold up the end.
  enum class Urgency : std::uint8_t { kSpare, kNeeded, kLate };

  // A match's next round, ranked against the others'.
  struct Offer {
    Urgency urgency;
    double weight;  // the chance that it is needed if spare, else the seconds that it may take
    std::uint64_t lot;
    Id match;
    std::int64_t number;
    bool certain;

    auto operator<=>(const Offer&) const = default;
  };

  void open_matches();
  bool open_season();
  void begin_stage(SeasonRef season);
  Id open(SeasonRef season, const Pairing& pairing);
  void update(Id id);
  void close(Id id);
  void drop(Id id);
  void guess();
  void offer(Id id, MatchState& state);
  void rank_again();
  double unopened_matches() const;

  const Plan& plan_;
  RoundLookup known_;
  int threads_;
  double now_ = 0;

  std::int64_t seasons_opened_ = 0;
  std::list<OpenSeason> seasons_;
  std::deque<SeasonRef> unopened_;  // seasons whose stage has matches that are not open yet
  std::map<Id, MatchState> matches_;
  std::unordered_map<std::uint64_t, RunningRound> running_;
  std::vector<std::uint64_t> cancelled_;
  std::int64_t serial_ = 0;

  std::priority_queue<Offer> offers_;
  std::size_t offers_since_ranking_ = 0;
  // For the work that is not started yet, shared among the threads, with a little slack.
  double seconds_left_ = std::numeric_limits<double>::infinity();
  bool any_wants_guesses_ = false;

  Forecast forecast_;
  Progress progress_;
};

}  // namespace palestra
