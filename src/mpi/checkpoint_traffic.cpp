#include "mpi/checkpoint_traffic.hpp"

#include <algorithm>

namespace palestra {

void CheckpointTraffic::take(int rank, const Report& report,
                             const std::function<bool(const Checkpoint&)>& wanted) {
  for (const Piece& piece : report.pieces) take_piece(rank, piece);
  for (const Checkpoint& offer : report.offers) {
    // The same round may be on a second rank, and the store takes one checkpoint of it at a time.
    if (wanted(offer)) {
      drop_if([&](const Transfer& old) { return old.fetched && old.next.key == offer.key; });
      transfers_.push_back({rank, {offer.key, offer.cycle, 0}, offer});
    } else {
      end_fetching(rank, offer);
    }
  }
  for (const PieceRequest& request : report.requests) {
    auto sending = std::ranges::find_if(transfers_, [&](const Transfer& transfer) {
      return !transfer.fetched && transfer.rank == rank && transfer.next.key == request.key;
    });
    if (sending != transfers_.end()) sending = transfers_.erase(sending);
    if (request.offset != PieceRequest::kNoMore) transfers_.insert(sending, {rank, request});
  }
}

void CheckpointTraffic::take_piece(int rank, const Piece& piece) {
  const auto transfer = std::ranges::find_if(transfers_, [&](const Transfer& one) {
    return one.fetched && one.rank == rank && one.next == piece.request;
  });
  if (transfer == transfers_.end()) return;
  const Checkpoint& checkpoint = *transfer->fetched;
  const bool written =
      !piece.bytes.empty() && store_.write(checkpoint, transfer->next.offset, piece.bytes);
  transfer->next.offset += std::ssize(piece.bytes);
  transfer->under_way = false;
  if (written && transfer->next.offset < checkpoint.size) return;
  if (!written) store_.abandon(checkpoint);
  end_fetching(rank, checkpoint);
  transfers_.erase(transfer);
}

void CheckpointTraffic::move_on() {
  auto room = kMostPiecesUnderWay - std::ranges::count_if(transfers_, &Transfer::under_way);
  for (Transfer& transfer : transfers_) {
    if (room == 0) return;
    if (std::exchange(transfer.under_way, true)) continue;
    --room;
    Orders& orders = outbox_(transfer.rank);
    if (transfer.fetched) {
      orders.requests.push_back(transfer.next);
    } else {
      orders.pieces.push_back(
          {transfer.next, store_.read(transfer.next.key, transfer.next.offset)});
    }
  }
}

void CheckpointTraffic::drop_round(std::uint64_t key) {
  drop_if([&](const Transfer& transfer) {
    return transfer.fetched && transfer.next.key == key && !transfer.fetched->study_end;
  });
}

// A piece that was sent to such a rank is still there if it wakes, and it then asks for the next.
void CheckpointTraffic::drop_ranks(const std::function<bool(int rank)>& gone) {
  drop_if([&](const Transfer& transfer) {
    return (transfer.fetched || transfer.under_way) && gone(transfer.rank);
  });
}

void CheckpointTraffic::drop_if(const std::function<bool(const Transfer&)>& condition) {
  transfers_.remove_if([&](const Transfer& transfer) {
    if (!condition(transfer)) return false;
    if (transfer.fetched) {
      store_.abandon(*transfer.fetched);
      end_fetching(transfer.rank, *transfer.fetched);
    }
    return true;
  });
}

void CheckpointTraffic::end_fetching(int rank, const Checkpoint& checkpoint) {
  outbox_(rank).requests.push_back({checkpoint.key, checkpoint.cycle, PieceRequest::kNoMore});
}

}  // namespace palestra
