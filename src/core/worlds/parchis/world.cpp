#include "core/worlds/parchis/world.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "core/worlds/parchis/features.hpp"
#include "core/worlds/parchis/picture.hpp"
#include "core/worlds/parchis/species.hpp"

namespace palestra::parchis {
namespace {

constexpr Cause kCaptured = {"captured", "had pieces captured by {}"};
constexpr Cause kThreeSixes = {"three sixes", "had pieces sent back by three sixes"};

// A place as players name it: "yard", "17", "lane 3" or "goal".
std::string place_text(int seat, int progress) {
  if (progress == kYard) return "yard";
  if (progress == kGoal) return "goal";
  if (progress >= kLane) return "lane " + std::to_string(progress - kLane + 1);
  return std::to_string(square_of(seat, progress));
}

}  // namespace

ParchisWorld::ParchisWorld(const RoundSetup& setup)
    : setup_(setup), six_counts_seven_(setup.world.flag("six_counts_seven")), random_(setup.seed) {
  assert(!setup.species.empty() && setup.species.size() <= kSeats);
  const int spacing = setup.species.size() == 2 ? 2 : 1;  // two players sit face to face
  for (const Species& species : setup.species) {
    const auto& parsed = static_cast<const ParchisSpecies&>(*species.founders[0].parsed);
    const int seat = spacing * static_cast<int>(players_.size());
    players_.push_back({seat, rules::Chooser(parsed.strategies[0], setup)});
  }
  // As at a table, chance says who begins.
  turn_ = static_cast<int>(random_.below(players_.size()));
}

ParchisWorld::ParchisWorld(const RoundSetup& setup, Decoder& snapshot) : ParchisWorld(setup) {
  for (Seated& player : players_) snapshot(player.in, board_.progress[player.seat]);
  Decoder::require(board_.is_possible());
  turn_ = static_cast<int>(snapshot.number(0, std::ssize(players_) - 1));
  winner_ = static_cast<int>(snapshot.number(kNobody, std::ssize(players_) - 1));
  turns_ = snapshot.number(0, INT64_MAX / 2);
  snapshot(random_, rolls_, victims_);
  for (const int victim : victims_) Decoder::require(victim >= 0 && victim < std::ssize(players_));
  for (Seated& player : players_) player.captures = snapshot.number(0, INT64_MAX / 2);
}

void ParchisWorld::save(Encoder& snapshot) const {
  for (const Seated& player : players_) snapshot(player.in, board_.progress[player.seat]);
  snapshot(turn_, winner_, turns_, random_, rolls_, victims_);
  for (const Seated& player : players_) snapshot(player.captures);
}

void ParchisWorld::begin_cycle() {
  log_.clear();
  rolls_.clear();
  victims_.clear();
  if (winner_ != kNobody || !pass_the_die()) return;
  const int seat = players_[turn_].seat;
  play_turn(board_, seat, *this, six_counts_seven_);
  assert(board_.is_possible());
  if (books_ != nullptr) enter_turn();
  ++turns_;
  if (has_won(board_, seat)) winner_ = turn_;
}

std::int64_t ParchisWorld::population(int species) const {
  return kPieces - board_.count(players_[species].seat, kYard);
}

double ParchisWorld::energy(int species) const {
  const auto& pieces = board_.progress[players_[species].seat];
  return std::accumulate(pieces.begin(), pieces.end(), 0);
}

void ParchisWorld::eliminate(int species) {
  if (books_ != nullptr) {
    for (auto left = population(species); left > 0; --left) books_->bury(species, kTimeLimit);
    books_->post(species, kTimeLimit.name, -energy(species));
  }
  players_[species].in = false;
  board_.progress[players_[species].seat].fill(kYard);
}

void ParchisWorld::hash_state(Hash& hash) const {
  for (const auto& pieces : board_.progress) {
    for (const int progress : pieces) hash.add(progress);
  }
  hash.add(turn_).add(Random(random_).bits());
}

Scene ParchisWorld::scene() const {
  std::array<int, kSeats> species;
  species.fill(Scene::kNeutral);
  for (int i = 0; i < std::ssize(players_); ++i) species[players_[i].seat] = i;
  Scene scene = draw(board_, species);
  scene.caption = turn_text();
  scene.scoreboard = {{"progress", {}}, {"in yard", {}}, {"home", {}}, {"captures", {}}};
  for (int i = 0; i < std::ssize(players_); ++i) {
    const int seat = players_[i].seat;
    const std::array<std::int64_t, 4> row = {static_cast<std::int64_t>(energy(i)),
                                             board_.count(seat, kYard), board_.count(seat, kGoal),
                                             players_[i].captures};
    for (std::size_t column = 0; column < row.size(); ++column) {
      scene.scoreboard[column].values.push_back(row[column]);
    }
  }
  return scene;
}

// "killer rolled 6, 2 and captured a piece of runner"
std::string ParchisWorld::turn_text() const {
  std::string text;
  for (const int roll : rolls_) {
    text += text.empty() ? setup_.species[turn_].name + " rolled " : ", ";
    text += std::to_string(roll);
  }
  for (const int victim : victims_)
    text += " and captured a piece of " + setup_.species[victim].name;
  return text;
}

// Gives the turn to the next player who is still in, and says whether there is one.
bool ParchisWorld::pass_the_die() {
  for (std::size_t tried = 0; tried < players_.size(); ++tried) {
    turn_ = (turn_ + 1) % static_cast<int>(players_.size());
    if (players_[turn_].in) return true;
  }
  return false;
}

int ParchisWorld::roll() { return rolls_.emplace_back(random_.between(1, 6)); }

int ParchisWorld::choose(const std::vector<Move>& moves, int roll) {
  rules::Chooser& chooser = players_[turn_].chooser;
  const int choice =
      chooser.choose(static_cast<int>(moves.size()), random_, [&](int feature, int option) {
        return parchis::measure(feature, board_, moves[option], roll);
      });
  assert(choice >= 0 && choice < std::ssize(moves));  // the question is compulsory
  if (setup_.probed) log_.add(chooser.decision(), own_fields(moves, roll));
  if (const std::optional<Piece>& victim = moves[choice].victim) {
    ++players_[turn_].captures;
    const auto owner = std::ranges::find(players_, victim->seat, &Seated::seat);
    victims_.push_back(static_cast<int>(owner - players_.begin()));
  }
  if (books_ != nullptr) enter_move(moves[choice], roll);
  return choice;
}

// A piece is born as it leaves the yard, and dies as it is sent back.
void ParchisWorld::enter_move(const Move& move, int roll) {
  last_move_ = move;
  Account& account = books_->accounts[turn_];
  account.births += move.from == kYard ? 1 : 0;
  books_->post(turn_, roll == kNoRoll ? "bonus moves" : "rolls", move.to - move.from);
  if (!move.victim) return;
  const int victim = victims_.back();
  ++account.attacks[victim];
  books_->bury(victim, kCaptured, turn_);
  books_->post(victim, "captures", -board_[*move.victim], turn_);
}

void ParchisWorld::enter_turn() {
  Account& account = books_->accounts[turn_];
  ++account.life;
  const std::optional<Move> move = std::exchange(last_move_, std::nullopt);
  if (!move) {
    ++account.conditions[{"unable to move", true}];
  } else if (board_[move->piece] == kYard) {
    books_->bury(turn_, kThreeSixes);
    books_->post(turn_, kThreeSixes.name, -move->to);
  }
}

std::vector<Statistic> ParchisWorld::statistics() {
  return {{"captures", "pieces", "rivals' pieces that it has captured so far"},
          {"home", "pieces", "its pieces at the goal"}};
}

void ParchisWorld::measure(int species, std::vector<double>& values) const {
  const Seated& player = players_[species];
  values.insert(values.end(), {static_cast<double>(player.captures),
                               static_cast<double>(board_.count(player.seat, kGoal))});
}

std::vector<ProbeRow> ParchisWorld::own_fields(const std::vector<Move>& moves, int roll) const {
  std::vector<ProbeRow> rows;
  rows.reserve(moves.size());
  for (const Move& move : moves) {
    rows.push_back({setup_.species[turn_].name, std::int64_t{roll},
                    std::int64_t{move.piece.number + 1}, place_text(move.piece.seat, move.from),
                    place_text(move.piece.seat, move.to)});
  }
  return rows;
}

}  // namespace palestra::parchis
