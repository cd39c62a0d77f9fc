#include <algorithm>
#include <cassert>

#include "core/worlds/darwinbots/biology/heredity.hpp"
#include "core/worlds/darwinbots/fouls.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kReady = 1;  // the timer of a finished virus

[[gnu::noinline]] void make_virus(State& state, Bot& bot) {
  if (bot.chloroplasts > 0) {
    bot.chloroplasts = 0;
    return state.refresh_radius(bot);
  }
  // DarwinBots quirk: making a virus uses up the aim of the next shot, even if it fails, where one
  // expects the two to be unrelated.
  bot.cells[cell::kAimshoot] = bot.cells[cell::kBackshot] = 0;
  const int gene = bot.cells[cell::kMkvirus];
  if (const auto tokens = static_cast<int>(bot.dna->genome().gene(gene).size()); tokens > 0) {
    bot.cold->virus = bot.dna;
    bot.cold->virus_gene = gene;
    charge(state, bot, item::kViruses,
           static_cast<float>(tokens) * state.priced(state.rules.cost.dna_copy));
    bot.virus_timer = static_cast<std::int16_t>(std::min(2 * tokens, 32000));
  }
  judge(state, bot, Act::kMakeVirus);
}

[[gnu::noinline]] void launch_virus(State& state, Bot& bot) {
  assert(bot.cold->virus != nullptr);
  const auto strength = static_cast<float>(std::max(bot.take(cell::kVshoot), 1));
  // DarwinBots quirk: the strength and the shot are each paid for twice, where one expects once.
  charge(state, bot, item::kViruses,
         strength + at_most(strength, 1600) + 2 * state.priced(state.rules.cost.shot));
  const Vec along =
      direction(static_cast<float>(state.random.between(1, kUnitsPerTurn)) / kUnitsPerRadian);
  Shot& shot = add_shot(state, bot, kVirusShot, bot.position + along * bot.radius,
                        bot.displacement + along * kShotSpeed);
  shot.charge = at_most(20 * strength, kFull);
  shot.range = 11 + rounded(strength / 2);
  shot.value = static_cast<Cell>(bot.cold->virus_gene);
  shot.dna = std::move(bot.cold->virus);
  bot.virus_timer = bot.cells[cell::kVtimer] = bot.cells[cell::kMkvirus] = 0;
}

[[gnu::noinline]] void delete_gene(State& state, Bot& bot) {
  const int gene = bot.take(cell::kDelgene);
  if (gene > bot.gene_count) return;
  count_fresh_dna(state, bot.dna->genome());
  const dna::CompiledGenomePtr before = bot.dna;
  give_dna(bot, state.runner.without_gene(*before, gene));
  trace_descent(state, bot, before->genome(), Ancestry::Origin::kDeletion);
  judge(state, bot, Act::kDeleteGene);
}

}  // namespace

void handle_viruses(State& state, Bot& bot) {
  Cell* cells = bot.cells;
  bot.virus_timer = static_cast<std::int16_t>(bot.virus_timer - int{bot.virus_timer > kReady});
  cells[cell::kVtimer] = bot.virus_timer;
  if (cells[cell::kMkvirus] > 0 && bot.virus_timer == 0) make_virus(state, bot);
  if (!bot.present) return;
  if (bot.virus_timer == kReady && cells[cell::kVshoot] != 0) launch_virus(state, bot);
  if (cells[cell::kDelgene] > 0) delete_gene(state, bot);
  cells[cell::kDnalen] = bot.dna_length;
  cells[cell::kGenes] = bot.gene_count;
}

// DarwinBots quirk: a virus's power is in proportion to its gene's number, where one expects its
// strength alone to count.
[[gnu::noinline, gnu::flatten]] void infect(State& state, Bot& victim, const Shot& virus,
                                            float power) {
  const bool repelled = 20 * power < victim.slime;
  victim.slime = repelled ? victim.slime - 20 * power : 0;
  if (repelled || state.overrun) return;
  const int after = state.random.between(0, victim.gene_count);
  std::optional<dna::Genome> infected =
      victim.dna->genome().with_gene(virus.dna->genome().gene(virus.value), after);
  const dna::CompiledGenomePtr before = victim.dna;
  give_dna(victim, infected ? adopt(state, std::move(*infected)) : before);
  trace_descent(state, victim, before->genome(), Ancestry::Origin::kVirus);
  if (state.audit != nullptr && virus.lineage != victim.lineage) state.audit->infect(victim);
  count_mutations(victim, 1);
}

}  // namespace palestra::darwinbots
