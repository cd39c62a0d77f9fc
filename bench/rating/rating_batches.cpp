// The CPU time that the `rating` format takes to choose a batch for 10,000 entrants.
//   rating_batches [ROUNDS BATCH]
// Each row ends with a hash of the pairs that were chosen, which tuning must not change.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <string>
#include <vector>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/tournament/season.hpp"
#include "support/scripted_world.hpp"

namespace palestra {
namespace {

constexpr int kEntrants = 10000;
constexpr double kStrengthDeviation = 2;  // in natural logs

void time_batches(std::int64_t rounds, std::int64_t batch) {
  Random random(1);
  std::vector<double> strengths(kEntrants);
  for (double& strength : strengths) strength = maths::exp(kStrengthDeviation * random.normal());
  const Plan plan =
      scripted::plan(strengths, {{"format", "rating"}, {"rounds", rounds}, {"batch", batch}});

  Season season(plan, 0);
  Hash pairs;
  std::vector<double> seconds;  // to take in each batch's results and choose the next batch
  while (!season.stage().empty()) {
    std::vector<Score> scores;
    for (const Pairing& pairing : season.stage()) {
      const int a = pairing.species[0], b = pairing.species[1];
      pairs.add(a).add(b).add(pairing.meeting);
      const int winner = random.chance(strengths[a] / (strengths[a] + strengths[b])) ? 0 : 1;
      scores.push_back({{1 - winner, winner}, 1, 1, Verdict::kFixed, winner});
    }
    const std::clock_t start = std::clock();
    season.advance(scores);
    seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::printf("| %s | %s | %.3f | %.3f | %s |\n", std::to_string(rounds).c_str(),
              std::to_string(batch).c_str(), seconds.front(), std::ranges::max(seconds),
              hex_text(pairs.value()).c_str());
}

}  // namespace
}  // namespace palestra

int main(int argc, char** argv) try {
  std::puts("| Rounds | Batch | Early, s | Slowest, s | Pairs |\n|---|---|---|---|---|");
  if (argc == 3) {
    palestra::time_batches(std::stoll(argv[1]), std::stoll(argv[2]));
    return 0;
  }
  palestra::time_batches(106301, 1250);  // the defaults for this field
  palestra::time_batches(106301, 10000);
  palestra::time_batches(900000, 100000);
  palestra::time_batches(4000000, 100000);  // the most that a job may ask for
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
