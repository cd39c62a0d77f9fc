#include "explain/explanation.hpp"

#include <algorithm>

#include "explain/round_story.hpp"

namespace palestra {
namespace {

// `place` turns a round's numbers for species into the explanation's.
void add_account(Account& sum, const Account& one, const std::vector<int>& place, bool is_first) {
  const auto renumbered = [&](int species) {
    return species == kNobody ? kNobody : place[species];
  };
  sum.births += one.births;
  sum.life += one.life;
  for (const auto& [key, n] : one.deaths) sum.deaths[{key.first, renumbered(key.second)}] += n;
  for (const auto& [key, n] : one.energy) sum.energy[{key.first, renumbered(key.second)}] += n;
  for (const auto& [victim, n] : one.attacks) sum.attacks[renumbered(victim)] += n;
  for (const auto& [condition, n] : one.conditions) sum.conditions[condition] += n;
  for (const auto& [key, n] : one.overwritten) sum.overwritten[key] += n;
  if (is_first) sum.idle_genes = one.idle_genes;
  std::erase_if(sum.idle_genes,
                [&](int gene) { return !std::ranges::binary_search(one.idle_genes, gene); });
}

std::vector<Explanation::Entry> blank_entries(const Replay& replay, bool whole_match) {
  const RoundSetup& setup = replay.setup();
  const std::vector<int>& contestants = replay.ticket().contestants;
  const std::size_t residents = setup.species.size() - contestants.size();
  const MatchResult& match = replay.match();
  std::vector<Explanation::Entry> entries;
  for (int index = 0; index < std::ssize(setup.species); ++index) {
    Explanation::Entry& entry = entries.emplace_back();
    entry.name = setup.species[index].name;
    entry.role = setup.species[index].role;
    if (entry.role != Role::kContestant) continue;
    const auto side = std::ranges::find(match.pairing.species, contestants[index - residents]);
    entry.wins = whole_match ? match.score.wins[side - match.pairing.species.begin()]
                             : std::int64_t{replay.stored().winner == index};
  }
  std::ranges::sort(entries, [](const auto& a, const auto& b) {
    return std::tie(b.role, b.wins, a.name) < std::tie(a.role, a.wins, b.name);
  });
  return entries;
}

void add_round(Explanation& explanation, const Replay& replay, bool tell_story) {
  const RoundSetup& setup = replay.setup();
  Books books(setup.species.size());
  RoundStory story(setup, replay.words());
  Replay::Watchers watchers{.books = &books};
  watchers.cycle = [&](const Referee& playing) {
    if (tell_story || playing.cycle() == 0) story.observe(playing);
  };
  watchers.time_limit = [&](const Referee& playing, Decider decider) {
    story.observe_time_limit(playing, decider);
  };
  Referee referee = replay.play(watchers);
  const RoundResult& result = referee.result();
  replay.check_digest(result);

  std::vector<int> place;
  for (const Species& species : setup.species) {
    const auto entry =
        std::ranges::find(explanation.species, species.name, &Explanation::Entry::name);
    place.push_back(static_cast<int>(entry - explanation.species.begin()));
  }
  for (std::size_t species = 0; species < place.size(); ++species) {
    Explanation::Entry& entry = explanation.species[place[species]];
    const Sample &first = result.trace[species],
                 &last = result.trace[result.trace.size() - place.size() + species];
    entry.founders += first.population;
    entry.start_energy += first.energy;
    entry.final_population += last.population;
    entry.end_energy += last.energy;
    add_account(entry.account, books.accounts[species], place, explanation.rounds == 0);
  }
  ++explanation.rounds;
  ++explanation.endings[result.ending];
  if (result.ending == Ending::kCap) explanation.judged_by.insert(story.cap_measure());
  if (!tell_story) return;
  explanation.story = {story.outcome(result)};
  for (const RoundStory::Event& point : story.turning_points()) {
    explanation.story.push_back(point.text + ".");
  }
}

}  // namespace

std::int64_t Explanation::Entry::deaths() const {
  std::int64_t all = 0;
  for (const auto& [key, count] : account.deaths) all += count;
  return all;
}

std::map<std::string_view, double> Explanation::Entry::amounts(int sign) const {
  std::map<std::string_view, double> items;
  for (const auto& [key, amount] : account.energy) {
    if (sign * amount > 0) items[key.first] += sign * amount;
  }
  return items;
}

Explanation explain(Replay& replay, bool whole_match) {
  Explanation explanation{replay.words(), replay.setup().in_contest(),
                          blank_entries(replay, whole_match)};
  if (whole_match && replay.match().score.rounds > 1) {
    replay.for_each_round([&] { add_round(explanation, replay, false); });
  } else {
    add_round(explanation, replay, true);
  }
  return explanation;
}

}  // namespace palestra
