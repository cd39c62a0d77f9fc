#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/round/referee.hpp"

namespace palestra {

// Follows a round as it is played, to tell what its result leaves out: when each species really
// went, which may be some cycles before the census, and how things stood at a time limit.
class RoundStory {
 public:
  struct Event {
    std::int64_t cycle;
    std::string text;        // "hunter died out in cycle 1533"
    int species = kNobody;   // the one that it put out of the round
    std::string fate;        // of that species: "died out"
    bool by_ruling = false;  // it was removed, so the fall in its numbers means nothing
  };

  // The setup and the words must outlive the story.
  RoundStory(const RoundSetup& setup, const Vocabulary& words);

  // To be called on the seeded world and after every cycle.
  void observe(const Referee& referee);
  // To be called from Referee::watch_time_limit. False if only one contestant was left anyway.
  bool observe_time_limit(const Referee& referee, Decider decider);

  // In order of cycle.
  std::vector<Event> events(const RoundResult& result) const;
  // When the last leader took the lead, and when each of the others was at its height.
  std::vector<Event> turning_points() const;
  // One sentence: who won and how, and the events.
  std::string outcome(const RoundResult& result) const;
  // What a cap that decided the round went by, in the world's words. Unless it was a time limit,
  // that is the population.
  const std::string& cap_measure() const { return cap_measure_; }

 private:
  struct Peak {
    double score = 0;
    std::int64_t cycle = 0;
  };

  void follow_scores(const Referee& referee);
  std::string when(std::int64_t cycle) const;

  const RoundSetup& setup_;
  const Vocabulary& words_;
  std::string cap_measure_;
  std::vector<std::int64_t> founders_;
  std::vector<std::int64_t> gone_since_;  // by species; 0 while it is in
  std::optional<Event> time_limit_;
  std::vector<Peak> peaks_;  // by species
  int leader_ = kNobody;
  std::int64_t leads_since_ = 0;
};

}  // namespace palestra
