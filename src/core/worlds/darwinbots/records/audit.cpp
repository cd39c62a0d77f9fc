#include "core/worlds/darwinbots/records/audit.hpp"

#include <algorithm>
#include <numeric>

#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"

namespace palestra::darwinbots {
namespace {

constexpr Condition kParalysed = {"paralysed", true}, kPoisoned = {"poisoned", true};
constexpr Condition kInfected = {"infected", true}, kHeld = {"tied by a rival", true};
constexpr Condition kTied = {"tied"};

std::string cell_name(int address) {
  const std::string name(dna::sysvar_name(address));
  return name.empty() ? std::to_string(address) : "." + name;
}

}  // namespace

Audit::Audit(State& state, Books& books)
    : state_(state), books_(books), notes_(state.bots.slots().size()) {
  for (std::size_t species = 0; species < state.templates.size(); ++species) {
    std::vector<int>& idle = books.accounts[species].idle_genes;
    idle.resize(state.templates[species].front().dna->genome().gene_count());
    std::iota(idle.begin(), idle.end(), 1);
  }
}

int Audit::species_of(int lineage) const {
  return lineage < 0 ? kNobody : state_.lineages[lineage].species;
}

Account* Audit::account_of(const Bot& bot) {
  const int species = state_.counted_as(bot.lineage);
  return species == kNobody ? nullptr : &books_.accounts[species];
}

bool Audit::can_live(const Bot& bot) const {
  return !would_become_corpse(state_, bot) && at_most(bot.energy, bot.body) >= kLeastToLive;
}

// The cause of death is the first loss since the bot last had enough to live on.
void Audit::post(const Bot& bot, const Item& item, double before, int other) {
  const double change = worth(bot) - before;
  if (account_of(bot) == nullptr || change == 0) return;
  books_.post(species_of(bot.lineage), item.name, change, species_of(other));

  Notes& notes = notes_[bot.slot];
  const bool attacked = change < 0 && item.cause != kStarvation;
  if (attacked && other >= 0) {
    notes.attacker = species_of(other);
    notes.attacked_in = state_.cycle;
  }
  if (bot.dead && notes.doomed) return;
  if (can_live(bot)) {
    notes.doomed = false;
    notes.cause = kStarvation;
    notes.killer = kNobody;
  } else if (!std::exchange(notes.doomed, true)) {
    notes.cause = attacked ? item.cause : kStarvation;
    notes.killer = attacked && notes.attacked_in == state_.cycle ? notes.attacker : kNobody;
  }
}

void Audit::birth(const Bot& child, const Bot* parent) {
  notes_.resize(state_.bots.slots().size());
  notes_[child.slot] = {.infected = parent != nullptr && is_infected(*parent)};
  if (Account* account = account_of(child)) ++account->births;
  post(child, parent != nullptr ? item::kBirths : item::kSowing, 0, kCorpses);
}

void Audit::doom(const Bot& bot, Cause cause, int killer) {
  Notes& notes = notes_[bot.slot];
  if (std::exchange(notes.doomed, true)) return;
  notes.cause = cause;
  notes.killer = species_of(killer);
}

void Audit::death(const Bot& bot) {
  if (account_of(bot) == nullptr) return;
  const Notes& notes = notes_[bot.slot];
  const int species = species_of(bot.lineage);
  books_.bury(species, notes.cause, notes.killer, bot.serial);
  books_.post(species, kLostAtDeath, -worth(bot));
}

// In a contest a new species counts for nobody, so its founder is lost to the old one.
void Audit::split(const Bot& bot) {
  if (!state_.in_contest || account_of(bot) == nullptr) return;
  books_.bury(species_of(bot.lineage), kSpeciation);
  books_.post(species_of(bot.lineage), kSpeciation.name, -worth(bot));
}

void Audit::attack(int attacker, const Bot& victim) {
  if (attacker < 0 || victim.corpse()) return;
  ++books_.accounts[species_of(attacker)].attacks[species_of(victim.lineage)];
}

void Audit::overwrite(const Bot& victim, std::string_view means, int address, int attacker) {
  Account* account = account_of(victim);
  if (account == nullptr || attacker == victim.lineage || !is_address(address)) return;
  ++account->overwritten[{means, cell_name(address)}];
}

void Audit::count_lives() {
  for (const Bot* bot : state_.bots.roster()) {
    Account* account = account_of(*bot);
    if (account == nullptr) continue;
    ++account->life;
    const auto count = [&](Condition condition, bool holds) {
      if (holds) ++account->conditions[condition];
    };
    count(kParalysed, bot->paralysis.on());
    count(kPoisoned, bot->poisoning.on());
    count(kInfected, is_infected(*bot));
    count(kTied, bot->tie_count > 0);
    count(kHeld, std::ranges::any_of(bot->ties(), [&](const TieEnd& end) {
            return !end.maker && !end.partner->corpse() && end.partner->lineage != bot->lineage;
          }));
    overwrite(*bot, "venom", bot->paralysis.target, kCorpses);
    overwrite(*bot, "poison", bot->poisoning.target, kCorpses);
  }
}

// Once deletions or viruses have moved a bot's genes, those of the file are known by their tokens.
double Audit::run_dna(Bot& bot) {
  Account* account = account_of(bot);
  const auto [x, y] = bot.position;
  if (account == nullptr || account->idle_genes.empty()) {
    return state_.runner.run(*bot.dna, bot.cells, x, y, bot.tie_marks);
  }
  entered_.clear();
  const double cost = state_.runner.trace(*bot.dna, bot.cells, x, y, bot.tie_marks, entered_);
  const dna::Genome& file = state_.templates[species_of(bot.lineage)].front().dna->genome();
  const dna::Genome& own = bot.dna->genome();
  const bool in_place = own.gene_count() == file.gene_count();
  if (struck_off_.size() > kMostStruckOff) struck_off_.clear();
  const std::uint64_t carrier = Hash().add(own.fingerprint()).add(species_of(bot.lineage)).value();
  for (const int ran : entered_) {
    if (!struck_off_.insert(carrier + ran).second) continue;
    std::erase_if(account->idle_genes, [&](int gene) {
      return in_place ? gene == ran : std::ranges::equal(file.gene(gene), own.gene(ran));
    });
  }
  return cost;
}

}  // namespace palestra::darwinbots
