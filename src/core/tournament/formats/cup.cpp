#include <algorithm>
#include <numeric>

#include "core/tournament/formats/format.hpp"

namespace palestra {
namespace {

constexpr int kGroupSize = 4, kQualifiers = 2;

// A seeded knock-out, in which the best seeds have the byes and meet last.
class Cup final : public Format {
 public:
  Cup(int entrants, bool groups) : group_of_(entrants, kNobody), merits_(entrants) {
    std::vector<int> seeds(entrants);
    std::iota(seeds.begin(), seeds.end(), 0);
    if (!groups) {
      draw_bracket(seeds);
      return;
    }
    // Dealt to and fro, so that the groups are of like strength.
    groups_.resize((entrants + kGroupSize - 1) / kGroupSize);
    const int count = static_cast<int>(groups_.size());
    for (const int entrant : seeds) {
      const int step = entrant % (2 * count);
      group_of_[entrant] = std::min(step, 2 * count - 1 - step);
      groups_[group_of_[entrant]].push_back(entrant);
    }
  }

  std::vector<Pairing> stage() const override {
    std::vector<Pairing> duels;
    for (std::size_t group = 0; group < groups_.size() && bracket_.empty(); ++group) {
      const std::vector<int>& members = groups_[group];
      for (std::size_t a = 0; a < members.size(); ++a) {
        for (std::size_t b = a + 1; b < members.size(); ++b) {
          duels.push_back({{members[a], members[b]}});
        }
      }
    }
    for (std::size_t slot = 0; slot + 1 < bracket_.size(); slot += 2) {
      const auto [better, worse] = std::minmax(bracket_[slot], bracket_[slot + 1]);
      if (worse >= std::ssize(seeds_)) continue;
      const int a = seeds_[better], b = seeds_[worse];
      duels.push_back({{a, b}, !groups_.empty() && group_of_[a] == group_of_[b] ? 1 : 0});
    }
    return duels;
  }

  void advance(const std::vector<Pairing>& stage, const std::vector<Score>& scores) override {
    if (bracket_.empty()) return close_groups(stage, scores);
    std::vector<int> next;
    auto score = scores.begin();
    for (std::size_t slot = 0; slot < bracket_.size(); slot += 2) {
      auto [through, other] = std::pair<int, int>(std::minmax(bracket_[slot], bracket_[slot + 1]));
      if (other < std::ssize(seeds_)) {
        // Undecided: more rounds won, and then the better seed.
        if (score->wins[1] > score->wins[0]) through = other;
        ++score;
      }
      next.push_back(through);
      merits_[seeds_[through]][0] += 1;
    }
    bracket_ = std::move(next);
  }

  std::vector<Merit> merits() const override { return merits_; }

  double expected_matches() const override {
    const auto entrants = static_cast<double>(merits_.size());
    return (groups_.empty() ? entrants : 2 * entrants) - 1;
  }

 private:
  void close_groups(const std::vector<Pairing>& stage, const std::vector<Score>& scores) {
    LeagueTable table(static_cast<int>(merits_.size()));
    table.add(stage, scores);
    const auto record = [&](int entrant) {
      return std::pair(table.rows[entrant].points, table.rows[entrant].round_difference);
    };
    std::vector<int> seeds(kQualifiers * groups_.size());
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      std::vector<int> members = groups_[group];
      std::stable_sort(members.begin(), members.end(),
                       [&](int a, int b) { return record(a) > record(b); });
      for (int place = 0; place < std::ssize(members); ++place) {
        if (place < kQualifiers) seeds[place * groups_.size() + group] = members[place];
        merits_[members[place]][0] = std::min(0, kQualifiers - 1 - place);
      }
    }
    draw_bracket(seeds);
  }

  void draw_bracket(const std::vector<int>& seeds) {
    seeds_ = seeds;
    bracket_ = {0};
    while (bracket_.size() < seeds_.size()) {
      const int last = 2 * static_cast<int>(bracket_.size()) - 1;
      std::vector<int> wider;
      for (const int seed : bracket_) wider.insert(wider.end(), {seed, last - seed});
      bracket_ = std::move(wider);
    }
  }

  std::vector<std::vector<int>> groups_;
  std::vector<int> group_of_;
  std::vector<int> seeds_;    // the entrants of the knock-out, best first
  std::vector<int> bracket_;  // positions in seeds_, neighbours meeting; past its end is a bye
  std::vector<Merit> merits_;
};

std::unique_ptr<Format> make_cup(const Draw& draw) {
  return std::make_unique<Cup>(draw.entrants(), draw.tournament.flag("groups"));
}

}  // namespace

FormatType cup_format() {
  return {.name = "cup",
          .summary = "a knock-out",
          .settings = {Setting::flag("groups", false,
                                     "a cup starts with groups of 4, whose best two go on")},
          .by_lot = true,
          .make = make_cup};
}

}  // namespace palestra
