#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/round/world.hpp"

namespace palestra {

// The numbers are stored in journals: add to the end.
enum class Ending : std::uint8_t {
  kExtinction,
  kCap,
  kDisqualification,
  kGoal,
  kCompleted,
  kVoid,
  kError,
  kResignation,
};
inline constexpr std::string_view kEndingNames[] = {
    "extinction", "cap", "disqualification", "goal", "completed", "void", "error", "resignation"};

inline std::string_view name_of(Ending ending) { return kEndingNames[static_cast<int>(ending)]; }

// One species at one moment.
struct Sample {
  std::int32_t cycle = 0;
  std::int32_t species = 0;
  std::int64_t population = 0;
  double energy = 0;

  static void fields(auto& self, auto& code) {
    code(self.cycle, self.species, self.population, self.energy);
  }
  bool operator==(const Sample&) const = default;
};

// How a round turned out. Species are numbered within the round.
struct RoundResult {
  int winner = kNobody;
  Ending ending = Ending::kVoid;
  std::int64_t cycles = 0;
  std::int64_t agent_cycles = 0;
  std::uint64_t digest = 0;
  double carry = 0;
  std::string note;  // why it is void, or what went wrong
  std::vector<Foul> fouls;
  std::vector<Sample> trace;
  std::vector<double> statistics;  // for each sample of the trace, all of the world's in order
  std::vector<Survivor> genomes;
  std::vector<Ancestor> lineage;

  bool operator==(const RoundResult&) const = default;
};

}  // namespace palestra
