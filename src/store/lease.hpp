#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "store/posix.hpp"

namespace palestra {

// The sole right to write an output and the files beside it, without file locks, which fail on some
// cluster file systems.
//
// The holder counts the seconds in OUT.lease. Nobody compares clocks: a rival watches the count,
// and takes over from a holder that is dead or has stopped counting.
//
// That holder may only be suspended, and wake between any check and what it was about to do. So the
// right itself is the one folder in OUT.tmp/, which is named after its holder, and every change
// that others can see is a rename out of or into it. Taking over is renaming that folder: only one
// rival can, and from then on all the old holder's renames fail.
class Lease {
 public:
  static constexpr double kPatienceSeconds = 20;

  struct Hooks {
    // Is told once if the wait for another holder may take a while.
    std::function<void(const std::string&)> notice;
    // Is called often during whatever may take long, and throws to give it up.
    std::function<void()> check_stop;
  };

  // Throws InputError if a live run holds it.
  Lease(const std::string& output, const Hooks& hooks, double patience_seconds = kPatienceSeconds);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  // Throws if another run has taken over, as the three below do. Any thread may call them.
  void check() const;
  // A path for a file in the making. Whatever is left there goes with the lease.
  std::string scratch(const std::string& name) const;
  // Syncs a scratch file and renames it, so that a crash leaves the old file or the new. It gets
  // the mode and group of the one that it replaces.
  void install(const std::string& scratch_path, const std::string& final_path) const;
  // Removes a file or a folder, if it is there.
  void discard(const std::string& path) const;

 private:
  bool is_held() const { return posix::exists(workshop_); }
  bool claim(const std::optional<std::string>& earlier_claim);
  bool move_in();
  void beat();
  void release() noexcept;

  std::string path_, claims_, name_, claim_;
  // A folder within the claim, made anew by each holder: a network file system may go on finding a
  // renamed folder under its old name, but not a removed one.
  std::string workshop_;
  std::optional<posix::File> file_;
  std::int64_t beats_ = 0;
  mutable std::atomic<int> discards_ = 0;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool released_ = false;
  std::thread heart_;
};

}  // namespace palestra
