#pragma once

#include <functional>
#include <list>

#include "mpi/messages.hpp"

namespace palestra {

// The master's side of moving checkpoints between the ranks and the store. Only a few pieces are
// under way at a time, so its memory does not grow with their size or with the number of ranks.
class CheckpointTraffic {
 public:
  static constexpr int kMostPiecesUnderWay = 8;

  // The orders that will next be sent to a rank.
  using Outbox = std::function<Orders&(int rank)>;

  CheckpointTraffic(CheckpointStore& store, Outbox outbox)
      : store_(store), outbox_(std::move(outbox)) {}

  // Takes in a rank's offers, pieces and requests. Offers that are not `wanted` are turned down.
  void take(int rank, const Report& report, const std::function<bool(const Checkpoint&)>& wanted);
  // Asks for pieces and sends them, as far as there is room.
  void move_on();

  // Stops fetching the checkpoints of a round, unless they outlive it.
  void drop_round(std::uint64_t key);
  void drop_ranks(const std::function<bool(int rank)>& gone);

 private:
  struct Transfer {
    int rank;
    PieceRequest next;
    std::optional<Checkpoint> fetched;  // nothing if rank 0 is the sender
    bool under_way = false;
  };

  void take_piece(int rank, const Piece& piece);
  void drop_if(const std::function<bool(const Transfer&)>& condition);
  void end_fetching(int rank, const Checkpoint& checkpoint);

  CheckpointStore& store_;
  Outbox outbox_;
  std::list<Transfer> transfers_;  // oldest first
};

}  // namespace palestra
