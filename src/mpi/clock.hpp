#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>

namespace palestra {

inline double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

// A blocking MPI receive burns a core, so ranks probe and sleep: briefly just after a message,
// when an answer is likely, and longer as the quiet goes on.
class Backoff {
 public:
  explicit Backoff(double longest) : longest_(longest) {}

  void reset() { since_ = wall_seconds(); }
  double seconds() const { return std::clamp((wall_seconds() - since_) / 4, 5e-5, longest_); }
  void sleep() const { std::this_thread::sleep_for(std::chrono::duration<double>(seconds())); }

 private:
  double longest_, since_ = wall_seconds();
};

}  // namespace palestra
