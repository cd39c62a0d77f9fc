// The peak memory of 1,000 bots of 28,000 tokens, each with a genome of its own: when they mutate
// in every cycle, and when they then live long enough to be compiled. Exits with 1 above 500 MB.
#include "workload.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kTokens = 28000, kCycles = 60;

// Genes of 14 tokens that all do something, so that none compiles away.
std::string long_dna() {
  std::string dna;
  for (int gene = 0; gene < kTokens / 14; ++gene) {
    const auto cell = [&](int step) { return std::to_string(50 + gene * step % 97); };
    dna += "cond *" + cell(3) + " " + std::to_string(gene) + " < start *" + cell(5) +
           " *.eye5 add 7 mod " + cell(7) + " store " + (gene % 2 == 0 ? "50 inc\n" : "51 dec\n");
  }
  return dna;
}

// Returns the peak so far, in MB.
double play(const char* title, const std::vector<Change>& changes) {
  const Settings mutants = {
      {"count", 1000.0}, {"sterile", true}, {"fixed", true}, {"mutation_rates.point.rate", 1.0}};
  const RoundSetup setup = set_up(
      world_type(),
      {"", {}, {{"cycles", double{kCycles}}}, {{"long", {"long", long_dna()}, mutants}}, changes});
  const double start = cpu_seconds();
  const RoundResult result = play_round(world_type(), setup);
  const double megabytes = 1e-6 * peak_bytes();
  std::printf("%-22s %3d cycles, %5.1f CPU seconds, digest %016llx, peak so far %4.0f MB\n", title,
              static_cast<int>(result.cycles), cpu_seconds() - start,
              static_cast<unsigned long long>(result.digest), megabytes);
  return megabytes;
}

int measure() {
  play("mutating all the time", {});
  return play("mutating at first", {{4, {{"mutations_enabled", false}}}}) < 500 ? 0 : 1;
}

}  // namespace
}  // namespace palestra::darwinbots

int main() { return palestra::darwinbots::status_of(palestra::darwinbots::measure); }
