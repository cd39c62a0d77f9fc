#include "run/stop.hpp"

#include "mpi/clock.hpp"
#include "mpi/signals.hpp"

namespace palestra {

std::optional<std::string> Stop::reason() const {
  if (const int number = signal; number != 0) return describe_signal(number);
  if (wall_seconds() >= deadline) return deadline_name;
  return std::nullopt;
}

void Stop::check() const {
  if (const std::optional<std::string> why = reason()) throw Stopped(*why);
}

}  // namespace palestra
