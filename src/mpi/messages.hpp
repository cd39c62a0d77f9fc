#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/round/signature.hpp"
#include "core/tournament/plan.hpp"
#include "core/tournament/played_round.hpp"
#include "mpi/checkpoints.hpp"

// What ranks say to each other. Every other rank says Hello to rank 0, which broadcasts an Opening,
// or nothing if there is no play. Each answers with a Greeting. Orders and Reports follow until
// Orders dismiss. Each then says kFarewell, and an empty broadcast lets all close MPI together.
namespace palestra {

// To be raised with any change of these messages, or of what they hold.
inline constexpr int kProtocolVersion = 3;

inline constexpr std::string_view kFarewell = "farewell";

// How a rank was started.
struct Hello {
  std::string host, folder;
  Texts command;  // without the program's own name

  static void fields(auto& self, auto& code) { code(self.host, self.folder, self.command); }
};

struct Opening {
  std::string job;
  int threads = 0;  // 0 leaves it to each rank
  CheckpointPeriod checkpoint_period;

  static void fields(auto& self, auto& code) {
    code(self.job, self.threads, self.checkpoint_period);
  }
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
  std::map<std::uint64_t, Checkpoint> go_on_from;  // by key, for some of the rounds to play
  std::vector<PieceRequest> requests;
  std::vector<Piece> pieces;
  bool halt = false;  // drop every round, and answer with a Report that says `halted`
  bool save = false;  // with a halt: first offer checkpoints of the rounds in play
  bool dismiss = false;

  bool empty() const {
    return cancel.empty() && play.empty() && requests.empty() && pieces.empty() && !halt &&
           !dismiss;
  }
  static void fields(auto& self, auto& code) {
    code(self.cancel, self.play, self.go_on_from, self.requests, self.pieces, self.halt, self.save,
         self.dismiss);
  }
};

// A round that has been in play for some time.
struct LongRound {
  std::uint64_t key = 0;
  std::int64_t first_cycle = 0;  // that it went on from
  std::int64_t cycle = 0;
  std::int64_t last_cycle = 0;  // its length or its cap; 0 if it has neither
  double seconds = 0;           // by the clock, since first_cycle

  static void fields(auto& self, auto& code) {
    code(self.key, self.first_cycle, self.cycle, self.last_cycle, self.seconds);
  }
};

// A rank that holds rounds reports several times a second, news or not.
struct Report {
  std::vector<PlayedRound> rounds;
  std::vector<std::uint64_t> returned;  // tickets stuck in its queue behind a long round
  std::vector<LongRound> long_rounds;
  std::vector<Checkpoint> offers;
  std::vector<PieceRequest> requests;
  std::vector<Piece> pieces;
  int unusable_checkpoints = 0;
  int signal = 0;  // one that asked it to stop
  bool halted = false;

  bool has_news() const {
    return !rounds.empty() || !returned.empty() || !offers.empty() || !requests.empty() ||
           !pieces.empty() || unusable_checkpoints > 0 || signal != 0 || halted;
  }
  static void fields(auto& self, auto& code) {
    code(self.rounds, self.returned, self.long_rounds, self.offers, self.requests, self.pieces,
         self.unusable_checkpoints, self.signal, self.halted);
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
