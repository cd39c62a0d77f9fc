#pragma once

#include <cstdint>

#include "core/round/result.hpp"

namespace palestra {

// A finished round as it travels and is stored.
struct PlayedRound {
  std::uint64_t key = 0;
  RoundResult result;
  double seconds = 0;  // of CPU
  int rank = 0;

  static void fields(auto& self, auto& code) {
    auto& result = self.result;
    code(self.key, self.seconds, self.rank, result.winner, result.ending, result.cycles,
         result.agent_cycles, result.digest, result.carry, result.note, result.fouls, result.trace);
  }
  bool operator==(const PlayedRound&) const = default;
};

}  // namespace palestra
