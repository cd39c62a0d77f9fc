#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/tournament/plan.hpp"
#include "core/tournament/played_round.hpp"

// A run is: Opening to all; a Greeting from each; Orders and Reports until one of the Orders says
// halt; a Report that says halted from each; and Orders that dismiss.
namespace palestra {

struct Opening {
  std::string job;
  int threads = 0;  // 0 leaves it to each rank
};

struct Greeting {
  std::uint64_t engine_signature = 0;
  int threads = 0;
  std::string host;
  std::string fault;  // why it cannot play
};

struct Orders {
  std::vector<std::uint64_t> cancel;
  std::vector<RoundTicket> play;
  bool halt = false, dismiss = false;
};

struct Report {
  std::vector<PlayedRound> rounds;
  std::vector<std::uint64_t> returned;  // tickets stuck in its queue behind a long round
  std::int64_t pulse = 0;               // rises as long as its rounds move on
  bool signalled = false, halted = false;
};

// For any of the four.
template <class Message>
std::string pack(const Message& message);
template <class Message>
Message unpack(const std::string& bytes);

}  // namespace palestra
