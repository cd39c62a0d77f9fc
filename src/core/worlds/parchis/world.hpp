#pragma once

#include <vector>

#include "core/round/setup.hpp"
#include "core/round/world_type.hpp"
#include "core/weighted_rules/chooser.hpp"
#include "core/worlds/parchis/turn.hpp"

namespace palestra::parchis {

// One game of parchis. A cycle is one player's turn, a species' population is its pieces out of the
// yard, and its energy is their total progress.
class ParchisWorld final : public World, private Player {
 public:
  // The columns that a game puts before those of a decision.
  static Texts own_columns() { return {"species", "roll", "piece", "from", "to"}; }

  explicit ParchisWorld(const RoundSetup& setup);
  // Takes up the round that save() wrote. Throws BadBytes.
  ParchisWorld(const RoundSetup& setup, Decoder& snapshot);

  void begin_cycle() override;

  std::int64_t population(int species) const override;
  double energy(int species) const override;
  bool still_in(int species) const override { return players_[species].in; }
  int winner() const override { return winner_; }
  void eliminate(int species) override;

  std::int64_t agent_cycles() const override { return turns_; }
  void hash_state(Hash& hash) const override;
  void save(Encoder& snapshot) const override;
  Scene scene() const override;
  std::vector<ProbeRow> probe(const Texts& cells) const override { return log_.rows(cells); }
  void open_books(Books& books) override { books_ = &books; }
  static std::vector<Statistic> statistics();
  void measure(int species, std::vector<double>& values) const override;

 private:
  struct Seated {
    int seat;
    rules::Chooser chooser;
    bool in = true;
    std::int64_t captures = 0;
  };

  std::string turn_text() const;
  bool pass_the_die();
  void enter_move(const Move& move, int roll);
  void enter_turn();
  int roll() override;
  int choose(const std::vector<Move>& moves, int roll) override;
  std::vector<ProbeRow> own_fields(const std::vector<Move>& moves, int roll) const;

  const RoundSetup& setup_;
  bool six_counts_seven_;
  Random random_;
  Board board_;
  std::vector<Seated> players_;  // by species
  int turn_ = 0;                 // the species that is playing, or played last
  int winner_ = kNobody;
  std::int64_t turns_ = 0;
  std::vector<int> rolls_;    // what that species rolled in its turn
  std::vector<int> victims_;  // the species whose pieces it captured
  rules::DecisionLog log_;
  Books* books_ = nullptr;
  std::optional<Move> last_move_;  // of this turn, where there are books
};

}  // namespace palestra::parchis
