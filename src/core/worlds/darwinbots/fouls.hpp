#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// The acts that a league can forbid, and their punishment.
namespace palestra::darwinbots {

enum class Act : std::uint8_t {
  kGiveThroughTie,
  kTakeThroughTie,
  kMakeVirus,
  kDeleteGene,
  kMakeVenom,
  kMakePoison,
  kMakeShell,
  kMakeSlime,
  kMemoryShot,
  kFireTie,
  kSex,
};
// Punishes the act if it is a foul in this round. Returns whether the bot was removed or marked.
bool judge(State& state, Bot& bot, Act act);

}  // namespace palestra::darwinbots
