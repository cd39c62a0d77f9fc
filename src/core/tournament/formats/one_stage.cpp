// The formats whose matches are all known at the start.
#include <numeric>

#include "core/round/contest_settings.hpp"
#include "core/tournament/formats/format.hpp"

namespace palestra {
namespace {

// Everybody in one world. Places go by rounds won.
class Contest final : public Format {
 public:
  explicit Contest(int entrants) : merits_(entrants) {}

  std::vector<Pairing> stage() const override {
    if (over_) return {};
    Pairing everybody{std::vector<int>(merits_.size())};
    std::iota(everybody.species.begin(), everybody.species.end(), 0);
    return {everybody};
  }

  void advance(const std::vector<Pairing>& /*stage*/, const std::vector<Score>& scores) override {
    over_ = true;
    for (std::size_t side = 0; side < merits_.size(); ++side) {
      merits_[side] = {static_cast<double>(scores[0].wins[side])};
    }
  }

  std::vector<Merit> merits() const override { return merits_; }
  bool takes_unfinished() const override { return true; }
  double expected_matches() const override { return 1; }

 private:
  std::vector<Merit> merits_;
  bool over_ = false;
};

// Each of the first `hosts` entrants meets each later one from `first_guest` on.
class League final : public Format {
 public:
  League(int entrants, int hosts, int first_guest)
      : table_(entrants), hosts_(hosts), first_guest_(first_guest) {}

  std::vector<Pairing> stage() const override {
    std::vector<Pairing> duels;
    for (int host = 0; host < hosts_ && !over_; ++host) {
      for (int guest = std::max(host + 1, first_guest_); guest < std::ssize(table_.rows); ++guest) {
        duels.push_back({{host, guest}});
      }
    }
    return duels;
  }

  void advance(const std::vector<Pairing>& stage, const std::vector<Score>& scores) override {
    over_ = true;
    table_.add(stage, scores);
  }

  // By the match, since a gauntlet's entrants do not all play the same number.
  std::vector<Merit> merits() const override {
    std::vector<Merit> merits;
    for (const LeagueTable::Row& row : table_.rows) {
      const double matches = std::max(row.matches, 1.0);
      merits.push_back({row.points / matches, row.round_difference / matches});
    }
    return merits;
  }

  bool takes_unfinished() const override { return true; }

  double expected_matches() const override {
    const auto entrants = static_cast<double>(table_.rows.size());
    return first_guest_ > 0 ? hosts_ * (entrants - first_guest_) : entrants * (entrants - 1) / 2;
  }

 private:
  LeagueTable table_;
  int hosts_, first_guest_;
  bool over_ = false;
};

std::unique_ptr<Format> make_round_robin(const Draw& draw) {
  return std::make_unique<League>(draw.entrants(), draw.entrants(), 0);
}

std::unique_ptr<Format> make_gauntlet(const Draw& draw) {
  const auto challengers = static_cast<int>(draw.tournament.texts("challengers").size());
  return std::make_unique<League>(draw.entrants(), challengers, challengers);
}

std::vector<Objection> check_gauntlet(const Plan& plan) {
  const std::size_t challengers = plan.job().tournament.texts("challengers").size();
  if (challengers > 0 && challengers < plan.contestants().size()) return {};
  return {{"tournament.format", kNobody, "a gauntlet needs challengers and a field",
           "name some of the species in tournament.challengers"}};
}

void restart_until_survival(Settings& contest, const Settings& /*given*/) {
  contest.set("restart_on_extinction", true);
  if (contest.integer("cycles") == 0) contest.set("cycles", kDefaultStudyCycles);
}

}  // namespace

void LeagueTable::add(const std::vector<Pairing>& duels, const std::vector<Score>& scores) {
  for (std::size_t duel = 0; duel < duels.size(); ++duel) {
    const Score& score = scores[duel];
    for (int side = 0; side < 2 && score.finished(); ++side) {
      Row& row = rows[duels[duel].species[side]];
      row.matches += 1;
      row.points += score.winner == kNobody ? 0.5 : score.winner == side ? 1 : 0;
      row.round_difference += static_cast<double>(score.wins[side] - score.wins[1 - side]);
    }
  }
}

std::unique_ptr<Format> make_contest(const Draw& draw) {
  return std::make_unique<Contest>(draw.entrants());
}

FormatType contest_format() {
  return {
      .name = "contest", .summary = "everybody in one world", .duels = false, .make = make_contest};
}

FormatType round_robin_format() {
  return {.name = "round-robin", .summary = "every pair", .make = make_round_robin};
}

FormatType gauntlet_format() {
  return {.name = "gauntlet",
          .summary = "each challenger against each of the rest",
          .settings = {Setting::texts("challengers", {},
                                      "in a gauntlet, the species that meet all the others")},
          .seeded_by = "challengers",
          .first_entry_leads = true,
          .check = check_gauntlet,
          .make = make_gauntlet};
}

FormatType survival_format() {
  return {.name = "survival",
          .summary = "no contest: one world is seeded again until its animals live",
          .duels = false,
          .adjust_contest = restart_until_survival,
          .make = make_contest};
}

}  // namespace palestra
