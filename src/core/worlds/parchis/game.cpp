#include "core/worlds/parchis/game.hpp"

#include <numeric>

#include "core/weighted_rules/chooser.hpp"
#include "core/worlds/parchis/features.hpp"
#include "core/worlds/parchis/picture.hpp"
#include "core/worlds/parchis/turn.hpp"

namespace palestra::parchis {
namespace {

// "yard", "17", "lane 3" or "goal".
std::string place_text(int seat, int progress) {
  if (progress == kYard) return "yard";
  if (progress == kGoal) return "goal";
  if (progress >= kLane) return "lane " + std::to_string(progress - kLane + 1);
  return std::to_string(square_of(seat, progress));
}

class Game final : public World, private Player {
 public:
  explicit Game(const RoundSetup& setup)
      : setup_(setup),
        six_counts_seven_(setup.world.flag("six_counts_seven")),
        random_(setup.seed) {
    const int spacing = setup.species.size() == 2 ? 2 : 1;  // two players sit face to face
    for (const Species& species : setup.species) {
      const auto& parsed = static_cast<const Temperament&>(*species.founders[0].parsed);
      const int seat = spacing * static_cast<int>(players_.size());
      players_.push_back({seat, rules::Chooser(parsed.strategies[0], setup)});
    }
    // As at a table, chance says who begins.
    turn_ = static_cast<int>(random_.below(players_.size()));
  }

  void begin_cycle() override {
    log_.clear();
    rolls_.clear();
    if (winner_ != kNobody || !pass_the_die()) return;
    const int seat = players_[turn_].seat;
    play_turn(board_, seat, *this, six_counts_seven_);
    ++turns_;
    if (has_won(board_, seat)) winner_ = turn_;
  }

  std::int64_t population(int species) const override {
    return kPieces - board_.count(players_[species].seat, kYard);
  }
  double energy(int species) const override {
    const auto& pieces = board_.progress[players_[species].seat];
    return std::accumulate(pieces.begin(), pieces.end(), 0);
  }
  bool still_in(int species) const override { return players_[species].in; }
  int winner() const override { return winner_; }

  void eliminate(int species) override {
    players_[species].in = false;
    board_.progress[players_[species].seat].fill(kYard);
  }

  std::int64_t agent_cycles() const override { return turns_; }

  void hash_state(Hash& hash) const override {
    for (const auto& pieces : board_.progress) {
      for (const int progress : pieces) hash.add(progress);
    }
    hash.add(turn_).add(Random(random_).bits());
  }

  Scene scene() const override {
    std::array<int, kSeats> species;
    species.fill(Scene::kNeutral);
    for (int i = 0; i < std::ssize(players_); ++i) species[players_[i].seat] = i;
    Scene scene = draw(board_, species);
    for (const int roll : rolls_) {
      scene.caption += scene.caption.empty() ? setup_.species[turn_].name + " rolled " : ", ";
      scene.caption += std::to_string(roll);
    }
    return scene;
  }

  std::vector<ProbeRow> probe(const Texts& cells) const override { return log_.rows(cells); }

 private:
  struct Seated {
    int seat;
    rules::Chooser chooser;
    bool in = true;
  };

  // To the next player who is still in, if there is one.
  bool pass_the_die() {
    for (std::size_t tried = 0; tried < players_.size(); ++tried) {
      turn_ = (turn_ + 1) % static_cast<int>(players_.size());
      if (players_[turn_].in) return true;
    }
    return false;
  }

  int roll() override { return rolls_.emplace_back(random_.between(1, 6)); }

  int choose(const std::vector<Move>& moves, int roll) override {
    rules::Chooser& chooser = players_[turn_].chooser;
    const int choice = chooser.choose(
        static_cast<int>(moves.size()), random_,
        [&](int feature, int option) { return measure(feature, board_, moves[option], roll); });
    if (setup_.probed) log_.add(chooser.decision(), own_fields(moves, roll));
    return choice;
  }

  std::vector<ProbeRow> own_fields(const std::vector<Move>& moves, int roll) const {
    std::vector<ProbeRow> rows;
    rows.reserve(moves.size());
    for (const Move& move : moves) {
      rows.push_back({setup_.species[turn_].name, std::int64_t{roll},
                      std::int64_t{move.piece.number + 1}, place_text(move.piece.seat, move.from),
                      place_text(move.piece.seat, move.to)});
    }
    return rows;
  }

  const RoundSetup& setup_;
  bool six_counts_seven_;
  Random random_;
  Board board_;
  std::vector<Seated> players_;  // by species
  int turn_ = 0;                 // the species that is playing, or played last
  int winner_ = kNobody;
  std::int64_t turns_ = 0;
  std::vector<int> rolls_;  // of that turn
  rules::DecisionLog log_;
};

}  // namespace

std::unique_ptr<World> start_game(const RoundSetup& setup) { return std::make_unique<Game>(setup); }

}  // namespace palestra::parchis
