#pragma once

#include <atomic>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>

namespace palestra {

// A stop that came before play began. Nothing has been written; what() says what stopped it.
class Stopped : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// When a run is to stop early: at a signal, or at a time.
struct Stop {
  // Why it is to stop now, if it is: "the signal TERM".
  std::optional<std::string> reason() const;
  // Throws Stopped if it is.
  void check() const;

  const std::atomic<int>& signal;  // the number of one that has come, or 0
  double deadline = std::numeric_limits<double>::infinity();  // by wall_seconds()
  std::string deadline_name;
};

}  // namespace palestra
