#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/tournament/plan.hpp"

// A checkpoint is the snapshot of a round in play, kept by rank 0. It may be hundreds of megabytes,
// so whoever receives one asks for it a piece at a time.
namespace palestra {

inline constexpr std::int64_t kPieceBytes = 4 << 20;

// The seconds between a round's checkpoints. They stretch from the one to the other as far as it
// takes to keep the cost of saving small.
struct CheckpointPeriod {
  double shortest = 60, longest = 3600;

  static void fields(auto& self, auto& code) { code(self.shortest, self.longest); }
};

struct Checkpoint {
  std::uint64_t key = 0, history = 0;  // of the round that saved it
  std::int64_t cycle = 0, size = 0;
  bool study_end = false;  // it outlives its round, for a longer study to go on from

  static void fields(auto& self, auto& code) {
    code(self.key, self.history, self.cycle, self.size, self.study_end);
  }
  bool operator==(const Checkpoint&) const = default;
};

// Asks for a piece, which also says that the one before has arrived.
struct PieceRequest {
  static constexpr std::int64_t kNoMore = -1;

  std::uint64_t key = 0;  // of the round in play
  std::int64_t cycle = 0, offset = 0;

  static void fields(auto& self, auto& code) { code(self.key, self.cycle, self.offset); }
  bool operator==(const PieceRequest&) const = default;
};

struct Piece {
  PieceRequest request;
  std::string bytes;  // none if the snapshot is gone

  static void fields(auto& self, auto& code) { code(self.request, self.bytes); }
};

// Where rank 0 keeps checkpoints. No failure here ends a run.
class CheckpointStore {
 public:
  virtual ~CheckpointStore() = default;

  // The furthest that a round can go on from. Its next checkpoint replaces that one.
  virtual std::optional<Checkpoint> take_up(const RoundTicket& ticket) = 0;
  // Up to kPieceBytes of the one that the round with this key has taken up.
  virtual std::string read(std::uint64_t key, std::int64_t offset) = 0;
  // Pieces come in order, and with the last the checkpoint is kept. False if it cannot be.
  virtual bool write(const Checkpoint& checkpoint, std::int64_t offset, std::string_view bytes) = 0;
  // Gives up one that is partly written.
  virtual void abandon(const Checkpoint& checkpoint) = 0;
  // The round is finished, or is no longer wanted.
  virtual void release(std::uint64_t key) = 0;
};

}  // namespace palestra
