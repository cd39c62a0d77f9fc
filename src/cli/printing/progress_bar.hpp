#pragma once

#include <cstdint>
#include <string>

#include "core/tournament/scheduling/scheduler.hpp"

namespace palestra {

// Progress on standard error: one line redrawn on a terminal, and now and then a line in a log.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  // Cheap when nothing is due.
  void update(const Scheduler& scheduler, std::int64_t rounds_played);
  // Makes way for a message.
  void clear();

 private:
  int columns_;  // of the terminal; 0 for a log
  bool drawn_ = false;
  double start_, due_;
  double first_fraction_ = -1;  // done by earlier runs
};

// "42 s", "3 min 05 s", "2 h 10 min"
std::string duration_text(double seconds);

}  // namespace palestra
