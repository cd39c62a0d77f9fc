#pragma once

#include <cstdint>
#include <string_view>

#include "core/round/result.hpp"

namespace palestra {

// A finished round as it travels and is stored.
struct PlayedRound {
  std::uint64_t key = 0;
  RoundResult result;
  double seconds = 0;  // of CPU
  int rank = 0;

  // The one list of a round's fields, each under its place in the results file. Messages, the
  // journal and the results file all follow it. To add a column to /rounds or /timing, add a line
  // at the end: rounds that were stored without it keep the member's default.
  static void named_fields(auto& self, auto&& visit) {
    visit("rounds/key", self.key);
    visit("timing/seconds", self.seconds);
    visit("timing/rank", self.rank);
    visit("rounds/winner_position", self.result.winner);
    visit("rounds/ending", self.result.ending);
    visit("rounds/cycles", self.result.cycles);
    visit("rounds/agent_cycles", self.result.agent_cycles);
    visit("rounds/digest", self.result.digest);
    visit("rounds/carry_out", self.result.carry);
    visit("notes", self.result.note);
    visit("fouls", self.result.fouls);
    visit("traces", self.result.trace);
    visit("statistics", self.result.statistics);
    visit("genomes", self.result.genomes);
    visit("lineage", self.result.lineage);
  }
  // So many of them, from the first, are in every stored round. This number never changes.
  static constexpr int kRequiredFields = 12;

  static void fields(auto& self, auto& code) {
    named_fields(self, [&](std::string_view /*name*/, auto& field) { code(field); });
  }
  bool operator==(const PlayedRound&) const = default;
};

}  // namespace palestra
