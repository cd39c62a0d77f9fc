#include "core/worlds/darwinbots/records/statistics.hpp"

#include <algorithm>

namespace palestra::darwinbots {

std::vector<Statistic> statistics() {
  return {{"births", "bots", "births since seeding; a repopulated plant is one"},
          {"deaths", "bots", "deaths since seeding, of any cause"},
          {"dna_length", "tokens", "mean length of the DNA"},
          {"genotypes", "genotypes", "different DNAs alive"},
          {"generation", "births", "mean number of births between a bot and its founder"},
          {"mutations", "mutations", "mean number that a bot and its ancestors have had"},
          {"age", "cycles", "mean age"},
          {"body", "body", "mean body"}};
}

// The means of a species that has died out are 0.
void measure(const State& state, int species, std::vector<double>& values) {
  double living = 0, length = 0, generation = 0, mutations = 0, age = 0, body = 0;
  std::vector<const dna::CompiledGenome*> genomes;
  for (const Bot* bot : state.bots.roster()) {
    if (state.counted_as(bot->lineage) != species) continue;
    ++living;
    length += bot->dna_length;
    generation += bot->cold->generation;
    mutations += bot->cold->mutations;
    age += bot->age;
    body += bot->body;
    if (genomes.empty() || genomes.back() != bot->dna.get()) genomes.push_back(bot->dna.get());
  }
  std::sort(genomes.begin(), genomes.end(), std::less<>());
  const auto distinct = std::unique(genomes.begin(), genomes.end()) - genomes.begin();
  const auto [founders, births] = state.arrivals[species];
  const double count = std::max(living, 1.0);
  values.insert(values.end(),
                {static_cast<double>(births), static_cast<double>(founders + births) - living,
                 length / count, static_cast<double>(distinct), generation / count,
                 mutations / count, age / count, body / count});
}

}  // namespace palestra::darwinbots
