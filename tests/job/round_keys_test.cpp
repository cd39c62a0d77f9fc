// Users' stored rounds are found by their keys. These are the keys that the first release wrote.
#include <gtest/gtest.h>

#include "core/tournament/match.hpp"
#include "core/worlds/registry.hpp"
#include "job/load_job.hpp"

namespace palestra {
namespace {

std::string two_species(const std::string& first, const std::string& second) {
  return "[[species]]\nname = 'A'\nsource = '" + first + "'\n[[species]]\nname = 'B'\nsource = '" +
         second + "'\n";
}

TEST(RoundKeys, AreThoseOfTheFirstRelease) {
  const std::string bots =
      two_species("cond start 1 .up store stop", "cond start 2 .dn store stop") + "count = 3\n";
  const std::pair<std::string, std::uint64_t> jobs[] = {
      {"seed = 7\n[world]\npreset = 'f2'\n"
       "[contest]\nduel_cycle_cap = 20\nduel_population_cap = 9\n" +
           bots,
       0x71ff3d25970f16d9},
      {"[world]\npreset = 'modern'\ncost.age = 0.25\n"
       "[contest]\nround_cycle_cap = 20\nround_cap_decider = 'energy'\n"
       "species_population_cap = 4\nround_cycle_limit = 50\ntrace_every = 5\n" +
           bots,
       0xbaa0afce7d249cac},
      {"[contest]\ncycles = 9\n"
       "[[change]]\ncycle = 5\nsun_energy = 3\n[[change]]\ncycle = 2\ncost.shot = 1\n" +
           bots,
       0x6a73daf1d747c1f6},
      {"[tournament]\nformat = 'survival'\n[contest]\ncycles = 9\n" + bots, 0x02dc9317845aa040},
      {"[world]\ntype = 'life'\n" + two_species("OOO", ".OO"), 0xa37af4a700ec1ec9},
      {"[world]\ntype = 'grid'\n" + two_species(R"(kind = "blable")", R"(kind = "iter")"),
       0x9f2609b7f449513e},
      {"[world]\ntype = 'parchis'\n" + two_species("noise = 1", "noise = 1"), 0x517b55fcfc8f1ce4},
  };
  for (const auto& [text, key] : jobs) {
    const Plan plan = plan_from_text(built_in_worlds(), text, "job");
    EXPECT_EQ(Match(plan, 0, 0, {plan.contestants()}).ticket(1).key, key) << text;
  }
}

}  // namespace
}  // namespace palestra
