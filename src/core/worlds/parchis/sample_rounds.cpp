#include "core/worlds/parchis/sample_rounds.hpp"

namespace palestra::parchis {
namespace {

// Weighs every feature, so that a change to any of them shows in the engine signature.
constexpr const char* kAllRounder = R"toml(
noise = 0.1
base = "progress + steps * roll / 6 + pieces_home * in_lane - pieces_in_yard * starts_safe"
rule = [
  {when = "in_yard or reaches_goal", set = 90},
  {when = "captures", add = "30 + victim_progress"},
  {add = "20 * (ends_safe + enters_lane + makes_barrier - in_barrier) + 9 * targets_after"},
  {when = "threats_after > threats_before", forbid = true},
])toml";

// Games of two, three and four players in turn.
std::vector<RoundSpec> sample_games(int count) {
  std::vector<RoundSpec> games(count);
  for (int i = 0; i < count; ++i) {
    games[i].seed = i;
    games[i].world.set("six_counts_seven", i % 2 == 1);
    for (int player = 0; player < 2 + i % 3; ++player) {
      games[i].species.push_back({std::to_string(player), {"sample", kAllRounder}});
    }
  }
  return games;
}

}  // namespace

std::vector<SampleRound> sample_rounds() {
  std::vector<SampleRound> samples;
  for (const RoundSpec& game : sample_games(6)) {
    samples.push_back({"game " + std::to_string(game.seed), game});
  }
  return samples;
}

std::vector<RoundSpec> bench_specs() { return sample_games(1500); }

}  // namespace palestra::parchis
