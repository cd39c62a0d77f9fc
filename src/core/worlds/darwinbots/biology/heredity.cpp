#include <algorithm>
#include <cassert>
#include <utility>

#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/biology/heredity.hpp"
#include "core/worlds/darwinbots/limits.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"

namespace palestra::darwinbots {
namespace {

// Cells that a child has from birth, and those that follow one a cycle along its birth tie.
constexpr int kFirstInherited = 971, kFirstDelayed = 976;
constexpr int kMostSpecies = 49;
constexpr int kNoLineage = -2;

constexpr std::int64_t kDnaCullAbove = 4'000'000;
constexpr float kSafeFromCull = 320000;

void swap_dna(Bot& bot, dna::CompiledGenomePtr dna) {
  bot.dna = std::move(dna);
  bot.cells[cell::kDnalen] = bot.dna_length = static_cast<Cell>(bot.dna->genome().length());
  bot.cells[cell::kGenes] = bot.gene_count = static_cast<Cell>(bot.dna->genome().gene_count());
  bot.interests = static_cast<std::uint16_t>(interests_of(*bot.dna));
}

void score_mutations(const Rules& rules, Bot& bot, int count) {
  count_mutations(bot, count);
  if (rules.epigenetic_reset && count > 0) {
    bot.cold->epigenetic_score += maths::pow(count, rules.epigenetic_reset_exponent);
  }
}

void consider_speciation(State& state, Bot& bot) {
  const Rules& rules = state.rules;
  if (!rules.auto_speciation ||
      bot.cold->mutations <= bot.dna_length * rules.speciation_percent / 100)
    return;
  std::vector<Lineage>& lineages = state.lineages;
  const auto extinct = [](const Lineage& lineage) {
    return lineage.split > 0 && lineage.living == 0;
  };
  if (std::ssize(lineages) - std::count_if(lineages.begin(), lineages.end(), extinct) >=
      kMostSpecies)
    return;

  if (state.audit != nullptr) state.audit->split(bot);
  // The new species takes over the number of an extinct one, but not its shots.
  const auto lineage =
      static_cast<int>(std::find_if(lineages.begin(), lineages.end(), extinct) - lineages.begin());
  if (lineage == std::ssize(lineages)) lineages.emplace_back();
  for (Shot& shot : state.shots) shot.lineage = shot.lineage == lineage ? kNoLineage : shot.lineage;
  lineages[lineage] = {lineages[bot.lineage].species, ++state.splits, bot.traits.plant, 1, 1};
  --lineages[bot.lineage].living;
  bot.lineage = lineage;
  bot.cold->mutations = 0;
}

std::int64_t distinct_dna(const State& state) {
  std::vector<const dna::CompiledGenome*> held;
  const auto hold = [&](const dna::CompiledGenomePtr& compiled) {
    if (compiled != nullptr) held.push_back(compiled.get());
  };
  for (const Bot* bot : state.bots.roster()) {
    for (const dna::CompiledGenomePtr* compiled :
         {&bot->dna, &std::as_const(bot->cold->sperm), &std::as_const(bot->cold->virus)})
      hold(*compiled);
  }
  for (const Shot& shot : state.shots) hold(shot.dna);
  std::sort(held.begin(), held.end(), std::less<>());
  held.erase(std::unique(held.begin(), held.end()), held.end());
  std::int64_t tokens = 0;
  for (const dna::CompiledGenome* compiled : held)
    tokens += std::ssize(compiled->genome().stored());
  return tokens;
}

}  // namespace

void count_fresh_dna(State& state, const dna::Genome& genome) {
  state.fresh_dna += std::ssize(genome.stored());
  if (state.fresh_dna > kMostDna) state.overrun = true;
}

dna::CompiledGenomePtr adopt(State& state, dna::Genome genome) {
  count_fresh_dna(state, genome);
  return state.runner.adopt(std::move(genome));
}

void trace_descent(State& state, Bot& bot, const dna::Genome& before, Ancestry::Origin origin) {
  if (!state.ancestry) return;
  bot.cold->genotype =
      state.ancestry->descend(bot.cold->genotype, before, bot.dna->genome(), origin, state.cycle);
}

void give_dna(Bot& bot, dna::CompiledGenomePtr dna) {
  swap_dna(bot, std::move(dna));
  const dna::Signature& signature = bot.dna->genome().signature();
  std::copy(signature.begin(), signature.end(), bot.cells + cell::kMyup);
  std::copy_n(signature.begin(), kVisibleCounts, bot.signature.begin());
}

void count_mutations(Bot& bot, int count) {
  bot.cold->mutations = std::min(bot.cold->mutations + count, 32000);
}

// DarwinBots quirk: the .my* counts stay those of the old DNA, where one expects them to be taken
// again.
[[gnu::noinline]] void mutate_in_life(State& state, Bot& bot) {
  dna::Mutations mutations = dna::mutate_in_life(bot.dna->genome(), bot.cold->rates, bot.age,
                                                 state.mutation, state.random);
  if (mutations.genome) {
    const dna::CompiledGenomePtr before = bot.dna;
    swap_dna(bot, adopt(state, std::move(*mutations.genome)));
    trace_descent(state, bot, before->genome(), Ancestry::Origin::kLife);
  }
  score_mutations(state.rules, bot, mutations.count);
  consider_speciation(state, bot);
}

void inherit(State& state, Bot& child, Bot& parent, dna::CompiledGenomePtr dna, bool sexual) {
  const bool mrepro = !sexual && parent.cells[cell::kMrepro] > 0;
  ColdFields& heir = *child.cold;
  heir.rates = parent.cold->rates;
  heir.mutations = parent.cold->mutations;
  heir.generation = parent.cold->generation + 1;
  heir.genotype = parent.cold->genotype;
  heir.epigenetic_score = parent.cold->epigenetic_score;
  dna::Mutations mutations = dna::mutate_at_birth(dna->genome(), heir.rates, child.traits.mutates,
                                                  mrepro, state.mutation, state.random);
  give_dna(child, mutations.genome ? adopt(state, std::move(*mutations.genome)) : std::move(dna));
  trace_descent(state, child, parent.dna->genome(),
                sexual ? Ancestry::Origin::kCrossover : Ancestry::Origin::kBirth);
  score_mutations(state.rules, child, mutations.count);
  if (state.mutation.enabled && (child.traits.mutates || mrepro)) consider_speciation(state, child);

  parent.cold->delayed = {};
  if (state.rules.epigenetic_reset && parent.cold->epigenetic_score > 0 &&
      heir.epigenetic_score > state.rules.epigenetic_reset_limit) {
    heir.epigenetic_score = 0;
    return;
  }
  std::copy(parent.cells + kFirstInherited, parent.cells + kFirstDelayed,
            child.cells + kFirstInherited);
  std::copy_n(parent.cells + kFirstDelayed, kDelayedCells, heir.delayed.begin());
}

void receive_inheritance(Bot& bot) {
  assert(bot.age >= 0 && bot.age < kDelayedCells);
  Cell& cell = bot.cells[kFirstDelayed + bot.age];
  if (bot.tie_count > 0 && bot.ties().front().timer > 0 && cell == 0)
    cell = bot.cold->delayed[bot.age];
}

void limit_dna(State& state) {
  std::int64_t total = 0;
  for (const Bot* bot : state.bots.roster()) total += bot->dna_length;
  if (total > kDnaCullAbove) {
    std::vector<Bot*> candidates = state.bots.roster();
    std::erase_if(candidates, [](const Bot* bot) { return bot->worth() >= kSafeFromCull; });
    const double excess = 1500.0 * 425 * state.previous_census.bots / static_cast<double>(total);
    remove_weakest(state, candidates, static_cast<std::int64_t>(maths::round_even(excess)) + 1,
                   kDnaCull);
  }
  // Measuring is slow, so it waits until enough has been made to matter.
  if (state.fresh_dna < kMostDna / 8) return;
  state.fresh_dna = 0;
  if (distinct_dna(state) > kMostDna) state.overrun = true;
}

}  // namespace palestra::darwinbots
