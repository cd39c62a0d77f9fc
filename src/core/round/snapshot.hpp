#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "core/round/referee.hpp"

namespace palestra {

// Saves rounds between cycles, and takes them up again. A snapshot is a cache and never an input:
// one that is damaged, of another round or of another program is refused, which costs only time.
// Any number of threads may share one of these.
class Snapshots {
 public:
  struct Restored {
    Referee referee;
    double seconds;
  };

  explicit Snapshots(const WorldType& type) : type_(type) {}

  // `history` is a hash of all that the round has depended on so far. `seconds` is what it has
  // cost.
  std::string save(const Referee& referee, std::uint64_t history, double seconds) const;

  // The setup must outlive the result.
  std::optional<Restored> restore(const RoundSetup& setup, std::uint64_t history,
                                  std::string_view snapshot) const;

 private:
  std::uint64_t layout() const;

  const WorldType& type_;
  mutable std::once_flag layout_known_;
  mutable std::uint64_t layout_ = 0;
};

}  // namespace palestra
