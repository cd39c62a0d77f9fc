// Prints how often the 95% intervals hold the truth, and how the time of a fit grows with the
// field.
#include <cstdio>
#include <ctime>

#include "support/coverage.hpp"

namespace palestra {
namespace {

struct Rule {
  const char* name;
  Settings contest;
};

std::vector<Rule> usual_rules() {
  return {{"fixed 3", {{"rule", "fixed"}, {"min_rounds", 3}}},
          {"fixed 20", {{"rule", "fixed"}, {"min_rounds", 20}}},
          {"margin", {}},
          {"first to 3", {{"win_cap", 3}}},
          {"sprt", {{"rule", "sprt"}}}};
}

void print_duels() {
  std::printf("Duels, exactly: the worst over 3 to 100 rounds and chances from 50%% to 99.9%%\n");
  const auto print = [](const char* name, auto contest_for) {
    double covered = 1, told = 0;
    for (int rounds = 3; rounds <= 100; ++rounds) {
      const coverage::Duels duels(coverage::rule_of(contest_for(rounds)));
      covered = std::min(covered, duels.least_covered());
      told = std::max(told, duels.told_apart(0.5));
    }
    std::printf("  %-24s covered %.1f%%, equals told apart %.1f%%\n", name, 100 * covered,
                100 * told);
  };
  print("fixed", [](int n) { return Settings{{"rule", "fixed"}, {"min_rounds", n}}; });
  print("margin, by max_rounds", [](int n) {
    return Settings{{"min_rounds", 3}, {"max_rounds", n}};
  });
  print("margin, by min_rounds", [](int n) { return Settings{{"min_rounds", n}}; });
  print("win_cap", [](int n) { return Settings{{"min_rounds", 200}, {"win_cap", n / 2 + 1}}; });
  print("margin with win_cap", [](int n) { return Settings{{"win_cap", n / 2 + 1}}; });
  print("sprt, by max_rounds", [](int n) {
    return Settings{{"rule", "sprt"}, {"min_rounds", 3}, {"max_rounds", n}};
  });
  print("sprt, by sprt_margin", [](int n) {
    return Settings{{"rule", "sprt"}, {"sprt_margin", 0.02 + n / 400.0}};
  });
}

void print_leagues() {
  struct League {
    const char* format;
    int entrants, replicates, tries;
  };
  std::printf("Tournaments: covered, by the span of ratings\n");
  for (const auto& [format, entrants, replicates, tries] :
       {League{"round-robin", 2, 3, 400}, League{"round-robin", 2, 100, 400},
        League{"round-robin", 6, 1, 400}, League{"swiss", 32, 1, 50}, League{"swiss", 512, 1, 4},
        League{"cup", 16, 1, 200}, League{"hill", 8, 1, 200}, League{"ladder", 8, 1, 200}}) {
    for (const auto& [name, contest] : usual_rules()) {
      std::printf("  %-11s of %3d x %3d, %-10s", format, entrants, replicates, name);
      for (const double span : {0, 200, 1200}) {
        const double covered =
            coverage::of_league(format, contest, entrants, span, replicates, tries);
        std::printf("  %4.0f: %5.1f%%", span, 100 * covered);
      }
      std::printf("\n");
    }
  }
}

void print_comparisons() {
  std::printf("Two versions: covered (and called better or worse), by the true gain\n");
  for (const int opponents : {1, 5, 30}) {
    std::vector<double> chances(opponents);
    for (int i = 0; i < opponents; ++i) chances[i] = 0.8 * (i + 0.5) / opponents;
    for (const auto& [name, contest] : usual_rules()) {
      std::printf("  %2d opponents, %-10s", opponents, name);
      for (const double gain : {0.0, 0.1, 0.2}) {
        const auto [covered, called] =
            coverage::of_comparison(coverage::rule_of(contest), chances, gain, 1000);
        std::printf("  %.1f: %5.1f%% (%5.1f%%)", gain, 100 * covered, 100 * called);
      }
      std::printf("\n");
    }
  }
}

void print_means() {
  std::printf("Means: covered, by the amounts' deviation as a share of their mean\n");
  for (const int replicates : {3, 10, 100}) {
    std::printf("  %3d replicates", replicates);
    for (const int terms : {25, 4, 1}) {
      std::printf("  %3.0f%%: %.1f%%", 100 / std::sqrt(terms),
                  100 * coverage::of_mean(replicates, terms, 10000));
    }
    std::printf("\n");
  }
}

void print_times() {
  std::printf("CPU seconds to rate a field in which each has 14 matches of 5 rounds\n");
  for (const int entrants : {1000, 2500, 5000, 10000}) {
    Random random(1);
    WinCounts counts;
    for (int match = 0; match < 7 * entrants; ++match) {
      const int a = match % entrants, won = random.between(0, 5);
      counts.add({a, (a + random.between(1, entrants - 1)) % entrants}, {won, 5 - won});
    }
    const std::clock_t start = std::clock();
    rate(entrants, counts, Stopping::kEarly);
    std::printf("  %5d: %.2f\n", entrants,
                static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
}

}  // namespace
}  // namespace palestra

int main() {
  palestra::print_duels();
  palestra::print_comparisons();
  palestra::print_means();
  palestra::print_times();
  palestra::print_leagues();
}
