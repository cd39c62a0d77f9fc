#include "core/round/referee.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/round/contest_settings.hpp"

namespace palestra {
Referee::Referee(const WorldType& type, const RoundSetup& setup)
    : setup_(setup),
      rules_(setup.rules),
      world_(type.create(setup)),
      duel_clock_(setup.rules.duel_cycle_cap) {
  for (int species = 0; species < std::ssize(setup.species); ++species) {
    if (setup.species[species].role != Role::kContestant) continue;
    contestants_.push_back({species, world_->population(species)});
  }
  sample();
}

Referee::Referee(const WorldType& type, const RoundSetup& setup, Decoder& snapshot)
    : setup_(setup), rules_(setup.rules), duel_clock_(0) {
  snapshot(result_.cycles, result_.trace, result_.statistics, contestants_, duel_clock_);
  // The seeded world has seen no change, not even one that was due before its first cycle.
  const bool world_changed = cycle() > 0 && take_up_changes();
  world_ = type.restore(setup, world_changed ? settings_ : setup.world, snapshot);
}

void Referee::save(Encoder& snapshot) const {
  assert(!finished_);
  snapshot(result_.cycles, result_.trace, result_.statistics, contestants_, duel_clock_);
  world_->save(snapshot);
}

void Referee::open_books(Books& books) {
  assert(cycle() == 0);
  books_ = &books;
  world_->open_books(books);
}

void Referee::step() {
  // An attempt at survival ends with the first cycle that starts without animals.
  const bool deserted = rules_.mode == Mode::kSurvival && !animals_left();
  ++result_.cycles;
  if (books_ != nullptr) books_->cycle = cycle();
  apply_changes();
  world_->begin_cycle();
  if (setup_.in_contest()) {
    if (world_->winner() != kNobody) return finish(Ending::kGoal, world_->winner());
    if (cycle() % kCensusPeriod == 0) take_census();
    if (finished_) return;
  }
  world_->finish_cycle();

  if (world_->overrun()) {
    finish(Ending::kVoid, kNobody, "the population outgrew the world's limit");
  } else if (setup_.in_contest()) {
    apply_caps();
  } else if (deserted) {
    finish(Ending::kExtinction);
  } else if (cycle() == rules_.cycles) {
    const bool failed = rules_.mode == Mode::kSurvival && !animals_left();
    finish(failed ? Ending::kExtinction : Ending::kCompleted);
  }
  if (!finished_ && rules_.trace_every > 0 && cycle() % rules_.trace_every == 0) sample();
}

// Brings the rules and settings_ up to this cycle. Returns whether any setting of the world
// changed.
bool Referee::take_up_changes() {
  bool world_changed = false;
  for (; next_change_ < setup_.changes.size(); ++next_change_) {
    const Change& change = setup_.changes[next_change_];
    if (change.cycle > setup_.carry.clock + cycle()) break;
    if (next_change_ == 0) settings_ = setup_.world;
    for (const auto& [name, value] : change.values.all()) settings_.set(name, value);
    world_changed = world_changed || !change.values.all().empty();
    change_rules(rules_, change.contest);
  }
  return world_changed;
}

void Referee::apply_changes() {
  const std::int64_t duel_cap = rules_.duel_cycle_cap;
  const int foul_level = rules_.disqualification_level;
  if (take_up_changes()) world_->change(settings_);
  // A new limit is the whole limit: what the old one was stretched by is forgotten.
  if (rules_.duel_cycle_cap != duel_cap) duel_clock_ = DuelClock(rules_.duel_cycle_cap);
  if (rules_.disqualification_level != foul_level) {
    world_->set_foul_level(rules_.disqualification_level);
  }
}

void Referee::take_census() {
  int left = 0, last = kNobody;
  for (Contestant& contestant : contestants_) {
    if (world_->still_in(contestant.species)) {
      ++left;
      last = contestant.species;
    } else if (contestant.out_at == 0) {
      contestant.out_at = cycle();
    }
  }
  if (left == 0) return finish(Ending::kVoid, kNobody, "no contestant was left");
  if (left > 1 && rules_.resign_cycles > 0) hear_resignation();
  if (finished_) return;
  const Ending ending = left == 1 ? how_it_was_won() : Ending::kVoid;
  if (contestants_.size() == 2) apply_duel_caps();
  if (left == 1) finish(ending, last);
}

bool Referee::is_far_ahead(int species) const {
  const auto is_far_behind = [&](const Contestant& rival) {
    if (rival.species == species || !world_->still_in(rival.species)) return true;
    const double ratio = rules_.resign_ratio;
    return static_cast<double>(world_->population(species)) >=
               ratio * static_cast<double>(world_->population(rival.species)) &&
           world_->energy(species) >= ratio * world_->energy(rival.species);
  };
  return world_->still_in(species) && std::ranges::all_of(contestants_, is_far_behind);
}

void Referee::hear_resignation() {
  for (Contestant& contestant : contestants_) {
    std::int64_t& since = contestant.far_ahead_since;
    if (!is_far_ahead(contestant.species)) {
      since = 0;
    } else if (since == 0) {
      since = cycle();
    } else if (cycle() - since >= rules_.resign_cycles) {
      return finish(Ending::kResignation, contestant.species);
    }
  }
}

// Both caps go by the counts of the census, whatever the first has removed.
void Referee::apply_duel_caps() {
  if (rules_.duel_population_cap == 0 && rules_.duel_cycle_cap == 0) return;
  const DuelCounts counts = {world_->population(contestants_[0].species),
                             world_->population(contestants_[1].species)};
  const DuelCounts losses = duel_losses(counts, rules_.duel_population_cap);
  for (int side = 0; side < 2; ++side) {
    if (losses[side] == 0) continue;
    world_->cull(contestants_[side].species, losses[side]);
    if (losses[side] == counts[side]) contestants_[side].capped = true;
  }
  if (rules_.duel_cycle_cap == 0) return;
  duel_clock_.observe(cycle(), counts);
  if (cycle() > duel_clock_.limit() && counts[0] != counts[1]) {
    if (watcher_) watcher_(Decider::kPopulation);
    eliminate(contestants_[counts[0] < counts[1] ? 0 : 1]);
  }
}

void Referee::apply_caps() {
  if (world_->winner() != kNobody) return finish(Ending::kGoal, world_->winner());
  if (rules_.species_population_cap > 0) {
    for (const Contestant& contestant : contestants_) {
      const std::int64_t excess =
          world_->population(contestant.species) - rules_.species_population_cap;
      if (excess > 0) world_->cull(contestant.species, excess);
    }
  }
  if (rules_.round_cycle_cap > 0 && cycle() > rules_.round_cycle_cap) keep_only_the_leader();
  if (!finished_ && cycle() >= rules_.round_cycle_limit) {
    finish(Ending::kVoid, kNobody, "it reached round_cycle_limit");
  }
}

void Referee::keep_only_the_leader() {
  using Score = std::pair<double, double>;
  std::vector<std::pair<Score, Contestant*>> ranking;
  for (Contestant& contestant : contestants_) {
    if (!world_->still_in(contestant.species)) continue;
    Score score(world_->population(contestant.species), world_->energy(contestant.species));
    if (rules_.round_cap_decider == Decider::kEnergy) std::swap(score.first, score.second);
    if (rules_.round_cap_decider == Decider::kGrowth) {
      score = {score.first - static_cast<double>(contestant.founders), 0};
    }
    ranking.emplace_back(score, &contestant);
  }
  if (ranking.size() < 2) return;
  std::stable_sort(ranking.begin(), ranking.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  if (ranking[0].first == ranking[1].first) {
    return finish(Ending::kVoid, kNobody, "the leaders were level at round_cycle_cap");
  }
  if (watcher_) watcher_(rules_.round_cap_decider);
  for (std::size_t place = 1; place < ranking.size(); ++place) eliminate(*ranking[place].second);
}

void Referee::eliminate(Contestant& contestant) {
  contestant.capped = true;
  world_->eliminate(contestant.species);
}

bool Referee::animals_left() const {
  for (int species = 0; species < std::ssize(setup_.species); ++species) {
    if (setup_.species[species].role != Role::kPlant && world_->still_in(species)) return true;
  }
  return false;
}

// A win is named for what happened to the last rivals.
Ending Referee::how_it_was_won() const {
  const std::vector<Foul> fouls = world_->fouls();
  Ending ending = Ending::kExtinction;
  for (const Contestant& rival : contestants_) {
    if (rival.out_at != cycle()) continue;
    if (rival.capped) return Ending::kCap;
    for (const Foul& foul : fouls) {
      if (foul.species == rival.species) ending = Ending::kDisqualification;
    }
  }
  return ending;
}

void Referee::sample() {
  for (int species = 0; species < std::ssize(setup_.species); ++species) {
    result_.trace.push_back({static_cast<std::int32_t>(cycle()), species,
                             world_->population(species), world_->energy(species)});
    if (rules_.statistics) world_->measure(species, result_.statistics);
  }
}

void Referee::keep_genomes() {
  std::vector<std::int64_t> kept(setup_.species.size());
  for (Survivor& survivor : world_->survivors()) {
    if (++kept[survivor.species] > rules_.keep_genomes) continue;
    result_.genomes.push_back(std::move(survivor));
  }
}

void Referee::finish(Ending ending, int winner, const char* note) {
  finished_ = true;
  sample();
  result_.ending = ending;
  result_.winner = winner;
  result_.note = note;
  result_.agent_cycles = world_->agent_cycles();
  result_.carry = world_->carry();
  result_.fouls = world_->fouls();
  if (rules_.keep_genomes > 0) keep_genomes();
  if (rules_.lineage) result_.lineage = world_->lineage();

  Hash hash;
  hash.add(winner).add(name_of(ending));
  for (const Sample& row : result_.trace) {
    hash.add(row.cycle).add(row.population).add(row.energy);
  }
  world_->hash_state(hash);
  result_.digest = hash.value();
}

RoundResult play_round(const WorldType& type, const RoundSetup& setup) {
  Referee referee(type, setup);
  while (!referee.finished()) referee.step();
  return std::move(referee.result());
}

}  // namespace palestra
