#include "core/worlds/darwinbots/state/validate.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace palestra::darwinbots {
namespace {

bool all_finite(std::initializer_list<float> amounts) {
  return std::all_of(amounts.begin(), amounts.end(), [](float x) { return std::isfinite(x); });
}

bool amounts_are_finite(const Bot& bot) {
  return all_finite({bot.position.x,
                     bot.position.y,
                     bot.velocity.x,
                     bot.velocity.y,
                     bot.displacement.x,
                     bot.displacement.y,
                     bot.aim,
                     bot.spin,
                     bot.radius,
                     bot.mass,
                     bot.energy,
                     bot.body,
                     bot.chloroplasts,
                     bot.shell,
                     bot.slime,
                     bot.venom,
                     bot.poison,
                     bot.waste,
                     bot.permanent_waste,
                     bot.buoyancy,
                     bot.paralysis.countdown,
                     bot.poisoning.countdown});
}

bool ties_are_mutual(const Bot& bot) {
  const auto ends_between = [](const Bot& from, const Bot& to) {
    const std::span<TieEnd> ends = from.ties();
    return std::count_if(ends.begin(), ends.end(),
                         [&](const TieEnd& end) { return end.partner == &to; });
  };
  const std::span<TieEnd> ends = bot.ties();
  return std::all_of(ends.begin(), ends.end(), [&](const TieEnd& end) {
    const Bot& partner = *end.partner;
    return partner.present && &partner != &bot && ends_between(bot, partner) == 1 &&
           ends_between(partner, bot) == 1;
  });
}

const char* fault_of(const State& state, const Bot& bot) {
  if (!bot.present || state.bots.find(bot.ref()) != &bot) return "a bot is not in its slot";
  if (!amounts_are_finite(bot)) return "a bot's amount is not finite";
  const DiscIndex::Disc disc = state.neighbours.disc(bot.slot);
  if (disc.number != bot.slot || disc.centre != bot.position || disc.radius != bot.radius)
    return "a bot is not where the index has it";
  if (!ties_are_mutual(bot)) return "a tie is not mutual";
  if (bot.dna == nullptr || bot.dna_length != bot.dna->genome().length() ||
      bot.gene_count != bot.dna->genome().gene_count())
    return "a bot's counts are not those of its DNA";
  if (bot.corpse() && bot.active) return "a corpse is active";
  return nullptr;
}

}  // namespace

const char* first_fault(const State& state) {
  std::vector<Bot*> present = state.bots.slots();
  std::erase(present, nullptr);
  if (present != state.bots.roster() || std::ssize(present) != state.bots.count())
    return "the roster is not that of the slots";
  std::vector<int> living(state.lineages.size());
  for (const Bot* bot : present) {
    if (const char* fault = fault_of(state, *bot)) return fault;
    if (bot->lineage < kCorpses || bot->lineage >= std::ssize(living))
      return "a bot has no lineage";
    if (!bot->corpse()) ++living[bot->lineage];
  }
  for (std::size_t lineage = 0; lineage < living.size(); ++lineage) {
    if (state.lineages[lineage].living != living[lineage]) return "a lineage is miscounted";
  }
  for (const Shot& shot : state.shots) {
    if (!all_finite({shot.position.x, shot.position.y, shot.velocity.x, shot.velocity.y,
                     shot.charge, shot.range, shot.age}))
      return "a shot's amount is not finite";
  }
  if (!state.births.empty() || !state.deaths.empty()) return "a birth or death is left over";
  return nullptr;
}

void validate(const State& state) {
  const char* fault = first_fault(state);
  if (fault == nullptr) return;
  std::fprintf(stderr, "DarwinBots is unsound after cycle %lld: %s\n",
               static_cast<long long>(state.cycle), fault);
  std::abort();
}

}  // namespace palestra::darwinbots
