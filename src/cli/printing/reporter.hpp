#pragma once

#include <functional>
#include <memory>
#include <string>

#include "run/estimate.hpp"
#include "run/run.hpp"

namespace palestra {

enum ExitStatus : std::uint8_t { kDone = 0, kFailed = 1, kBadInput = 2, kStopped = 75 };

// How a run ended, as the command line tells it.
struct Conclusion {
  const RunOutcome& outcome;
  ExitStatus status;
  double seconds;     // since the program started
  bool reusing;       // --reuse was given
  std::string again;  // the command that goes on
};

// All that a command says on standard error, for people or for programs. If nobody is listening
// any more, the run plays on.
class Reporter : public RunObserver {
 public:
  virtual void tell(const Diagnostics& diagnostics, const std::string& severity) = 0;
  virtual void conclude(const Conclusion& conclusion) = 0;
  // In place of a run. People have the table on standard output.
  virtual void estimated(const CostEstimate& /*cost*/) {}
  // In place of a conclusion: `reason` is what stopped the run, or empty after an error.
  virtual void give_up(ExitStatus status, const std::string& reason) = 0;

  void notice(const std::string& message) override { tell({{{}, message}}, "notice"); }

  // Runs a command's work, and turns what it throws into a message and an exit status.
  int guard(const std::function<int()>& work);
};

// A bar that is redrawn on a terminal, and now and then a line in a log.
std::unique_ptr<Reporter> make_text_reporter();
// One JSON object a line; docs/running.md lists them.
std::unique_ptr<Reporter> make_json_reporter();

}  // namespace palestra
