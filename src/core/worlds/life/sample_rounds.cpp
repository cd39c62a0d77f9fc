#include "core/worlds/life/sample_rounds.hpp"

#include "core/worlds/life/cells.hpp"

namespace palestra::life {
namespace {

RoundSpec spec_on(std::int64_t width, std::int64_t height, const std::string& rule, bool wrap,
                  std::int64_t cap) {
  RoundSpec spec;
  spec.world = {{"width", width}, {"height", height}, {"rule", rule}, {"wrap", wrap}};
  spec.contest = {{"round_cycle_cap", cap}};
  return spec;
}

RoundSpec with_soups(RoundSpec spec, int count) {
  for (int i = 0; i < count; ++i) spec.species.push_back({"soup " + std::to_string(i), {}, {}});
  return spec;
}

}  // namespace

std::vector<SampleRound> sample_rounds() {
  RoundSpec patterns = spec_on(0, 0, "B3/S23", false, 60);
  patterns.contest.set("round_cap_decider", std::string("growth"));
  patterns.species = {
      {"r", {"", "b2o$2o$bo!"}, {{"count", std::int64_t{12}}}},
      {"glider", {"", ".O\n..O\nOOO"}, {{"at", Points{{30, 60}, {100, 3}}}}},
      {"dust", {}, {{"soup", 0.2}, {"competes", false}}},
  };
  return {{"patterns", patterns},
          {"two soups", with_soups(spec_on(21, 15, "B3/S23", false, 400), 2)},
          {"every colour", with_soups(spec_on(45, 70, "B3/S23", true, 60), kMostColours)},
          {"another rule", with_soups(spec_on(33, 31, "B368/S238", true, 60), 2)},
          {"birth on zero", with_soups(spec_on(20, 20, "B024/S13", false, 20), 3)}};
}

std::vector<RoundSpec> bench_specs() {
  std::vector<RoundSpec> rounds(12, with_soups(spec_on(1024, 1024, "B3/S23", false, 2000), 2));
  for (std::size_t i = 0; i < rounds.size(); ++i) rounds[i].seed = i + 1;
  return rounds;
}

}  // namespace palestra::life
