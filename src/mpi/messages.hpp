#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/round/signature.hpp"
#include "core/tournament/plan.hpp"
#include "core/tournament/played_round.hpp"

// What ranks say to each other. Every other rank says Hello to rank 0, which broadcasts an Opening,
// or nothing if there is no play. Each answers with a Greeting. Orders and Reports follow until
// Orders dismiss. Each then says kFarewell, and an empty broadcast lets all close MPI together.
namespace palestra {

// To be raised with any change of these messages, or of what they hold.
inline constexpr int kProtocolVersion = 1;

inline constexpr std::string_view kFarewell = "farewell";

struct Hello {
  std::string host;

  static void fields(auto& self, auto& code) { code(self.host); }
};

struct Opening {
  std::string job;
  int threads = 0;  // 0 leaves it to each rank

  static void fields(auto& self, auto& code) { code(self.job, self.threads); }
};

struct Greeting {
  EngineSignature signature;
  int threads = 0;
  std::string fault;  // why it cannot play

  static void fields(auto& self, auto& code) { code(self.signature, self.threads, self.fault); }
};

struct Orders {
  std::vector<std::uint64_t> cancel;
  std::vector<RoundTicket> play;
  bool halt = false;  // drop every round, and answer with a Report that says `halted`
  bool dismiss = false;

  bool empty() const { return cancel.empty() && play.empty() && !halt && !dismiss; }
  static void fields(auto& self, auto& code) {
    code(self.cancel, self.play, self.halt, self.dismiss);
  }
};

// A rank that holds rounds reports at least once a second, news or not.
struct Report {
  std::vector<PlayedRound> rounds;
  std::vector<std::uint64_t> returned;  // tickets stuck in its queue behind a long round
  int signal = 0;                       // one that asked it to stop
  bool halted = false;

  bool has_news() const { return !rounds.empty() || !returned.empty() || signal != 0 || halted; }
  static void fields(auto& self, auto& code) {
    code(self.rounds, self.returned, self.signal, self.halted);
  }
};

// A Hello starts with the protocol's version as a line of text, which any release can read.
std::string write_hello(const Hello& hello);
// Throws std::runtime_error, which names `sender`, if it is of another version.
Hello read_hello(const std::string& bytes, const std::string& sender);

// For any of the other four.
template <class Message>
std::string pack(const Message& message);
template <class Message>
Message unpack(const std::string& bytes);

}  // namespace palestra
