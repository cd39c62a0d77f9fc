#include "core/worlds/darwinbots/records/audit.hpp"

#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/darwinbots/lab.hpp"

namespace palestra::darwinbots {
namespace {

// Between them the sample rounds use every rule, so an entry that is missing shows here.
TEST(Books, BalanceInEverySampleRoundAndChangeNothing) {
  for (const SampleRound& sample : world_type().signature_rounds()) {
    SCOPED_TRACE(sample.name);
    const RoundSetup setup = set_up(world_type(), sample.spec);
    Books books(setup.species.size());
    Referee referee(world_type(), setup);
    referee.open_books(books);
    while (!referee.finished()) referee.step();
    EXPECT_EQ(referee.result().digest, play_round(world_type(), setup).digest);
    for (int species = 0; species < std::ssize(setup.species); ++species) {
      const Account& account = books.accounts[species];
      const Sample& start = referee.result().trace[species];
      std::int64_t heads = start.population + account.births;
      for (const auto& [key, count] : account.deaths) heads -= count;
      double energy = start.energy;
      for (const auto& [key, amount] : account.energy) energy += amount;
      EXPECT_EQ(heads, referee.world().population(species));
      EXPECT_NEAR(energy, referee.world().energy(species), 1e-3);
    }
  }
}

}  // namespace
}  // namespace palestra::darwinbots
