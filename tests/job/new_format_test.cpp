// A format needs nothing but its own file and a row in the table: this one is all here.
#include <gmock/gmock.h>

#include "core/tournament/playing.hpp"
#include "job/job_text.hpp"
#include "job/load_job.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace palestra {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// Each entrant meets the one `step` seats on, round a table.
class Ring final : public Format {
 public:
  explicit Ring(const Draw& draw) : table_(draw.entrants()) {
    const auto step = static_cast<int>(draw.tournament.integer("step"));
    for (int seat = 0; seat < draw.entrants(); ++seat) {
      duels_.push_back({{seat, (seat + step) % draw.entrants()}});
    }
  }

  std::vector<Pairing> stage() const override { return duels_; }
  void advance(const std::vector<Pairing>& stage, const std::vector<Score>& scores) override {
    table_.add(stage, scores);
    duels_.clear();
  }
  std::vector<Merit> merits() const override {
    std::vector<Merit> merits;
    for (const LeagueTable::Row& row : table_.rows) merits.push_back({row.points});
    return merits;
  }
  double expected_matches() const override { return static_cast<double>(table_.rows.size()); }

 private:
  LeagueTable table_;
  std::vector<Pairing> duels_;
};

std::vector<Objection> check_ring(const Plan& plan) {
  if (2 * plan.job().tournament.integer("step") < std::ssize(plan.contestants())) return {};
  return {{"tournament.step", kNobody, "the step goes half way round", "lower it"}};
}

FormatType ring_format() {
  return {.name = "ring",
          .summary = "each against a neighbour",
          .settings = {Setting::integer("step", 1, 1, 100, "seats to the rival")},
          .check = check_ring,
          .make = [](const Draw& draw) -> std::unique_ptr<Format> {
            return std::make_unique<Ring>(draw);
          }};
}

class NewFormat : public testing::Test {
 protected:
  NewFormat() {
    formats.push_back(ring_format());
    for (const std::string name : {"a", "b", "c", "d"}) folder.write(name + ".script", "");
    folder.write("e.script", "strength 1e9");
  }

  LoadedJob load(const std::string& tournament) {
    const std::string text = "[tournament]\n" + tournament + "\n[[species]]\nfile = '*.script'\n";
    return load_job(worlds, {folder.write("job.toml", text)}, formats);
  }

  ScratchFolder folder;
  Worlds worlds = {&scripted::world_type()};
  FormatTable formats = built_in_formats();
};

TEST_F(NewFormat, IsLoadedWrittenOutAndPlayed) {
  const std::string text = job_text(load("format = 'Ring'\nstep = 2").plan);
  const Results results = Played().play_in_turn(plan_from_text(worlds, text, "", formats));
  std::vector<std::vector<int>> pairs;
  for (const MatchResult& match : results.matches) pairs.push_back(match.pairing.species);
  EXPECT_EQ(pairs, (std::vector<std::vector<int>>{{0, 2}, {1, 3}, {2, 4}, {3, 0}, {4, 1}}));
  EXPECT_TRUE(results.complete);
}

TEST_F(NewFormat, HasItsHintsChecksAndNotices) {
  EXPECT_THAT(refusal([&] { load("format = 'rign'"); }), HasSubstr("did you mean 'ring'?"));
  EXPECT_THAT(refusal([&] { load("format = 'ring'\nstep = 0"); }), HasSubstr("out of range"));
  EXPECT_THAT(refusal([&] { load("format = 'ring'\nstep = 3"); }),
              AllOf(HasSubstr("job.toml:3: "), HasSubstr("half way round")));
  EXPECT_EQ(load("format = 'cup'\nstep = 2").notices.at(0).message,
            "tournament.step has no effect in the format cup");
}

TEST_F(NewFormat, IsRefusedByATableThatLacksIt) {
  const Plan plan = load("format = 'ring'").plan;
  EXPECT_THAT(refusal([&] { Plan(plan.type(), plan.job(), plan.species()); }),
              HasSubstr("format cannot be 'ring'"));
}

}  // namespace
}  // namespace palestra
