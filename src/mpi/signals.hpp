#pragma once

#include <atomic>
#include <string>

namespace palestra {

// From now on the signals that ask a process to end only put their number in the result, and a
// closed pipe is only a failed write.
const std::atomic<int>& catch_stop_signals();

// "the signal TERM"
std::string describe_signal(int number);

}  // namespace palestra
