#pragma once

#include <map>

#include "mpi/checkpoints.hpp"

namespace palestra {

// Keeps checkpoints by key, in memory.
struct MemoryStore final : CheckpointStore {
  std::optional<Checkpoint> take_up(const RoundTicket& ticket) override {
    return kept.contains(ticket.key) ? std::optional(kept[ticket.key].first) : std::nullopt;
  }
  std::string read(std::uint64_t key, std::int64_t offset) override {
    return kept.at(key).second.substr(offset, kPieceBytes);
  }
  bool write(const Checkpoint& checkpoint, std::int64_t offset, std::string_view bytes) override {
    std::string& so_far = unfinished[checkpoint.key];
    so_far.replace(offset, std::string::npos, bytes);
    if (std::ssize(so_far) < checkpoint.size) return true;
    kept[checkpoint.key] = {checkpoint, std::move(so_far)};
    unfinished.erase(checkpoint.key);
    return true;
  }
  void abandon(const Checkpoint& checkpoint) override { unfinished.erase(checkpoint.key); }
  void release(std::uint64_t key) override { kept.erase(key); }

  std::map<std::uint64_t, std::pair<Checkpoint, std::string>> kept;
  std::map<std::uint64_t, std::string> unfinished;
};

}  // namespace palestra
