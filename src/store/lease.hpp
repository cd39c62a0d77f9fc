#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "store/posix.hpp"

namespace palestra {

// The sole right to write an output. File locks fail on some cluster file systems, so it is a file
// beside the output in which the holder counts the seconds. Nobody compares clocks: a rival
// watches the count, and takes over from a holder that is dead or has stopped counting.
class Lease {
 public:
  static constexpr double kPatienceSeconds = 20;

  // Throws InputError if a live run holds it. `waiting` is told once if this may take a while.
  Lease(const std::string& output, const std::function<void(const std::string&)>& waiting,
        double patience_seconds = kPatienceSeconds);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  // Throws if another run has taken over, as it may while this one is suspended.
  void check() const;

 private:
  void beat();

  std::string path_;
  posix::File file_;
  std::int64_t beats_ = 0;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool released_ = false;
  std::thread heart_;
};

}  // namespace palestra
