#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <thread>

namespace palestra {

// Does long work that cannot be interrupted on another thread, and meanwhile calls `check` often.
// If that throws, the work is left to run until the process ends, so it must own all that it uses.
template <class Work>
auto in_background(Work work, const std::function<void()>& check) {
  std::packaged_task<decltype(work())()> task(std::move(work));
  auto result = task.get_future();
  std::thread(std::move(task)).detach();
  while (result.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) check();
  return result.get();
}

}  // namespace palestra
