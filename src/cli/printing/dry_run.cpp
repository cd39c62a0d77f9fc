#include "cli/printing/dry_run.hpp"

#include <fmt/format.h>

#include "cli/printing/output.hpp"
#include "core/base/text.hpp"
#include "core/tournament/season.hpp"
#include "store/summary.hpp"

namespace palestra {

void print_dry_run(const Plan& plan, const DryRun& start) {
  constexpr std::size_t kMostListed = 20;
  std::int64_t settled = 0, open = 0, known_rounds = 0, fewest_rounds = 0;
  Texts listed;
  for (const MatchResult& match : start.known.matches) {
    known_rounds += match.score.rounds;
    ++(match.score.finished() ? settled : open);
    if (match.score.finished()) continue;
    const std::int64_t fewest = plan.variant(match.variant).rule.fewest_rounds();
    fewest_rounds += std::max<std::int64_t>(fewest - match.score.rounds, 1);
    if (listed.size() == kMostListed) continue;
    Texts names;
    for (int side = 0; side < std::ssize(match.pairing.species); ++side) {
      names.push_back(name_of_side(plan, match.pairing, side));
    }
    listed.push_back(join(names, " v "));
    if (plan.replicates() > 1) listed.back() += fmt::format(", replicate {}", match.replicate);
    if (plan.variant_count() > 1) {
      listed.back() +=
          fmt::format(", variant {}: {}", match.variant, variant_label(plan, match.variant));
    }
  }

  fmt::print("{} of {}, {}, {}.\n", plan.format(),
             counted(std::ssize(plan.contestants()), "contestant"),
             counted(plan.variant_count(), "variant"), counted(plan.replicates(), "replicate"));
  fmt::print("Would take {} from earlier results ({} reused), settling {}.\n",
             counted(known_rounds, "round"), start.rounds_reused,
             counted(settled, "match", "matches"));
  fmt::print("Would play {}, of at least {}{}\n", counted(open, "match", "matches"),
             counted(fewest_rounds, "round"), open > 0 ? ":" : ".");
  for (const std::string& match : listed) fmt::print("  {}\n", match);
  if (open > std::ssize(listed)) fmt::print("  and {} more\n", open - std::ssize(listed));
  const double in_all = Season(plan, 0).expected_matches() * plan.season_count();
  if (open > 0 && in_all > static_cast<double>(settled + open)) {
    fmt::print("Later stages depend on these: about {:.0f} matches in all.\n", in_all);
  }
}

}  // namespace palestra
