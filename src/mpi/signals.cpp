#include "mpi/signals.hpp"

#include <csignal>
#include <utility>

namespace palestra {
namespace {

constexpr std::pair<int, const char*> kStopSignals[] = {{SIGINT, "INT"},   {SIGTERM, "TERM"},
                                                        {SIGUSR1, "USR1"}, {SIGUSR2, "USR2"},
                                                        {SIGHUP, "HUP"},   {SIGXCPU, "XCPU"}};

// A signal handler can reach nothing but a global.
std::atomic<int> last_stop_signal = 0;

}  // namespace

const std::atomic<int>& catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = [](int number) { last_stop_signal = number; };
  action.sa_flags = SA_RESTART;
  for (const auto& [number, name] : kStopSignals) {
    struct sigaction before {};
    sigaction(number, nullptr, &before);
    const bool under_nohup = number == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(number, &action, nullptr);
  }
  std::signal(SIGPIPE, SIG_IGN);
  return last_stop_signal;
}

std::string describe_signal(int number) {
  for (const auto& [known, name] : kStopSignals) {
    if (known == number) return std::string("the signal ") + name;
  }
  return "signal " + std::to_string(number);
}

}  // namespace palestra
