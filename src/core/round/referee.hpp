#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/round/caps.hpp"
#include "core/round/result.hpp"
#include "core/round/world_type.hpp"

namespace palestra {

// Raised by hand with any change in how rounds are judged; part of every engine signature.
inline constexpr int kRefereeVersion = 1;

inline constexpr std::int64_t kCensusPeriod = 10;

// The first cycle after this one in which the contestants are counted.
constexpr std::int64_t next_census(std::int64_t cycle) {
  return (cycle / kCensusPeriod + 1) * kCensusPeriod;
}

// Plays one round in any world: the census, the caps and the trace.
class Referee {
 public:
  // Seeds the world. The setup must outlive the referee.
  Referee(const WorldType& type, const RoundSetup& setup);
  // Takes up a round where save() left it. Throws BadBytes.
  Referee(const WorldType& type, const RoundSetup& setup, Decoder& snapshot);

  bool finished() const { return finished_; }
  // Runs one cycle of a round that has not finished.
  void step();
  // Writes a round that has not finished. It goes on the same under a higher RoundRules::cycles.
  void save(Encoder& snapshot) const;

  // Has `watcher` called just before a cycle cap removes those who trail, while the world still
  // shows them. It is told what they are ranked by.
  void watch_time_limit(std::function<void(Decider)> watcher) { watcher_ = std::move(watcher); }
  // As World::open_books.
  void open_books(Books& books);

  std::int64_t cycle() const { return result_.cycles; }
  const World& world() const { return *world_; }
  // Complete once the round has finished.
  RoundResult& result() { return result_; }

 private:
  struct Contestant {
    int species;
    std::int64_t founders;
    bool capped = false;               // a cap removed its last member
    std::int64_t out_at = 0;           // the census that first missed it
    std::int64_t far_ahead_since = 0;  // the first of the latest censuses that all found it so

    static void fields(auto& self, auto& code) {
      code(self.species, self.founders, self.capped, self.out_at, self.far_ahead_since);
    }
  };

  bool take_up_changes();
  void apply_changes();
  void take_census();
  bool is_far_ahead(int species) const;
  void hear_resignation();
  void apply_duel_caps();
  void apply_caps();
  void keep_only_the_leader();
  void eliminate(Contestant& contestant);
  bool animals_left() const;
  Ending how_it_was_won() const;
  void sample();
  void keep_genomes();
  void finish(Ending ending, int winner = kNobody, const char* note = "");

  const RoundSetup& setup_;
  RoundRules rules_;  // after the changes made so far
  std::unique_ptr<World> world_;
  std::vector<Contestant> contestants_;
  DuelClock duel_clock_;
  Settings settings_;  // the world's, once a change has been made
  std::size_t next_change_ = 0;
  bool finished_ = false;
  RoundResult result_;
  std::function<void(Decider)> watcher_;
  Books* books_ = nullptr;
};

RoundResult play_round(const WorldType& type, const RoundSetup& setup);

}  // namespace palestra
