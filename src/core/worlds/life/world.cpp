#include "core/worlds/life/world.hpp"

#include <cassert>
#include <string_view>
#include <utility>

#include "core/worlds/life/books.hpp"
#include "core/worlds/life/layout.hpp"
#include "core/worlds/life/plain_board.hpp"
#include "core/worlds/life/probe.hpp"
#include "core/worlds/life/rle.hpp"
#include "core/worlds/life/seeding.hpp"
#include "core/worlds/life/skipping_board.hpp"

namespace palestra::life {
namespace {

Laws laws_of(const RoundSetup& setup) {
  assert(setup.species.size() <= kMostColours);
  return {parse_rule(setup.world.text("rule")).value_or(Rule{}), setup.world.flag("wrap"),
          static_cast<int>(setup.species.size()), setup.seed};
}

}  // namespace

LifeWorld::LifeWorld(const RoundSetup& setup) : setup_(setup) {
  const Laws laws = laws_of(setup);
  Cells cells = seed_cells(setup);
  size_ = cells.size;
  if (setup.probed) before_ = cells;
  if (setup.plain) {
    board_ = std::make_unique<PlainBoard>(std::move(cells), laws);
  } else {
    board_ = std::make_unique<SkippingBoard>(SlicedBoard(cells, laws));
  }
}

LifeWorld::LifeWorld(const RoundSetup& setup, Decoder& snapshot)
    : setup_(setup), size_(board_size(setup)) {
  generation_ = snapshot.number(0, INT64_MAX / 2 / size_.area());
  spared_ = static_cast<int>(snapshot.number(kNobody, std::ssize(setup.species) - 1));
  SlicedBoard board(size_, laws_of(setup), snapshot);
  if (setup.probed) before_ = board.cells();
  if (setup.plain) {
    board_ = std::make_unique<PlainBoard>(board.cells(), board.laws());
  } else {
    board_ = std::make_unique<SkippingBoard>(std::move(board), generation_);
  }
}

void LifeWorld::save(Encoder& snapshot) const {
  snapshot(generation_, spared_);
  board_->save(snapshot);
}

void LifeWorld::begin_cycle() {
  if (setup_.probed || books_ != nullptr) before_ = board_->cells();
  board_->step();
  if (books_ != nullptr) enter_generation(*books_, laws_of(setup_), before_, board_->cells());
  ++generation_;
  census_.reset();
}

std::int64_t LifeWorld::population(int species) const {
  if (!census_) census_ = board_->census();
  return (*census_)[species];
}

// The referee names the winner at the census after a cap. The leader's cells may not last that
// long once their neighbours are gone, and that must not cost it the round.
bool LifeWorld::still_in(int species) const {
  return species == spared_ || population(species) > 0;
}

void LifeWorld::eliminate(int species) {
  if (books_ != nullptr) enter_removal(*books_, species, population(species));
  board_->remove(species);
  census_.reset();
  assert(population(species) == 0);
  if (species == spared_) spared_ = kNobody;
  int left = 0, last = kNobody;
  for (int other = 0; other < std::ssize(setup_.species); ++other) {
    if (setup_.species[other].role != Role::kContestant || !still_in(other)) continue;
    ++left;
    last = other;
  }
  if (left == 1) spared_ = last;
}

void LifeWorld::hash_state(Hash& hash) const {
  const Cells cells = board_->cells();
  hash.add(size_.width).add(size_.height);
  hash.add(std::string_view(reinterpret_cast<const char*>(cells.all.data()), cells.all.size()));
}

Scene LifeWorld::scene() const {
  Scene scene;
  scene.width = static_cast<float>(size_.width);
  scene.height = static_cast<float>(size_.height);
  scene.cells = board_->cells().all;
  scene.key = {{Scene::Mark::kCell, Scene::kAnySpecies, "a live cell"}};
  return scene;
}

// Anything about single cells would cost many times more than the generations themselves.
std::vector<Statistic> LifeWorld::statistics() {
  return {{"density", "share", "its live cells as a share of the board"},
          {"share", "share", "its live cells as a share of all live cells"}};
}

void LifeWorld::measure(int species, std::vector<double>& values) const {
  double all = 0;
  for (int colour = 0; colour < std::ssize(setup_.species); ++colour) all += energy(colour);
  values.insert(values.end(), {energy(species) / static_cast<double>(size_.area()),
                               energy(species) / std::max(all, 1.0)});
}

std::vector<Survivor> LifeWorld::survivors() const {
  const Cells cells = board_->cells();
  std::vector<Survivor> patterns;
  for (int colour = 0; colour < std::ssize(setup_.species); ++colour) {
    if (population(colour) == 0) continue;
    patterns.push_back({colour, 1, rle_text(runs_of(cells, colour), laws_of(setup_).rule.text())});
  }
  return patterns;
}

std::vector<ProbeRow> LifeWorld::probe(const Texts& cells) const {
  return probe_rows(setup_.species, before_, board_->cells(), cells);
}

}  // namespace palestra::life
