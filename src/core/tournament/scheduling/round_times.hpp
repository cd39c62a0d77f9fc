#pragma once

#include <algorithm>

namespace palestra {

// The time that some rounds have taken, those still running included: a round that has run long
// without finishing is the first sign of a slow pairing.
class RoundTimes {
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
    squares_ += seconds * seconds;
    longest_ = std::max(longest_, seconds);
  }

  double finished() const { return finished_; }

  // Seconds a round, drawn towards `guess` as if that had been seen once.
  double mean(double now, double guess) const {
    return (seconds_ + running_ * age(now) + guess) / (finished_ + 1);
  }
  // The same from finished rounds alone, which time spent in a queue cannot inflate.
  double finished_mean(double guess) const { return (seconds_ + guess) / (finished_ + 1); }
  // The mean with each round weighted by its length: what a round takes when it is a slow one.
  double slow_mean(double now, double guess) const {
    const double under_way = running_ * age(now);
    return (squares_ + under_way * kAgesToEnd * age(now) + guess * guess) /
           (seconds_ + under_way + guess);
  }
  double longest(double now) const { return std::max(longest_, kAgesToEnd * age(now)); }

 private:
  // Lengths have a heavy tail, so a round that has run long is taken to have most of it to come.
  static constexpr double kAgesToEnd = 4;

  double age(double now) const {
    return running_ > 0 ? std::max(now - starts_ / running_, 0.0) : 0;
  }

  double seconds_ = 0, squares_ = 0, longest_ = 0, finished_ = 0, running_ = 0, starts_ = 0;
};

}  // namespace palestra
