#include "explain/round_story.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.hpp"

namespace palestra {

RoundStory::RoundStory(const RoundSetup& setup, const Vocabulary& words)
    : setup_(setup),
      words_(words),
      cap_measure_(words.population),
      founders_(setup.species.size()),
      gone_since_(setup.species.size()),
      peaks_(setup.species.size()) {}

void RoundStory::observe(const Referee& referee) {
  const World& world = referee.world();
  for (int species = 0; species < std::ssize(setup_.species); ++species) {
    if (referee.cycle() == 0) founders_[species] = world.population(species);
    if (world.still_in(species)) {
      gone_since_[species] = 0;
    } else if (gone_since_[species] == 0 && founders_[species] > 0) {
      gone_since_[species] = referee.cycle();
    }
  }
  if (!time_limit_) follow_scores(referee);
}

void RoundStory::follow_scores(const Referee& referee) {
  const World& world = referee.world();
  double best = -1;
  int leader = kNobody;
  for (int species = 0; species < std::ssize(setup_.species); ++species) {
    if (setup_.species[species].role != Role::kContestant) continue;
    const double score = words_.energy_is_score ? world.energy(species)
                                                : static_cast<double>(world.population(species));
    if (score > peaks_[species].score) peaks_[species] = {score, referee.cycle()};
    if (score >= best) leader = score > best ? species : kNobody;
    best = std::max(best, score);
  }
  if (std::exchange(leader_, leader) != leader) leads_since_ = referee.cycle();
}

std::vector<RoundStory::Event> RoundStory::turning_points() const {
  const bool has_leader = leader_ != kNobody && setup_.in_contest();
  std::vector<Event> points;
  for (int species = 0; species < std::ssize(setup_.species); ++species) {
    const auto [score, cycle] = peaks_[species];
    const std::string& name = setup_.species[species].name;
    if (has_leader && species == leader_) {
      points.push_back({leads_since_, name + " took the lead for good " + when(leads_since_)});
    } else if (cycle > 0) {
      points.push_back({cycle, fmt::format("{} peaked at {:.0f} {}", name, score, when(cycle))});
    }
  }
  std::ranges::stable_sort(points, {}, &Event::cycle);
  return points;
}

bool RoundStory::observe_time_limit(const Referee& referee, Decider decider) {
  struct Side {
    int species;
    double population, energy, growth;
  };
  const World& world = referee.world();
  std::vector<Side> sides;
  for (int species = 0; species < std::ssize(setup_.species); ++species) {
    if (setup_.species[species].role != Role::kContestant || !world.still_in(species)) continue;
    const auto population = static_cast<double>(world.population(species));
    const double growth = population - static_cast<double>(founders_[species]);
    sides.push_back({species, population, world.energy(species), growth});
  }
  if (sides.size() < 2) return false;

  using Measure = std::pair<double Side::*, std::string>;
  Measure first(&Side::population, words_.population);
  Measure second(&Side::energy, words_.energy.empty() ? words_.population : words_.energy);
  if (decider == Decider::kEnergy) std::swap(first, second);
  if (decider == Decider::kGrowth) first = {&Side::growth, "growth"};
  std::ranges::stable_sort(sides, std::greater(), [&](const Side& side) {
    return std::pair(side.*first.first, side.*second.first);
  });
  const auto& [measure, word] = sides[0].*first.first > sides[1].*first.first ? first : second;
  cap_measure_ = word;
  Texts scores;
  for (const Side& side : sides) scores.push_back(std::to_string(std::llround(side.*measure)));
  const bool has_minus = std::ranges::any_of(scores, [](auto& score) { return score[0] == '-'; });
  time_limit_ = {
      referee.cycle(),
      fmt::format("time limit: {} leads {} on {} {}", setup_.species[sides[0].species].name,
                  join(scores, has_minus ? " to " : "-"), word, when(referee.cycle()))};
  return true;
}

std::vector<RoundStory::Event> RoundStory::events(const RoundResult& result) const {
  std::vector<Event> events;
  for (int species = 0; species < std::ssize(setup_.species); ++species) {
    const std::string& name = setup_.species[species].name;
    const Role role = setup_.species[species].role;
    const std::int64_t gone = gone_since_[species];
    const auto foul = std::ranges::find(result.fouls, species, &Foul::species);
    if (foul != result.fouls.end()) {
      events.push_back({foul->cycle,
                        fmt::format("{} fouled {} by {}", name, when(foul->cycle), foul->act),
                        species, "disqualified", true});
    } else if (gone == 0 || role == Role::kPlant || (time_limit_ && gone >= time_limit_->cycle)) {
      continue;
    } else if (result.ending == Ending::kCap && !time_limit_ && role == Role::kContestant) {
      events.push_back({gone, name + " lost its last member to the population cap " + when(gone),
                        species, "culled", true});
    } else {
      events.push_back({gone, name + " died out " + when(gone), species, "died out"});
    }
  }
  if (time_limit_) events.push_back(*time_limit_);
  std::ranges::stable_sort(events, {}, &Event::cycle);
  return events;
}

std::string RoundStory::outcome(const RoundResult& result) const {
  const std::string length = counted(result.cycles, words_.cycle);
  const std::string_view how =
      result.ending == Ending::kGoal ? words_.goal : name_of(result.ending);
  std::string text;
  if (result.winner != kNobody) {
    text = fmt::format("{} wins by {} after {}", setup_.species[result.winner].name, how, length);
  } else if (setup_.in_contest()) {
    text = fmt::format("No winner: {} after {}", how, length);
  } else if (result.ending == Ending::kCompleted) {
    text = "Ran for " + length;
  } else {
    text = fmt::format("Ended after {} ({})", length, how);
  }
  if (!result.note.empty()) text += ", as " + result.note;
  for (const Event& event : events(result)) text += "; " + event.text;
  return text + ".";
}

std::string RoundStory::when(std::int64_t cycle) const {
  return fmt::format("in {} {}", words_.cycle, cycle);
}

}  // namespace palestra
