#include "core/worlds/darwinbots/biology/plants.hpp"
#include "core/worlds/darwinbots/biology/seeding.hpp"

namespace palestra::darwinbots {
namespace {

constexpr double kChloroplastsPerUnit = 16000;

// DarwinBots quirk: an extinct plant stays extinct while other plants live, where one expects every
// plant species to be sown.
std::vector<int> species_to_repopulate(const State& state) {
  std::vector<bool> green(state.templates.size());
  bool any_grown = false;
  for (const Bot* bot : state.bots.roster()) {
    if (!bot->traits.plant) continue;
    any_grown |= bot->age > 0;
    if (bot->chloroplasts > 0) green[state.lineages[bot->lineage].species] = true;
  }
  std::vector<int> eligible;
  for (int species = 0; species < std::ssize(green); ++species) {
    if (state.lineages[species].plant && (green[species] || !any_grown))
      eligible.push_back(species);
  }
  return eligible;
}

}  // namespace

// The sum is rounded after each bot. While it carries this offset, every addition does that.
void count_chloroplasts(State& state) {
  constexpr double kWholeNumbersOnly = 0x1.8p52;
  double sum = kWholeNumbersOnly;
  for (const Bot* bot : state.bots.roster()) sum += bot->chloroplasts;
  state.chloroplast_units =
      static_cast<int>(maths::round_even((sum - kWholeNumbersOnly) / kChloroplastsPerUnit));
}

void repopulate(State& state) {
  const Rules& rules = state.rules;
  if (state.chloroplast_units >= rules.min_plant_units) return;
  if (++state.repopulation_counter < rules.repop_cooldown) return;
  state.repopulation_counter -= rules.repop_cooldown;
  state.census.new_plants += rules.repop_amount;
  const std::vector<int> eligible = species_to_repopulate(state);
  for (int tries = 0; tries < rules.repop_amount && !eligible.empty(); ++tries) {
    add_plant(state, eligible[state.random.below(eligible.size())]);
  }
  state.bots.tidy();
  state.neighbours.limit_strays();
}

}  // namespace palestra::darwinbots
