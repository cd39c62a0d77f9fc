#pragma once

#include <utility>
#include <vector>

#include "mpi/messages.hpp"

namespace palestra {

// The ranks that play, as the master sees them. Rank 0 is its own process.
class Ranks {
 public:
  virtual ~Ranks() = default;

  // How many threads each rank has.
  virtual const std::vector<int>& threads() const = 0;
  // Never waits for the rank.
  virtual void send(int rank, Orders orders) = 0;
  // The reports that have come in, each with its rank. It sleeps a little if there are none.
  virtual std::vector<std::pair<int, Report>> collect() = 0;
};

}  // namespace palestra
