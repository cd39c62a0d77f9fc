#include "cli/printing/reporter.hpp"

#include <cerrno>
#include <cstdio>

namespace palestra {

int Reporter::guard(const std::function<int()>& work) {
  ExitStatus status = kFailed;
  std::string reason;
  try {
    const int done = work();
    if (std::fflush(stdout) == 0 || errno == EPIPE) return done;
    tell({{{}, "cannot write to standard output"}}, "error");
  } catch (const InputError& error) {
    tell(error.faults(), "error");
    status = kBadInput;
  } catch (const Stopped& stop) {
    status = kStopped;
    reason = stop.what();
  } catch (const std::exception& error) {
    tell({{{}, error.what()}}, "error");
  }
  give_up(status, reason);
  return status;
}

}  // namespace palestra
