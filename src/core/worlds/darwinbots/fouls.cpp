#include "core/worlds/darwinbots/fouls.hpp"
#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"

namespace palestra::darwinbots {
namespace {

struct Offence {
  const char* name;
  std::array<bool, 3> at_level;
};

// In the order of Act. Level 2 bans ties, so it has no rule about feeding through them.
constexpr Offence kOffences[] = {
    {"giving energy or body through a tie", {false, true, false}},
    {"taking energy or body through a tie", {false, true, false}},
    {"making a virus", {false, true, true}},
    {"deleting a gene", {false, false, true}},
    {"making venom", {false, false, true}},
    {"making poison", {false, false, true}},
    {"making shell", {false, false, true}},
    {"making slime", {false, false, true}},
    {"firing a memory shot", {false, false, true}},
    {"firing a tie", {false, false, true}},
    {"sexual reproduction", {false, false, true}},
};

[[gnu::noinline]] void disqualify(State& state, int lineage, const char* act) {
  if (state.lineages[lineage].split == 0) state.fouls.push_back({lineage, state.cycle, act});
  for (Bot* bot : state.bots.slots()) {
    if (bot != nullptr && bot->lineage == lineage) remove_bot(state, *bot, kFoul);
  }
  // The record of what bots saw cannot show a removal in mid-pass, so none may rely on it.
  state.sight.always_wanted = kEverySense;
}

}  // namespace

[[gnu::noinline, gnu::flatten]] bool judge(State& state, Bot& bot, Act act) {
  const Offence& offence = kOffences[static_cast<int>(act)];
  if (!offence.at_level[state.disqualification_level] || bot.corpse()) return false;
  if (state.in_contest) {
    if (bot.traits.plant) return false;
    disqualify(state, bot.lineage, offence.name);
    return true;
  }
  if (!bot.traits.die_on_foul || (bot.traits.plant && act == Act::kMakeSlime)) return false;
  doom(state, bot, kFoul);
  return true;
}

}  // namespace palestra::darwinbots
