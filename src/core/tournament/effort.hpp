#pragma once

#include <algorithm>
#include <vector>

namespace palestra {

// The time that some rounds have taken, those still running included: a round that has run long
// without finishing is the first sign of a slow pairing.
class Effort {
 public:
  void start(double now) {
    running_ += 1;
    starts_ += now;
  }
  void abandon(double started) {
    running_ -= 1;
    starts_ -= started;
  }
  void finish(double started, double seconds) {
    abandon(started);
    finished_ += 1;
    seconds_ += seconds;
  }

  // Seconds a round, drawn towards `guess` as if that had been seen once.
  double mean(double now, double guess) const {
    return (seconds_ + std::max(running_ * now - starts_, 0.0) + guess) / (finished_ + 1);
  }
  // The same from finished rounds alone, which time spent in a queue cannot inflate.
  double finished_mean(double guess) const { return (seconds_ + guess) / (finished_ + 1); }

 private:
  double seconds_ = 0, finished_ = 0, running_ = 0, starts_ = 0;
};

}  // namespace palestra
