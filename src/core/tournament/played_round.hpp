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

  bool operator==(const PlayedRound&) const = default;
};

}  // namespace palestra
